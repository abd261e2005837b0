package org.roamkit.workflow;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.fit.Fit;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.inference.Confusion;
import org.roamkit.inference.ModelChoice;
import org.roamkit.inference.Recovery;
import org.roamkit.inference.RecoveryPlan;
import org.roamkit.inference.RecoveryTrial;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Seed;
import org.roamkit.results.RecoveryTables;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.TableSink;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import org.roamkit.workflow.FitStudy.Estimates;
import org.roamkit.workflow.FitStudy.FitJob;

/**
 * Model and parameter recovery: simulate observers from each model, fit all the models to each, and count who wins.
 * Observers take turns through the study's own fits or, where it has no responses, are drawn on each set in turn.
 * Where a model learns, a study with responses must have been read with its trials in order.
 */
public record RecoverModels(Study study, RecoveryPlan plan) {
    /** Seven trials a stimulus make a test, but few people have learnt a problem by then. */
    private static final int TRIALS_TO_LEARN = 16;

    /** Writes the tables as it goes. A folder is the caller's to commit. */
    public Recovery run(Executor executor, TableSink sink) {
        boolean isDrawn = study.units().isEmpty();
        boolean learns = plan.hasLearners();
        List<Unit> units = isDrawn
                ? study.sets().stream()
                        .map(set -> learns
                                ? RecoveryTrial.inRandomOrder(set, 1, Seed.DEFAULT.random())
                                : everyStimulus(set))
                        .toList()
                : spread(study.units());
        List<List<Unit>> cases = units.stream().map(List::of).toList();
        ModelChoice choice = ModelChoice.of(plan.models(), cases, plan.search().counting());
        List<Model> models = choice.models();
        int usual = learns ? TRIALS_TO_LEARN : Protocol.repeats(Task.CATEGORIZATION);
        List<Integer> trials = plan.trials().isEmpty() ? List.of(isDrawn ? usual : 0) : plan.trials();
        if (learns && !plan.trials().isEmpty()) {
            // Refuses too many trials before any work is done.
            units.forEach(
                    unit -> RecoveryTrial.inRandomOrder(unit.curriculum(), trials.getLast(), Seed.DEFAULT.random()));
        }
        long parts = (long) trials.size() * models.size() * plan.simulations();
        if (parts > Integer.MAX_VALUE) {
            throw new InputException("the limit is 2 billion simulated observers in one run; ask for fewer");
        }
        List<Estimates> fits = isDrawn
                ? List.of()
                : executor.collect("Fitting", cases.size(), new FitJob(cases, models, plan.search()));

        var job = new RecoveryJob(units, List.copyOf(fits), models, trials, plan);
        List<String> specs = models.stream().map(Model::spec).toList();
        List<String> titles =
                models.stream().map(model -> model.on(study.sets()).title()).toList();
        List<Confusion> confusions =
                trials.stream().map(each -> new Confusion(each, specs, titles)).toList();
        try (var tables = new RecoveryTables(sink)) {
            var next = new AtomicInteger();
            executor.run("Recovering", (int) parts, job, trial -> {
                Part part = job.part(next.getAndIncrement());
                Confusion confusion = confusions.get(part.level);
                confusion.add(part.generating, trial);
                tables.add(
                        confusion, part.generating, part.simulation, units.get(part.simulation % units.size()), trial);
            });
            tables.summarise(confusions);
        }
        return new Recovery(
                study,
                plan,
                confusions,
                Stream.concat(study.messages().stream(), choice.notes().stream())
                        .toList());
    }

    private static Unit everyStimulus(StimulusSet set) {
        int[][] counts = new int[set.size()][Math.max(1, set.categories().size())];
        for (int[] row : counts) {
            row[0] = 1;
        }
        return new Unit("", List.of(), set, Trials.ofCounts(counts));
    }

    /** With fewer simulations than units, those that are used are spread evenly over the study. */
    private List<Unit> spread(List<Unit> units) {
        int used = Math.min(units.size(), plan.simulations());
        return IntStream.range(0, used)
                .mapToObj(i -> units.get((int) ((long) i * units.size() / used)))
                .toList();
    }

    /** One simulated observer: the positions of their number of trials and their model, and their own number. */
    private record Part(int level, int generating, int simulation) {}

    /** There is one of the fits for each unit, or none if observers are drawn. */
    record RecoveryJob(
            List<Unit> units, List<Estimates> fits, List<Model> models, List<Integer> trials, RecoveryPlan plan)
            implements Executor.Job<RecoveryTrial> {
        private Part part(int number) {
            int cell = number / plan.simulations();
            return new Part(cell / models.size(), cell % models.size(), number % plan.simulations());
        }

        @Override
        public RecoveryTrial run(int number) {
            Part part = part(number);
            Model model = models.get(part.generating);
            int source = part.simulation % units.size();
            Unit unit = units.get(source);
            // The stream leaves out the number of trials, so that every number of trials meets the same observers.
            RandomGenerator random = plan.search()
                    .seed()
                    .with("recovery")
                    .with(model.canonical())
                    .with(part.simulation)
                    .random();
            Parameters truth = fits.isEmpty()
                    ? new TypicalObserver(model, unit.set()).draw(plan.accuracy(), random)
                    : new Fit(List.of(unit), model, fits.get(source).estimates().get(part.generating)).parameters();
            return RecoveryTrial.run(model, truth, unit, trials.get(part.level), models, plan.search(), random);
        }
    }
}
