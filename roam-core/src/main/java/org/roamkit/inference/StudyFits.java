package org.roamkit.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.Message;
import org.roamkit.study.Study;

/**
 * Every model fitted to every unit of a study, and how they compare.
 *
 * @param units in the order of space, subject, set and group
 * @param results those of the models that were named, in the same order and then that of the models
 * @param comparisons for each space and group: over all sets, and then within each set that has a name
 * @param contrasts of each further space with the first
 * @param histories of the results, trial by trial, where the study is a sequence
 * @param strategies who uses which in each group, for each space; none unless the study has groups to compare
 * @param notes sentences for the user on what was left out, and why; the study's own come first
 */
public record StudyFits(
        Study study,
        FitPlan plan,
        Lineup lineup,
        List<UnitFits> units,
        List<CheckedFit> results,
        Verdicts verdicts,
        List<Comparison> comparisons,
        List<SpaceContrast> contrasts,
        Histories histories,
        List<Strategies> strategies,
        List<Message> notes) {

    public static StudyFits compare(
            Study study, FitPlan plan, Lineup lineup, List<UnitFits> fitted, List<Message> notes) {
        List<UnitFits> units = FewTrials.flagged(fitted, study.groupColumns());
        Verdicts verdicts = Verdicts.of(lineup, plan.criterion(), study.groupColumns(), units);
        List<Comparison> comparisons = verdicts.all().stream()
                .filter(verdict -> !verdict.condition().isAcrossGroups())
                .map(verdict -> Comparison.of(verdict, plan.measures()))
                .toList();
        List<Verdict> spaces = verdicts.wholes();
        List<SpaceContrast> contrasts = new ArrayList<>();
        for (Verdict space : spaces.subList(1, spaces.size())) {
            contrasts.addAll(SpaceContrast.of(placed(spaces.getFirst()), placed(space)));
        }
        List<CheckedFit> results = units.stream()
                .flatMap(unit -> unit.results().stream().limit(lineup.named()))
                .toList();
        var histories = new Histories(study, units, lineup.named());
        List<Strategies> strategies = spaces.stream()
                .flatMap(space -> Strategies.of(space, plan.search().seed()).stream())
                .toList();
        return new StudyFits(
                study, plan, lineup, units, results, verdicts, comparisons, contrasts, histories, strategies, notes);
    }

    /** The results that say something of a space. Guessing is the same in all, and would make any two look alike. */
    public static List<CheckedFit> placed(Verdict space) {
        Lineup lineup = space.lineup();
        List<Integer> models = lineup.rivals().isEmpty() ? lineup.accounts() : lineup.rivals();
        return space.units().stream()
                .flatMap(unit -> models.stream().map(unit::of))
                .toList();
    }

    /** The comparisons over all sets: one for each space and group, and so usually one. */
    public List<Comparison> overall() {
        return comparisons.stream().filter(each -> each.set().isEmpty()).toList();
    }

    /** The comparisons within single sets that belong with one over all sets. */
    public List<Comparison> bySet(Comparison overall) {
        return comparisons.stream()
                .filter(each -> !each.set().isEmpty())
                .filter(each ->
                        each.space().equals(overall.space()) && each.group().equals(overall.group()))
                .toList();
    }

    /** The figures that go with any of the verdicts, even one over all groups. */
    public Comparison comparisonOf(Verdict verdict) {
        return comparisons.stream()
                .filter(each -> each.decision().equals(verdict))
                .findFirst()
                .orElseGet(() -> Comparison.of(verdict, plan.measures()));
    }

    /** Who uses which strategy in the space of a verdict over the whole study. */
    public Optional<Strategies> strategiesOf(Verdict whole) {
        return strategies.stream().filter(each -> each.whole().equals(whole)).findFirst();
    }

    /** The verdicts to tell besides the whole's. Those of a column's groups give way to the account of the strategies. */
    public List<Verdict> toldApart(Verdict whole) {
        return !study.groupColumns().isEmpty()
                        && strategiesOf(whole)
                                .filter(Strategies::areWorthTelling)
                                .isPresent()
                ? List.of()
                : Verdicts.worthTelling(whole);
    }

    /** Their names; the others are compared with the first. */
    public List<String> spaces() {
        return verdicts.wholes().stream()
                .map(whole -> whole.condition().space())
                .toList();
    }

    public boolean hasSeveralSpaces() {
        return verdicts.wholes().size() > 1;
    }

    /** What leads into a verdict's sentences, as in "In set A: "; empty if the study has no other verdict. */
    public String opening(Verdict verdict) {
        String label = label(verdict);
        boolean isOverAll = verdicts.wholes().contains(verdict)
                && !verdict.isDivided()
                && !Verdicts.worthTelling(verdict).isEmpty();
        if (label.isEmpty()) {
            return isOverAll ? "Over all conditions: " : "";
        }
        return "In " + label + (isOverAll ? ", over all conditions: " : ": ");
    }

    /** Where a verdict holds, as in "space physical, set A, block 2"; empty for the whole study in its only space. */
    public String label(Verdict verdict) {
        Condition condition = verdict.condition();
        return String.join(
                ", ",
                Stream.of(hasSeveralSpaces() ? "space " + condition.space() : "", condition.label())
                        .filter(part -> !part.isEmpty())
                        .toList());
    }
}
