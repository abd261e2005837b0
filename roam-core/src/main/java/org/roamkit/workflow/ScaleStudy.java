package org.roamkit.workflow;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.ScaleResult.TaskAgreement;
import org.roamkit.scaling.ScaleResult.TaskComparison;
import org.roamkit.scaling.Scaling;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Transform;
import org.roamkit.scaling.TriadMethod;
import org.roamkit.scaling.Triads;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;

/** Scales every unit of a similarity study, tests the spaces against a target, and compares pairs with triads. */
public final class ScaleStudy {
    /** The positions of one subject's pairs and triads of one set. */
    private record Both(String subject, String set, int pairs, int triads) {}

    private final SimilarityStudy study;
    private final List<JudgedSet> units;
    private final ScalePlan plan;
    private final List<Message> notes;

    private ScaleStudy(SimilarityStudy study, ScalePlan plan) {
        this.study = study;
        this.plan = plan;
        units = study.units();
        notes = new ArrayList<>(study.notes());
    }

    public static ScaleResult run(SimilarityStudy study, ScalePlan plan, Executor executor) {
        return new ScaleStudy(study, plan).run(executor);
    }

    private ScaleResult run(Executor executor) {
        // Whatever can be refused is refused before the first search begins.
        refuseIdleTransform();
        Optional<Targets> targets =
                plan.target().map(target -> new Targets(target, plan.seed().with("chance")));
        targets.ifPresent(all -> units.forEach(all::of));
        Map<List<String>, Triads> tests = plan.test().map(this::matchTests).orElse(Map.of());
        List<Scaling> scalings = executor.collect("Tallying", units.size(), at -> prepare(units.get(at)));

        List<Integer> dims = plan.dims();
        List<Solution> solutions = new ArrayList<>();
        executor.<Solution>run(
                "Scaling",
                units.size() * dims.size(),
                part -> solve(
                        units.get(part / dims.size()),
                        scalings.get(part / dims.size()),
                        dims.get(part % dims.size()),
                        tests),
                fit -> solutions.add(new Solution(
                        fit.unit(),
                        fit.coverage(),
                        fit.embedding(),
                        targets.map(all -> all.match(fit.unit(), fit.embedding())),
                        fit.heldOut(),
                        fit.test())));

        noteTooFewStimuli(solutions);
        List<Both> both = findBoth();
        List<TaskAgreement> agreements = agreements(both);
        return new ScaleResult(
                study,
                plan,
                List.copyOf(solutions),
                mainDims(),
                agreements,
                targets.isPresent() ? comparisons(both, solutions) : List.of(),
                List.copyOf(notes));
    }

    private void refuseIdleTransform() {
        Scaling.Options options = plan.options();
        if (options.transform() != Transform.RATIO
                && options.method() == TriadMethod.LIKELIHOOD
                && units.stream().allMatch(unit -> unit.judgements() instanceof Triads)) {
            throw new InputException(Message.of(
                    Setting.TYPE.to(options.transform().toString()),
                    " transforms dissimilarities, and the likelihood of triads has none; add ",
                    Setting.METHOD.to("proportions")));
        }
    }

    private Scaling prepare(JudgedSet unit) {
        var scaling = new Scaling(unit.judgements(), plan.options());
        try {
            scaling.check(plan.dims().getLast());
        } catch (InputException e) {
            List<String> apart = scaling.dissimilarities().unconnected();
            String where = unit.locate((apart.isEmpty() ? unit.judgements().stimuli() : apart).getFirst());
            throw new InputException(Message.of(where + ": ", e.message()), e);
        }
        return scaling;
    }

    private Solution solve(JudgedSet unit, Scaling scaling, int dims, Map<List<String>, Triads> tests) {
        Seed seed = plan.seed().with(unit.task()).with(unit.subject()).with(unit.set());
        Embedding fit = scaling.fit(dims, seed);
        return new Solution(
                unit,
                scaling.dissimilarities().coverage(),
                fit,
                Optional.empty(),
                plan.folds() > 0 ? scaling.crossValidate(dims, plan.folds(), seed) : Optional.empty(),
                Optional.ofNullable(tests.get(key(unit.task(), unit))).map(triads -> scaling.test(fit, triads)));
    }

    /** Any distances among n points fit in n - 1 dimensions, and in n - 2 once a constant may be added to them. */
    private void noteTooFewStimuli(List<Solution> solutions) {
        int spare = plan.options().transform() == Transform.RATIO ? 1 : 2;
        solutions.stream()
                .map(Solution::embedding)
                .filter(fit -> fit.dims() >= fit.stimuli().size() - spare)
                .findFirst()
                .ifPresent(fit -> notes.add(Message.of("In " + Prose.count(fit.dims(), "dimension") + ", "
                        + fit.stimuli().size()
                        + " stimuli can fit almost any judgements, so a good fit there is no finding.")));
    }

    private static List<String> key(String task, JudgedSet unit) {
        return List.of(task, unit.subject(), unit.set());
    }

