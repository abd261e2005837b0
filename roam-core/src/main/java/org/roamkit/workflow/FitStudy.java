package org.roamkit.workflow;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Components;
import org.roamkit.inference.CrossValidation;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.ModelChoice;
import org.roamkit.inference.NestedTests;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.inference.Verdicts;
import org.roamkit.model.Model;
import org.roamkit.study.Blocks;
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
    private record Case(String space, List<String> group, List<Unit> units) {
        String sets() {
            return units.stream().map(unit -> unit.set().name()).distinct().collect(Collectors.joining("+"));
        }
    }

    public FitStudy {
        spaces = List.copyOf(spaces);
        if (spaces.stream().map(Space::source).distinct().count() < spaces.size()) {
            throw new InputException(Message.of(Setting.SPACE, " names one space twice; give each once"));
        }
    }

    public FitStudy(Study study, FitPlan plan) {
        this(study, plan, List.of(PHYSICAL));
    }

    public StudyFits run(Executor executor) {
        List<Case> cases = spaces.stream()
                .map(space -> space.forSubjects(study.units().stream().map(Unit::subject)))
                .flatMap(this::casesIn)
                .toList();
        if (cases.isEmpty()) {
            throw new InputException("the study has no responses to fit");
        }
        List<List<Unit>> units = cases.stream().map(Case::units).toList();
        if (plan.joint() && units.stream().allMatch(own -> own.size() == 1)) {
            throw new InputException(Message.of(
                    Setting.JOINT,
                    " shares parameters among a subject's sets or groups, but no subject has two sets or two groups; leave it out",
                    (study.sets().size() > 1
                            ? Message.of(", or add ", Setting.POOL, " to share them among all subjects and sets")
                            : "")));
        }
        ModelChoice choice = ModelChoice.of(plan.models(), units, plan.search().counting());
        if (plan.folds() != 0) {
            units.forEach(plan.crossValidation()::check);
        }
        List<Model> models = Lineup.withGuessing(choice.models());
        Lineup lineup = Lineup.of(choice.models(), setsOf(units));

        List<UnitFits> fits = fit(cases, models, executor);
        crossValidate(fits, units, models, lineup, executor);
        if (plan.bootstrap() > 0) {
            bootstrap(fits, lineup, executor);
        }
        List<Message> notes = Stream.of(
                        study.messages(),
                        Components.note(setsOf(units)).stream().toList(),
                        choice.notes(),
                        lineup.notes(),
                        Blocks.of(study.units()).notes())
                .flatMap(List::stream)
                .toList();
        return StudyFits.compare(study, plan, lineup, fits, notes);
    }

    private static List<StimulusSet> setsOf(List<List<Unit>> cases) {
        Set<StimulusSet> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return cases.stream()
                .flatMap(List::stream)
                .map(Unit::set)
                .filter(seen::add)
                .toList();
    }

    private List<UnitFits> fit(List<Case> cases, List<Model> models, Executor executor) {
        boolean hasConditions =
                !plan.joint() || cases.stream().map(Case::sets).distinct().count() > 1;
        boolean namesSets = !plan.joint()
                || (plan.joinsGroups(study)
                        && cases.stream()
                                .allMatch(own -> own.sets()
                                        .equals(own.units.getFirst().set().name())));
        List<UnitFits> fits = new ArrayList<>();
        var job = new FitJob(cases.stream().map(Case::units).toList(), models, plan.search());
        executor.run("Fitting", cases.size(), job, fitted -> {
            Case own = cases.get(fits.size());
            List<CheckedFit> results = IntStream.range(0, models.size())
                    .mapToObj(m -> new Fit(own.units, models.get(m), fitted.estimates.get(m)))
                    .map(fit -> new CheckedFit(
                            own.space, namesSets ? own.sets() : "", own.group, fit, Double.NaN, Optional.empty()))
                    .toList();
            fits.add(new UnitFits(hasConditions ? own.sets() : "", results));
        });
        return fits;
    }

    /** Gives the fits their held-out nll: all of them if the plan asks, and otherwise those that a verdict must check. */
    private void crossValidate(
            List<UnitFits> fits, List<List<Unit>> cases, List<Model> models, Lineup lineup, Executor executor) {
        List<List<Integer>> wanted = plan.crossValidatesAll()
                ? Collections.nCopies(
                        fits.size(), IntStream.range(0, models.size()).boxed().toList())
                : Verdicts.of(lineup, plan.criterion(), study.groupColumns(), fits)
                        .heldOutNeeded(fits);
        List<Integer> parts = IntStream.range(0, fits.size())
                .filter(at -> !wanted.get(at).isEmpty())
                .boxed()
                .toList();
        if (parts.isEmpty()) {
            return;
        }
        var job = new HeldOutJob(
                parts.stream().map(cases::get).toList(),
                parts.stream()
                        .map(at -> wanted.get(at).stream().map(models::get).toList())
                        .toList(),
                plan.crossValidation());
        Iterator<Integer> next = parts.iterator();
        executor.run("Cross-validating", parts.size(), job, heldOut -> {
            int at = next.next();
            for (int i = 0; i < heldOut.nll.length; i++) {
                int model = wanted.get(at).get(i);
                fits.set(at, fits.get(at).with(model, fits.get(at).of(model).withHeldOut(heldOut.nll[i])));
            }
        });
    }

    private Stream<Case> casesIn(Space space) {
        boolean joinsGroups = plan.joinsGroups(study);
        Function<Unit, List<String>> group =
                unit -> joinsGroups ? Collections.nCopies(unit.group().size(), "") : unit.group();
        Map<Object, List<Unit>> together = new LinkedHashMap<>();
        IdentityHashMap<StimulusSet, Map<Space.Configuration, StimulusSet>> placed = new IdentityHashMap<>();
        List<Unit> inSpace = new ArrayList<>();
        for (Unit unit : study.units()) {
            // Subjects who share a configuration share the placed set too.
            Unit moved = space.source().equals(PHYSICAL.source())
                            && space.configurations().isEmpty()
                    ? unit
                    : unit.in(placed.computeIfAbsent(unit.set(), _ -> new IdentityHashMap<>())
                            .computeIfAbsent(
                                    space.find(unit.set().name(), unit.subject()),
                                    _ -> space.place(unit.set(), unit.subject())));
            inSpace.add(moved);
        }
        for (Unit unit : onComponents(inSpace, space)) {
            Object key = List.of(
                    unit.subject(),
                    group.apply(unit),
                    plan.joint() ? "" : unit.set().name());
            together.computeIfAbsent(key, _ -> new ArrayList<>()).add(unit);
        }
        return together.values().stream()
                .map(units -> new Case(space.source(), group.apply(units.getFirst()), List.copyOf(units)));
    }

    /** Configurations that were found apart, as for each subject, have axes that have nothing to do with each other. */
    private List<Unit> onComponents(List<Unit> units, Space space) {
        var components = new Components(plan.components());
        if (plan.components() == 0 || space.configurations().size() < 2) {
            return components.of(units);
        }
        Map<List<String>, List<Unit>> byOwner = new LinkedHashMap<>();
        for (Unit unit : units) {
            Space.Configuration own = space.find(unit.set().name(), unit.subject());
            byOwner.computeIfAbsent(List.of(own.subject(), plan.joint() ? "" : own.set()), _ -> new ArrayList<>())
                    .add(unit);
        }
        return byOwner.values().stream()
                .flatMap(own -> components.of(own).stream())
                .sorted(Study.UNIT_ORDER)
                .toList();
    }

    /** Gives each unit's fits of the named models their bootstrap. */
    private void bootstrap(List<UnitFits> fits, Lineup lineup, Executor executor) {
        int named = lineup.named();
        int samples = plan.bootstrap();
        if ((long) fits.size() * named * samples > Integer.MAX_VALUE) {
            throw new InputException("the limit is 2 billion bootstrap fits in one run; ask for fewer samples");
        }
        var nested = NestedTests.of(lineup, plan, fits);
        List<List<Model>> generals = IntStream.range(0, named)
                .mapToObj(m -> nested.toBootstrapWith(m).stream()
                        .map(general -> fits.getFirst().of(general).fit().model())
                        .toList())
                .toList();
        List<Bootstrap.Origin> all = fits.stream()
                .flatMap(unit -> unit.results().stream().limit(named))
                .map(result -> new Bootstrap.Origin(result.fit()))
                .toList();
        var done = new AtomicInteger();
        List<Bootstrap.Replicate> replicates = new ArrayList<>();
        executor.run(
                "Bootstrapping",
                all.size() * samples,
                new BootstrapJob(all, generals, samples, plan.search()),
                replicate -> {
                    replicates.add(replicate);
                    if (replicates.size() == samples) {
                        int at = done.get() / named;
                        int model = done.getAndIncrement() % named;
                        CheckedFit result = fits.get(at).of(model);
                        fits.set(at, fits.get(at).with(model, result.with(Bootstrap.of(result.fit(), replicates))));
                        replicates.clear();
                    }
                });
    }

    /** One case's estimate for each model. */
    record Estimates(List<Estimate> estimates) implements Serializable {}

    /** A part is one case with all its models, since they start from each other's optima. */
    record FitJob(List<List<Unit>> cases, List<Model> models, Search search) implements Executor.Job<Estimates> {
        @Override
        public Estimates run(int part) {
            return new Estimates(new Fitter(cases.get(part), search)
                    .fitAll(models).stream().map(Fit::estimate).toList());
        }
    }

    record HeldOut(double[] nll) implements Serializable {}

    /** Each case has its own list of models. */
    record HeldOutJob(List<List<Unit>> cases, List<List<Model>> models, CrossValidation folds)
            implements Executor.Job<HeldOut> {
        @Override
        public HeldOut run(int part) {
            return new HeldOut(folds.heldOutNll(cases.get(part), models.get(part)));
        }
    }

    /** The fits go through the named models in turn, and each of those has its list of more general ones. */
    record BootstrapJob(List<Bootstrap.Origin> fits, List<List<Model>> generals, int samples, Search search)
            implements Executor.Job<Bootstrap.Replicate> {
        @Override
        public Bootstrap.Replicate run(int part) {
            int fit = part / samples;
            return Bootstrap.replicate(fits.get(fit), generals.get(fit % generals.size()), part % samples, search);
        }
    }
}
