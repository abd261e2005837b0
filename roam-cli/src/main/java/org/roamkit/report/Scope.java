package org.roamkit.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.UnitFits;
import org.roamkit.inference.Verdict;
import org.roamkit.inference.Verdict.Standing;
import org.roamkit.model.Model;

/**
 * The fits within one condition, which get one section of the report. A model is its position in the lineup.
 *
 * @param label as in "space physical, block 2"; empty if the report has no other
 * @param suffix what tells its files from the others'
 * @param share its part of the room that the report has for marks
 */
record Scope(Comparison comparison, String label, String suffix, double share) {
    /** For a page that has no other. */
    static Scope alone(Comparison comparison) {
        return new Scope(comparison, "", "", 1);
    }

    String name(String file) {
        return file + suffix;
    }

    Verdict verdict() {
        return comparison.decision();
    }

    Lineup lineup() {
        return verdict().lineup();
    }

    /** The models that were asked for, each once, in the verdict's order. Guessing is drawn only if it is alone. */
    List<Integer> drawn() {
        List<Integer> all = verdict().inOrder();
        return all.size() == 1 ? all : all.subList(0, all.size() - 1);
    }

    /** A verdict's models from the best on: by their standing or, with one subject and so no tests, by the criterion. */
    static List<Integer> inOrder(Verdict verdict) {
        if (verdict.subjects().size() > 1) {
            return verdict.inOrder();
        }
        double[] own = verdict.values(verdict.criterion().measure())[0];
        return verdict.inOrder().stream()
                .sorted(Comparator.comparingDouble(model -> own[model]))
                .toList();
    }

    /**
     * The drawn models from the best on, for a figure with room for only a few. Many are nobody's best, so among those
     * that stand alike the criterion decides.
     *
     * @param part this scope's verdict, or one of its parts
     */
    List<Integer> leadingIn(Verdict part) {
        double[][] values = part.values(part.criterion().measure());
        return drawn().stream()
                .sorted(Comparator.comparing(
                                (Integer model) -> part.standing(model).equals(Optional.of(Standing.BEATEN)))
                        .thenComparingDouble(model -> -part.wins(model))
                        .thenComparingDouble(model -> Arrays.stream(values)
                                .mapToDouble(own -> own[model])
                                .sum()))
                .toList();
    }

    /** Whether its subjects are sums over people, and no person. */
    boolean isPooled() {
        return verdict().isPooled();
    }

    /** What a caption calls one of its subjects. */
    String subject() {
        return isPooled() ? "pooled group" : "subject";
    }

    /** The winner or, without one, the unbeaten model that is best for most subjects. */
    int first() {
        return drawn().getFirst();
    }

    List<String> titles(List<Integer> models) {
        return models.stream().map(lineup()::title).toList();
    }

    /** Where these models stand in the palette, which is the same throughout a report. */
    List<Integer> looks(List<Integer> models) {
        return models.stream().map(lineup().accounts()::indexOf).toList();
    }

    /** A model's title for a sentence. */
    String quoted(int model) {
        return '"' + lineup().title(model) + '"';
    }

    int subjects() {
        return comparison.subjects().size();
    }

    List<UnitFits> units() {
        return verdict().units();
    }

    Model model(int position) {
        return units().getFirst().of(position).fit().model();
    }

    List<CheckedFit> of(int model) {
        return units().stream().map(unit -> unit.of(model)).toList();
    }

    /** Where a model does no better than guessing its parameters mean nothing, so those units are left out, unless all are such. */
    List<UnitFits> explainedBy(int model) {
        List<UnitFits> explained = units().stream()
                .filter(unit -> unit.isExplainedBy(model, lineup(), verdict().criterion()))
                .toList();
        return explained.isEmpty() ? units() : explained;
    }

    /** Whether the responses were explained one by one in their order, and not as counts. */
    boolean isSequence() {
        return units().getFirst().of(0).fit().units().getFirst().trials().isSequence();
    }

    /** A unit's own best model, which may be guessing. */
    int best(UnitFits unit) {
        return unit.ranked(lineup(), verdict().criterion()).getFirst();
    }
}
