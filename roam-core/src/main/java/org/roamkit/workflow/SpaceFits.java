package org.roamkit.workflow;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.numeric.Seed;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.IndividualScaling;
import org.roamkit.scaling.Judgements;
import org.roamkit.scaling.Pooling;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.Scaling;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.study.Space;

/** Fits a study's spaces in every number of dimensions: each subject's, and those that they share. */
final class SpaceFits {
    /**
     * Those who judged one set in one task. Each list of solutions is by rising number of dimensions.
     *
     * @param own each member's
     */
    record Party(List<JudgedSet> members, List<Solution> shared, List<List<Solution>> own) {}

    /** One unit, checked and ready to be fitted alone. */
    private record Job(JudgedSet unit, Scaling scaling, Optional<Choices> test) {}

    /** The same for units that are fitted together. */
    private record JointJob(List<JudgedSet> members, IndividualScaling scaling, List<Optional<Choices>> tests) {}

    private final ScalePlan plan;
    private final TestChoices tests;
    private final Executor executor;
    private final List<Message> notes;

    SpaceFits(ScalePlan plan, TestChoices tests, Executor executor, List<Message> notes) {
        this.plan = plan;
        this.tests = tests;
        this.executor = executor;
        this.notes = notes;
    }

    /** Whatever can be refused is refused before the first search begins. */
    List<Party> of(List<JudgedSet> units) {
        // Weights can be compared between groups only if they are of one space.
        List<List<JudgedSet>> parties = List.copyOf(units.stream()
                .collect(Collectors.groupingBy(
                        unit -> List.of(unit.task(), unit.set(), plan.individual() ? List.of() : unit.group()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
        return plan.individual() ? weighted(parties) : separate(parties);
    }

    private List<Party> separate(List<List<JudgedSet>> parties) {
        List<JudgedSet> units = parties.stream().flatMap(List::stream).toList();
        List<Job> jobs = new ArrayList<>(executor.collect("Tallying", units.size(), at -> prepare(units.get(at))));
        List<Optional<Job>> pools = parties.stream().map(this::pool).toList();
        pools.forEach(pool -> pool.ifPresent(jobs::add));
        Iterator<List<Solution>> solved = inEachDims(jobs, this::solve).iterator();
        List<List<List<Solution>>> own = parties.stream()
                .map(members -> members.stream().map(_ -> solved.next()).toList())
                .toList();
        List<Party> all = new ArrayList<>();
        for (int at = 0; at < parties.size(); at++) {
            if (pools.get(at).isPresent()) {
                all.add(new Party(parties.get(at), solved.next(), own.get(at)));
            } else {
                own.get(at)
                        .forEach(alone ->
                                all.add(new Party(List.of(alone.getFirst().unit()), alone, List.of(alone))));
            }
        }
        return all;
    }

    private Job prepare(JudgedSet unit) {
        var scaling = new Scaling(unit.judgements(), plan.options());
        check(scaling, unit::locate);
        return new Job(unit, scaling, tests.of(List.of(unit), unit.judgements().stimuli()));
    }

    private void check(Scaling scaling, UnaryOperator<String> locate) {
        try {
            scaling.check(plan.dims().getLast());
        } catch (InputException e) {
            List<String> apart = scaling.dissimilarities().unconnected();
            String where = locate.apply((apart.isEmpty() ? scaling.judgements().stimuli() : apart).getFirst());
            throw new InputException(Message.of(where + ": ", e.message()), e);
        }
    }

    /** Several subjects as one, unless they judged different stimuli that no one space can hold. */
    private Optional<Job> pool(List<JudgedSet> members) {
        if (members.size() == 1) {
            return Optional.empty();
        }
        List<Judgements> each = members.stream().map(JudgedSet::judgements).toList();
        if (Pooling.stimuli(each).size() <= Judgements.MOST_STIMULI) {
            var scaling = new Scaling(Pooling.of(each), plan.options());
            if (scaling.dissimilarities().unconnected().isEmpty()) {
                JudgedSet all = together(members, members.getFirst().group(), scaling);
                return Optional.of(
                        new Job(all, scaling, tests.of(members, all.judgements().stimuli())));
            }
        }
        notes.add(Message.of("There is no group space"
                + Prose.inSet(members.getFirst().set()) + ", since the subjects judged different stimuli."));
        return Optional.empty();
    }

    private static JudgedSet together(List<JudgedSet> members, List<String> group, Scaling pooled) {
        long missed = members.stream().mapToLong(JudgedSet::missed).sum();
        return new JudgedSet(Space.POOLED, members.getFirst().set(), group, pooled.judgements(), missed, List.of());
    }

    private Solution solve(Job job, int dims) {
        Seed seed = seedOf(job.unit());
        Embedding fit = job.scaling().fit(dims, seed);
        return new Solution(
                job.unit(),
                job.scaling().dissimilarities().coverage(),
                fit,
                Optional.empty(),
                Optional.empty(),
                plan.folds() > 0
                        ? Optional.of(job.scaling().crossValidate(dims, plan.folds(), seed))
                        : Optional.empty(),
                job.test().map(choices -> job.scaling().test(fit, choices)));
    }

    private Seed seedOf(JudgedSet unit) {
        return plan.seed().with(unit.task()).with(unit.subject()).with(unit.set());
    }

    private List<Party> weighted(List<List<JudgedSet>> parties) {
        List<JointJob> jobs = parties.stream().map(this::prepare).toList();
        List<List<List<Solution>>> solved = inEachDims(jobs, this::solve);
        List<Party> all = new ArrayList<>();
        for (int at = 0; at < parties.size(); at++) {
            List<List<Solution>> byDims = solved.get(at);
            List<List<Solution>> byOwner = IntStream.range(0, byDims.getFirst().size())
                    .mapToObj(owner ->
                            byDims.stream().map(each -> each.get(owner)).toList())
                    .toList();
            all.add(new Party(parties.get(at), byOwner.getLast(), byOwner.subList(0, byOwner.size() - 1)));
        }
        return all;
    }

    private JointJob prepare(List<JudgedSet> members) {
        JudgedSet first = members.getFirst();
        if (members.size() == 1) {
            throw new InputException(Message.of(
                    first.locate(first.judgements().stimuli().getFirst()) + ": ",
                    Setting.INDIVIDUAL,
                    " compares subjects, and there is only one; ",
                    first.subject().equals(Space.POOLED)
                            ? Message.of("leave out ", Setting.POOL)
                            : Message.of("add others, or compare their sessions with ", Setting.BY)));
        }
        var scaling = new IndividualScaling(
                members.stream().map(JudgedSet::judgements).toList(), plan.options());
        check(
                scaling.pooled(),
                id -> members.stream()
                        .filter(each -> each.judgements().stimuli().contains(id))
                        .findFirst()
                        .orElseThrow()
                        .locate(id));
        List<String> stimuli = scaling.pooled().judgements().stimuli();
        return new JointJob(
                members,
                scaling,
                members.stream().map(each -> tests.of(List.of(each), stimuli)).toList());
    }

    /** Each member's solution, and then the group's. */
    private List<Solution> solve(JointJob job, int dims) {
        Scaling pooled = job.scaling().pooled();
        JudgedSet all = together(job.members(), List.of(), pooled);
        IndividualScaling.Fit fit = job.scaling().fit(dims, seedOf(all));
        List<HeldOut> heldOut =
                plan.folds() > 0 ? job.scaling().crossValidate(dims, plan.folds(), seedOf(all)) : List.of();
        List<Solution> solutions = new ArrayList<>();
        for (int at = 0; at < job.members().size(); at++) {
            Embedding own = fit.observers().get(at);
            solutions.add(new Solution(
                    job.members().get(at),
                    job.scaling().observers().get(at).dissimilarities().coverage(),
                    own,
                    Optional.of(fit.weights()[at]),
                    Optional.empty(),
                    heldOut.isEmpty() ? Optional.empty() : Optional.of(heldOut.get(at)),
                    job.tests().get(at).map(choices -> pooled.test(own, choices))));
        }

        solutions.add(new Solution(
                all,
                pooled.dissimilarities().coverage(),
                fit.group(),
                Optional.of(fit.typical()),
                Optional.empty(),
                heldOut.stream().reduce(HeldOut::plus),
                solutions.stream().flatMap(each -> each.test().stream()).reduce(Prediction::plus)));
        return solutions;
    }

    /** For each job, its result in each number of dimensions. */
    private <J, R> List<List<R>> inEachDims(List<J> jobs, BiFunction<J, Integer, R> solve) {
        List<Integer> dims = plan.dims();
        int each = dims.size();
        List<R> all = executor.collect(
                "Scaling", jobs.size() * each, part -> solve.apply(jobs.get(part / each), dims.get(part % each)));
        return IntStream.range(0, jobs.size())
                .mapToObj(at -> all.subList(at * each, (at + 1) * each))
                .toList();
    }
}
