package org.roamkit.workflow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.Dimensionality;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.Procrustes;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.Scaling;
import org.roamkit.scaling.SharedSpace;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.scaling.Transform;
import org.roamkit.scaling.TriadMethod;
import org.roamkit.workflow.SpaceFits.Party;

/** Scales a similarity study, chooses the number of dimensions, tests against a target, and compares pairs with triads. */
public final class ScaleStudy {
    private final SimilarityStudy study;
    private final List<JudgedSet> units;
    private final ScalePlan plan;
    private final List<Message> notes;
    private final Optional<Targets> targets;

    private ScaleStudy(SimilarityStudy study, ScalePlan plan) {
        this.study = study;
        this.plan = plan;
        units = study.units();
        notes = new ArrayList<>(study.notes());
        targets = plan.target()
                .map(target -> target.forSubjects(units.stream().map(JudgedSet::subject)))
                .map(target ->
                        new Targets(target, plan.mayReflect(), plan.seed().with("chance")));
    }

    public static ScaleResult run(SimilarityStudy study, ScalePlan plan, Executor executor) {
        return new ScaleStudy(study, plan).run(executor);
    }

    private ScaleResult run(Executor executor) {
        refuseIdleTransform();
        targets.ifPresent(all -> units.forEach(all::of));
        plan.test()
                .ifPresent(test -> test.notes().forEach(note -> notes.add(Message.of("In the test trials: ", note))));
        var tests = new TestChoices(plan.test().map(SimilarityStudy::units).orElse(List.of()), units);
        List<Party> parties = new SpaceFits(plan, tests, executor, notes).of(units);

        List<Solution> solutions = parties.stream()
                .flatMap(party -> party.own().stream().flatMap(List::stream))
                .sorted(Comparator.comparing(Solution::unit, SimilarityStudy.ORDER))
                .map(each -> each.against(targets.map(all -> all.match(each.unit(), each.embedding()))))
                .toList();
        List<SharedSpace> shared = parties.stream()
                .collect(Collectors.groupingBy(
                        party -> List.of(
                                party.members().getFirst().task(),
                                party.members().getFirst().set()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(this::choose)
                .toList();
        var comparisons = new TaskComparisons(units, notes);
        List<ScaleResult.TaskAgreement> agreements = comparisons.agreements();
        noteTooFewStimuli(solutions);
        noteMirrorImages(solutions, shared.getFirst().memberDims());
        return new ScaleResult(
                study,
                plan,
                solutions,
                shared,
                agreements,
                targets.isPresent() ? comparisons.tests(solutions, plan.dims()) : List.of(),
                notes.stream().distinct().toList());
    }

    private void refuseIdleTransform() {
        Scaling.Options options = plan.options();
        if (options.transform() != Transform.RATIO
                && options.method() == TriadMethod.LIKELIHOOD
                && units.stream().allMatch(unit -> unit.judgements() instanceof Choices)) {
            throw new InputException(Message.of(
                    Setting.TYPE.to(options.transform().toString()),
                    " transforms dissimilarities, and the likelihood of "
                            + SimilarityStudy.noun(units.getFirst().task()) + " has none; add ",
                    Setting.METHOD.to("proportions")));
        }
    }

    /** The groups of one task and set get one number of dimensions, so that their spaces can be compared. */
    private Stream<SharedSpace> choose(List<Party> parties) {
        Optional<Dimensionality> ofAll =
                evidence(parties.stream().map(Party::shared).toList());
        Optional<Dimensionality> ofEach =
                evidence(parties.stream().flatMap(party -> party.own().stream()).toList());
        JudgedSet first = parties.getFirst().members().getFirst();
        return parties.stream()
                .sorted(Comparator.comparing(
                        party -> party.shared().getFirst().unit().group(), SimilarityStudy.GROUP_ORDER))
                .map(party -> new SharedSpace(
                        party.members(),
                        party.shared().stream()
                                .map(each -> each.against(
                                        targets.flatMap(all -> all.matchIfPlaced(each.unit(), each.embedding()))))
                                .toList(),
                        ofAll,
                        dims(first, ofAll),
                        dims(first, ofEach)));
    }

    /** The held-out errors of some units together; each unit's solutions are by rising number of dimensions. */
    private Optional<Dimensionality> evidence(List<List<Solution>> solutions) {
        if (plan.dims().size() == 1 || plan.folds() == 0) {
            return Optional.empty();
        }
        return Optional.of(new Dimensionality(
                plan.dims(),
                IntStream.range(0, plan.dims().size())
                        .mapToObj(at -> solutions.stream()
                                .map(own -> own.get(at).heldOut().orElseThrow())
                                .reduce(HeldOut::plus)
                                .orElseThrow())
                        .toList()));
    }

    /** As near as may be to a target's number of features; otherwise what the data support, or the most that were tried. */
    private int dims(JudgedSet unit, Optional<Dimensionality> evidence) {
        int wanted = targets.map(all -> all.of(unit).features().size())
                .or(() -> evidence.map(Dimensionality::supported))
                .orElse(plan.dims().getLast());
        return plan.dims().reversed().stream()
                .min(Comparator.comparingInt(dims -> Math.abs(dims - wanted)))
                .orElseThrow();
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

    /** Judgements fit a space and its mirror image equally, so a poor match without reflection may be mere luck. */
    private void noteMirrorImages(List<Solution> solutions, int dims) {
        List<String> mirrored = solutions.stream()
                .filter(each -> !plan.mayReflect() && each.embedding().dims() == dims)
                .flatMap(each -> each.match().stream().flatMap(match -> {
                    double rsd = Procrustes.align(each.embedding().points(), match.target())
                            .rsd();
                    return rsd < 0.99 * match.rsd()
                            ? Stream.of(String.format(
                                    Locale.ROOT, "%s (rsd %.4g)", each.unit().name(), rsd))
                            : Stream.<String>empty();
                }))
                .toList();
        if (!mirrored.isEmpty()) {
            notes.add(Message.of(
                    "A space's mirror image fits the judgements just as well, and would come nearer to the target for "
                            + Prose.list(mirrored) + "."));
        }
    }
}