    private Map<List<String>, Integer> positions() {
        Map<List<String>, Integer> positions = new HashMap<>();
        units.forEach(unit -> positions.put(key(unit.task(), unit), positions.size()));
        return positions;
    }

    /** Each unit of test triads, renumbered to list the stimuli of the unit that is to predict it. */
    private Map<List<String>, Triads> matchTests(SimilarityStudy test) {
        test.notes().forEach(note -> notes.add(Message.of("In the test triads: ", note)));
        Map<List<String>, Integer> positions = positions();
        Map<List<String>, Triads> matched = new HashMap<>();
        for (JudgedSet unit : test.units()) {
            List<String> own = unit.judgements().stimuli();
            Integer position = positions.get(key(unit.task(), unit));
            if (!(unit.judgements() instanceof Triads triads)) {
                throw new InputException(Message.of(unit.locate(own.getFirst()) + ": ", Setting.TEST, " takes triads"));
            }
            if (position == null) {
                throw new InputException(Message.of(
                        unit.locate(own.getFirst())
                                + ": no triads of theirs are being scaled; add them, or put everyone together with ",
                        Setting.POOL));
            }
            List<String> scaled = units.get(position).judgements().stimuli();
            Set<String> known = Set.copyOf(scaled);
            own.stream().filter(id -> !known.contains(id)).findFirst().ifPresent(id -> {
                throw new InputException(unit.locate(id) + ": stimulus " + quote(id)
                        + " is in none of the triads being scaled, so has no place; leave its trials out");
            });
            matched.put(key(unit.task(), unit), triads.among(scaled));
        }
        return matched;
    }

    /** With a target, as near as may be to its number of features; otherwise the most that were tried. */
    private int mainDims() {
        int wanted = plan.target()
                .map(target -> new Targets(target, plan.seed())
                        .of(units.getFirst())
                        .features()
                        .size())
                .orElse(plan.dims().getLast());
        return plan.dims().reversed().stream()
                .min(Comparator.comparingInt(dims -> Math.abs(dims - wanted)))
                .orElseThrow();
    }

    private List<Both> findBoth() {
        Map<List<String>, Integer> positions = positions();
        List<Both> both = new ArrayList<>();
        List<String> alone = new ArrayList<>();
        for (JudgedSet unit : units) {
            Integer pairs = positions.get(key("pairs", unit));
            Integer triads = positions.get(key("triads", unit));
            if (pairs == null ^ triads == null) {
                alone.add(unit.name());
            } else if (pairs != null && triads != null && unit.judgements() instanceof Ratings) {
                both.add(new Both(unit.subject(), unit.set(), pairs, triads));
            }
        }
        if (!alone.isEmpty() && units.stream().map(JudgedSet::task).toList().containsAll(List.of("pairs", "triads"))) {
            notes.add(Message.of(
                    "Comparing the tasks needs both from one subject, so it leaves out " + Prose.list(alone) + "."));
        }
        return both;
    }

    private static Map<String, List<Both>> bySet(List<Both> both) {
        return both.stream()
                .collect(Collectors.groupingBy(Both::set, () -> new TreeMap<>(NaturalOrder.IDS), Collectors.toList()));
    }

    private List<TaskAgreement> agreements(List<Both> both) {
        List<TaskAgreement> all = new ArrayList<>();
        bySet(both).forEach((set, subjects) -> {
            var together = new Agreement(List.of(), 0);
            for (Both each : subjects) {
                Agreement own = Agreement.of((Ratings) units.get(each.pairs()).judgements(), (Triads)
                        units.get(each.triads()).judgements());
                all.add(new TaskAgreement(each.subject(), set, own));
                together = together.plus(own);
            }
            if (subjects.size() > 1) {
                all.add(new TaskAgreement(Space.POOLED, set, together));
            }
            if (together.unrated() > 0) {
                notes.add(Message.of("Triads that offer a pair with no rating" + Prose.inSet(set)
                        + ", left out of the agreement of the tasks: " + together.unrated() + "."));
            }
        });
        return List.copyOf(all);
    }

    private List<TaskComparison> comparisons(List<Both> both, List<Solution> solutions) {
        List<TaskComparison> all = new ArrayList<>();
        List<Integer> dims = plan.dims();
        bySet(both).forEach((set, subjects) -> {
            for (int at = 0; at < dims.size(); at++) {
                int offset = at;
                IntToDoubleFunction rsd = unit -> solutions
                        .get(unit * dims.size() + offset)
                        .match()
                        .orElseThrow()
                        .rsd();
                RsdComparison test = RsdComparison.of(
                        subjects.stream().mapToInt(Both::pairs).mapToDouble(rsd).toArray(),
                        subjects.stream()
                                .mapToInt(Both::triads)
                                .mapToDouble(rsd)
                                .toArray());
                all.add(new TaskComparison(set, dims.get(at), test));
            }
        });
        return List.copyOf(all);
    }
}
