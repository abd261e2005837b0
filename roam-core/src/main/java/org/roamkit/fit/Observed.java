package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Correlation;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.Unit;

/** The responses that a fit is to, and what can be said of them and of any predictions without knowing the model. */
final class Observed {
    private final List<Unit> units;

    /** For each unit, cells by categories. */
    private final List<double[][]> counts = new ArrayList<>();

    private final double logCoefficient;
    private final boolean areReversed;

    Observed(List<Unit> units) {
        this.units = units;
        double sum = 0;
        for (Unit unit : units) {
            counts.add(unit.cells().counts());
            // The coefficient of a single trial is 1.
            for (double[] row : unit.trials().isSequence() ? new double[0][] : counts.getLast()) {
                sum += LogGamma.value(Kernels.sum(row) + 1);
                for (double count : row) {
                    sum -= LogGamma.value(count + 1);
                }
            }
        }
        logCoefficient = sum;
        areReversed = units.stream().anyMatch(Observed::isBelowChance) && !areAllAlike();
    }

    /** Mixed into the seed, so that subjects do not share their luck in the search, whatever they are called. */
    int hash() {
        return Arrays.deepHashCode(units.stream().map(Unit::answeredCounts).toArray());
    }

    long trials() {
        return units.stream().mapToLong(unit -> unit.trials().total()).sum();
    }

    int stimuli() {
        return units.stream().mapToInt(unit -> unit.answered().length).sum();
    }

    double nll(List<double[][]> logP) {
        double nll = 0;
        for (int u = 0; u < counts.size(); u++) {
            for (int i = 0; i < counts.get(u).length; i++) {
                double[] row = counts.get(u)[i];
                for (int k = 0; k < row.length; k++) {
                    nll -= row[k] > 0 ? row[k] * logP.get(u)[i][k] : 0;
                }
            }
        }
        return nll - logCoefficient;
    }

    /** The nll where every cell's observed proportions are predicted exactly. */
    double saturatedNll() {
        return counts.stream()
                        .flatMap(Arrays::stream)
                        .mapToDouble(Categorical::leastLoss)
                        .sum()
                - logCoefficient;
    }

    /** The AIC of picking each category at a fixed rate. */
    double guessingAic() {
        return counts.stream()
                        .map(Observed::byCategory)
                        .mapToDouble(totals -> 2 * Categorical.leastLoss(totals) + 2 * (totals.length - 1))
                        .sum()
                - 2 * logCoefficient;
    }

    private static double[] byCategory(double[][] rows) {
        double[] totals = new double[rows.length == 0 ? 0 : rows[0].length];
        Arrays.setAll(
                totals, k -> Arrays.stream(rows).mapToDouble(row -> row[k]).sum());
        return totals;
    }

    /** Of sequences: the trials of all units, in groups. */
    List<TrialGroup> groups(List<double[][]> logP) {
        return IntStream.range(0, units.size())
                .mapToObj(u -> TrialGroup.of(units.get(u), Categorical.probabilities(logP.get(u))))
                .flatMap(List::stream)
                .toList();
    }

    /** Over stimuli or, in sequences, over {@link TrialGroup groups of trials}. Where either side is constant, it is 0. */
    double varianceExplained(List<double[][]> logP) {
        var observed = DoubleStream.builder();
        var predicted = DoubleStream.builder();
        if (units.getFirst().trials().isSequence()) {
            for (TrialGroup group : groups(logP)) {
                int trials = group.trials();
                for (int k = 0; k < informative(group.observed()); k++) {
                    // Groups differ widely in size, so each counts once for every trial in it.
                    for (int trial = 0; trial < trials; trial++) {
                        observed.add(group.observed()[k] / trials);
                        predicted.add(group.expected()[k] / trials);
                    }
                }
            }
        } else {
            for (int u = 0; u < counts.size(); u++) {
                for (int i = 0; i < counts.get(u).length; i++) {
                    double[] row = counts.get(u)[i];
                    double total = Kernels.sum(row);
                    for (int k = 0; k < informative(row); k++) {
                        observed.add(row[k] / total);
                        predicted.add(Math.exp(logP.get(u)[i][k]));
                    }
                }
            }
        }
        double r = Correlation.pearson(
                observed.build().toArray(), predicted.build().toArray());
        return Double.isNaN(r) ? 0 : 100 * r * r;
    }

    /** With two categories the second's proportions only mirror the first's. */
    private static int informative(double[] byCategory) {
        return byCategory.length == 2 ? 1 : byCategory.length;
    }

    boolean areAllAlike() {
        return counts.stream().allMatch(rows -> Categorical.leastLoss(byCategory(rows)) == 0);
    }

    /** Whether, in any set, accuracy is more than two standard errors below chance. */
    boolean areReversed() {
        return areReversed;
    }

    private static boolean isBelowChance(Unit unit) {
        double chance = 1.0 / unit.set().categories().size();
        return unit.accuracy() < chance - 2 * Math.sqrt(chance * (1 - chance) / unit.marked());
    }
}
