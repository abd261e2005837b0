package org.roamkit.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.roamkit.InputException;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;

/** A user's function in R or Python, as a family like any other. It lasts for one call. */
final class FunctionFamily implements Family {
    /** Thrown by one that was taken not to learn, and does. */
    static final class Learns extends InputException {
        private static final long serialVersionUID = 1;
        final String name;

        Learns(String name) {
            super(name + " learns");
            this.name = name;
        }
    }

    private final Declared declared;
    private final Evaluator evaluator;
    private final boolean isStated;

    /** The function may have been edited since any other call, so no stopped run is ever carried on. */
    private final String revision = UUID.randomUUID().toString();

    private volatile boolean learns;
    private boolean isTried;

    /** What the user has stated about learning is not put to the test. */
    FunctionFamily(Declared declared, Evaluator evaluator, boolean learns, boolean isStated) {
        this.declared = declared;
        this.evaluator = evaluator;
        this.learns = learns;
        this.isStated = isStated;
    }

    @Override
    public String name() {
        return declared.name();
    }

    @Override
    public String title() {
        return declared.title();
    }

    @Override
    public String claim() {
        return declared.claim();
    }

    @Override
    public List<Parameter> parameters() {
        return declared.parameters();
    }

    @Override
    public String revision() {
        return revision;
    }

    @Override
    public boolean learns() {
        return learns;
    }

    synchronized void markAsLearner() {
        learns = true;
        isTried = false;
    }

    @Override
    public Categorizer categorizer(Model model, StimulusSet set, Parameters parameters) {
        tryOut(model, set);
        Map<String, double[]> values = new HashMap<>();
        parameters.values().forEach((name, value) -> values.put(name, new double[] {value}));
        Function<Sequence, Probabilities> function = trials -> evaluator.evaluate(declared, set, values, trials);
        return learns ? new FunctionLearner(function) : new FunctionJudge(function);
    }

    @Override
    public void follow(
            Model model,
            StimulusSet set,
            Map<String, double[]> values,
            Sequence trials,
            double[][] scores,
            IntConsumer listener) {
        if (trials.wanted().isEmpty()) {
            return;
        }
        tryOut(model, set);
        // One that does not learn need see each stimulus only once.
        IdentityHashMap<double[], Integer> rows = new IdentityHashMap<>();
        List<double[]> different = new ArrayList<>();
        if (!learns) {
            trials.wanted().stream()
                    .mapToObj(trial -> trials.stimuli()[trial])
                    .filter(stimulus -> rows.putIfAbsent(stimulus, rows.size()) == null)
                    .forEach(different::add);
        }
        Probabilities found = evaluator.evaluate(
                declared, set, values, learns ? trials : Sequence.withoutFeedback(different.toArray(double[][]::new)));
        trials.wanted().stream().forEach(trial -> {
            int row = rows.getOrDefault(trials.stimuli()[trial], trial);
            for (int k = 0; k < scores.length; k++) {
                for (int member = 0; member < scores[k].length; member++) {
                    scores[k][member] = Math.log(found.of(member, row, k));
                }
            }
            listener.accept(trial);
        });
    }

    private synchronized void tryOut(Model model, StimulusSet set) {
        if (!isTried && (learns || !isStated)) {
            var trial = new TryOut(declared, evaluator, model.fixed(), set);
            if (trial.learns() && !learns) {
                throw evaluator.fail(new Learns(name()));
            }
            if (learns) {
                trial.refuseForesight();
            }
        }
        isTried = true;
    }
}
