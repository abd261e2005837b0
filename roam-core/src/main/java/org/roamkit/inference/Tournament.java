package org.roamkit.inference;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.inference.HeadToHead.Outcome;

/**
 * Every pair of models head to head, by one criterion. No third model enters a pair's test, so adding a model changes no
 * other pair's outcome, as it would change their mean ranks.
 */
final class Tournament {
    /** Criteria that are equal in theory may differ by this much in a computer. */
    private static final double ROUNDING = 1e-9;

    private final Lineup lineup;
    private final List<Integer> rivals;
    private final double[][] values;
    private final double[] wins;
    private final HeadToHead[][] pairs;
    private final boolean[][] reversed;

    /**
     * @param values subjects by models
     * @param parts the tournaments within the conditions that this one spans
     */
    Tournament(Lineup lineup, double[][] values, List<Tournament> parts) {
        this.lineup = lineup;
        this.values = values;
        rivals = lineup.rivals();
        wins = new double[lineup.size()];
        Arrays.stream(values).forEach(this::countWin);
        pairs = new HeadToHead[lineup.size()][lineup.size()];
        reversed = new boolean[lineup.size()][lineup.size()];
        for (int model : rivals) {
            for (int rival : rivals.subList(0, rivals.indexOf(model))) {
                boolean isReversed = parts.stream().anyMatch(part -> part.beats(model, rival))
                        && parts.stream().anyMatch(part -> part.beats(rival, model));
                HeadToHead test = HeadToHead.of(model, rival, leads(model, rival, values));
                pairs[model][rival] = isReversed ? test.undecided() : test;
                pairs[rival][model] = pairs[model][rival].mirrored();
                reversed[model][rival] = isReversed;
                reversed[rival][model] = isReversed;
            }
        }
    }

    static boolean isBetterThanGuessing(double value, double guessing) {
        return value < guessing - ROUNDING;
    }

    private boolean isExplained(double[] subject, int model) {
        return isBetterThanGuessing(subject[model], lineup.valueOf(lineup.guess(), m -> subject[m]));
    }

    private void countWin(double[] subject) {
        int[] explaining = rivals.stream()
                .mapToInt(m -> m)
                .filter(m -> isExplained(subject, m))
                .toArray();
        if (explaining.length == 0) {
            wins[lineup.guess()]++;
            return;
        }
        double[] shares = Ranking.winners(
                Arrays.stream(explaining).mapToDouble(m -> subject[m]).toArray());
        for (int i = 0; i < explaining.length; i++) {
            wins[explaining[i]] += shares[i];
        }
    }

    /** The subjects who count in a pair's test. Among those who guess, the model with fewer parameters would always win. */
    IntStream tested(int model, int rival) {
        return IntStream.range(0, values.length)
                .filter(s -> isExplained(values[s], model) || isExplained(values[s], rival));
    }

    /** For each of those subjects, how much lower these scores are under the model than under its rival. */
    double[] leads(int model, int rival, double[][] scores) {
        return tested(model, rival)
                .mapToDouble(s -> scores[s][rival] - scores[s][model])
                .toArray();
    }

    HeadToHead pair(int model, int rival) {
        return pairs[model][rival];
    }

    boolean beats(int one, int other) {
        return one != other && pair(one, other).outcome() == Outcome.BEATS;
    }

    boolean isBeaten(int model) {
        return rivals.stream().anyMatch(rival -> beats(rival, model));
    }

    /** Whether each of the two beats the other in some condition. */
    boolean isReversed(int model, int rival) {
        return reversed[model][rival];
    }

    /** The number of subjects for whom a model is best, ties shared; for guessing, the number whom no model explains. */
    double wins(int model) {
        return wins[model];
    }

    /** The rivals, beginning with the one that is best for most subjects. */
    List<Integer> byWins() {
        return rivals.stream().sorted(Comparator.comparingDouble(m -> -wins[m])).toList();
    }

    /** The models that none beats, in that order. */
    List<Integer> unbeaten() {
        return byWins().stream().filter(model -> !isBeaten(model)).toList();
    }

    /** The model that beats every rival, if it has any. */
    Optional<Integer> leader() {
        return rivals.stream()
                .filter(model -> rivals.size() > 1
                        && rivals.stream().allMatch(rival -> rival.equals(model) || beats(model, rival)))
                .findFirst();
    }
}
