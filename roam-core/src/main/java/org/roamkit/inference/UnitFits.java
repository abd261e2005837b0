package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every model's result for one unit or, in a joint fit, for one subject's units together.
 *
 * @param set the condition that it belongs to: its set's name or, where subjects were fitted jointly to different
 *     sets, those sets' names; empty if there is no such condition
 * @param results in the order of the {@link Lineup}
 */
public record UnitFits(String set, List<CheckedFit> results) {
    public CheckedFit of(int model) {
        return results.get(model);
    }

    public UnitFits with(int model, CheckedFit other) {
        List<CheckedFit> changed = new ArrayList<>(results);
        changed.set(model, other);
        return new UnitFits(set, List.copyOf(changed));
    }

    public String subject() {
        return of(0).subject();
    }

    public String space() {
        return of(0).space();
    }

    public List<String> group() {
        return of(0).group();
    }

    /** Whether a model explains these responses better than guessing does. */
    public boolean isExplainedBy(int model, Lineup lineup, Criterion criterion) {
        return Tournament.isBetterThanGuessing(
                value(model, lineup, criterion), value(lineup.guess(), lineup, criterion));
    }

    /** What a model is {@link #ranked} by. */
    public double value(int model, Lineup lineup, Criterion criterion) {
        return lineup.valueOf(model, m -> criterion.measure().of(of(m)));
    }

    /** The rivals and guessing, from the best to the worst. A model that only equals guessing comes after it. */
    public List<Integer> ranked(Lineup lineup, Criterion criterion) {
        List<Integer> rivals = lineup.rivals().stream()
                .sorted(Comparator.comparingDouble(m -> criterion.measure().of(of(m))))
                .toList();
        int better = (int)
                rivals.stream().filter(m -> isExplainedBy(m, lineup, criterion)).count();
        return Stream.of(rivals.subList(0, better), List.of(lineup.guess()), rivals.subList(better, rivals.size()))
                .flatMap(List::stream)
                .toList();
    }
}
