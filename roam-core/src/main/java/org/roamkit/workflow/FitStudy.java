package org.roamkit.workflow;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.CrossValidation;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.ModelChoice;
import org.roamkit.inference.Result;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.Model;
import org.roamkit.study.Space;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/**
 * The main job: fit every model to every unit of a study, and compare them.
 *
 * <pre>{@code
 * StudyFits fits = new FitStudy(study, FitPlan.DEFAULT.withModels("gcm", "pbi")).run(Threads.allCores());
 * }</pre>
 *
 * @param spaces those to fit in, the first being the one that others are compared with
 */
public record FitStudy(Study study, FitPlan plan, List<Space> spaces) {
    /** Stands for the stimuli's own features among the spaces. */
    public static final Space PHYSICAL = new Space("physical", List.of());

    /** What is fitted together: one unit or, jointly, all of a subject's; in one space. */
    private record Case(String space, List<Unit> units) {}

    public FitStudy {
        spaces = List.copyOf(spaces);
        if (spaces.stream().map(Space::source).distinct().count() < spaces.size()) {
            throw new InputException("--space names one space twice; give each once");
        }
    }

    public FitStudy(Study study, FitPlan plan) {
        this(study, plan, List.of(PHYSICAL));
    }

    public StudyFits run(Executor executor) {
        List<Case> cases = spaces.stream().flatMap(this::casesIn).toList();
        if (cases.isEmpty()) {
            throw new InputException("the study has no responses to fit");
        }
        List<List<Unit>> units = cases.stream().map(Case::units).toList();
        ModelChoice choice = ModelChoice.of(plan.models(), units, plan.search().counting());
        if (plan.folds() != 0) {
            units.forEach(new CrossValidation(plan.folds(), plan.search())::check);
        }

        List<Result> results = new ArrayList<>();
        List<Model> models = choice.models();
        executor.run("Fitting", cases.size(), new FitJob(units, models, plan.search(), plan.folds()), fitted -> {
            Case own = cases.get(results.size() / models.size());
            String set = plan.joint() ? "" : own.units.getFirst().set().name();
            for (int m = 0; m < models.size(); m++) {
                var fit = new Fit(own.units, models.get(m), fitted.estimates.get(m));
                double heldOut = plan.folds() == 0 ? Double.NaN : fitted.heldOutNll[m];
                results.add(new Result(own.space, set, fit, heldOut, Optional.empty()));
            }
        });
        List<String> notes =
                Stream.concat(study.notes().stream(), choice.notes().stream()).toList();
        return StudyFits.compare(study, plan, plan.bootstrap() == 0 ? results : bootstrap(results, executor), notes);
    }

    private Stream<Case> casesIn(Space space) {
        Map<Object, List<Unit>> together = new LinkedHashMap<>();
        IdentityHashMap<StimulusSet, Map<Space.Configuration, StimulusSet>> placed = new IdentityHashMap<>();
        for (Unit unit : study.units()) {
            // Subjects who share a configuration share the placed set too.
            Unit moved = space.source().equals(PHYSICAL.source())
                            && space.configurations().isEmpty()
                    ? unit
                    : unit.in(placed.computeIfAbsent(unit.set(), _ -> new IdentityHashMap<>())
                            .computeIfAbsent(
                                    space.find(unit.set().name(), unit.subject()),
                                    _ -> space.place(unit.set(), unit.subject())));
            Object key = List.of(
                    unit.subject(), unit.group(), plan.joint() ? "" : unit.set().name());
            together.computeIfAbsent(key, _ -> new ArrayList<>()).add(moved);
        }
        return together.values().stream().map(units -> new Case(space.source(), List.copyOf(units)));
    }

    private List<Result> bootstrap(List<Result> results, Executor executor) {
        int samples = plan.bootstrap();
        if ((long) results.size() * samples > Integer.MAX_VALUE) {
            throw new InputException("the limit is 2 billion bootstrap fits in one run; ask for fewer samples");
        }
        List<Result> done = new ArrayList<>();
        List<Bootstrap.Replicate> replicates = new ArrayList<>();
        var job = new BootstrapJob(results.stream().map(Result::fit).toList(), samples, plan.search());
        executor.run("Bootstrapping", results.size() * samples, job, replicate -> {
            replicates.add(replicate);
            if (replicates.size() == samples) {
                Result result = results.get(done.size());
                done.add(result.with(Bootstrap.of(result.fit(), replicates)));
                replicates.clear();
            }
        });
        return done;
    }

    /** One case's estimates and, if there was cross-validation, held-out nll, for each model. */
    record Fitted(List<Estimate> estimates, double[] heldOutNll) implements Serializable {}

    /** A part is one case with all its models, since they start from each other's optima. */
    record FitJob(List<List<Unit>> cases, List<Model> models, Search search, int folds)
            implements Executor.Job<Fitted> {
        @Override
        public Fitted run(int part) {
            return new Fitted(
                    new Fitter(cases.get(part), search)
                            .fitAll(models).stream().map(Fit::estimate).toList(),
                    folds == 0
                            ? new double[0]
                            : new CrossValidation(folds, search).heldOutNll(cases.get(part), models));
        }
    }

    record BootstrapJob(List<Fit> fits, int samples, Search search) implements Executor.Job<Bootstrap.Replicate> {
        @Override
        public Bootstrap.Replicate run(int part) {
            return Bootstrap.replicate(fits.get(part / samples), part % samples, search);
        }
    }
}
