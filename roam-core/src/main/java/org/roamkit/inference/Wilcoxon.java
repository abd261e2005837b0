package org.roamkit.inference;

import java.util.Arrays;
import org.roamkit.numeric.Normal;

/**
 * The two-sided signed-rank test. It is exact, ties included, for up to 50 differences that are not zero; beyond that
 * it is the normal approximation, corrected for ties and continuity.
 *
 * @param isPositive whether the signed ranks lean toward the positive differences
 */
public record Wilcoxon(double p, boolean isPositive) {
    /** A difference below this is the search's rounding, not the data's verdict. */
    public static final double NO_DIFFERENCE = 1e-3;

    private static final int MOST_EXACT = 50;
    private static final double TIE = 1e-9;

    public static Wilcoxon test(double[] differences) {
        double[] kept = Arrays.stream(differences)
                .filter(d -> Math.abs(d) >= NO_DIFFERENCE)
                .toArray();
        double[] ranks = Ranks.of(Arrays.stream(kept).map(Math::abs).toArray(), TIE);
        double positive = 0;
        for (int i = 0; i < kept.length; i++) {
            positive += kept[i] > 0 ? ranks[i] : 0;
        }
        double negative = Arrays.stream(ranks).sum() - positive;
        double smaller = Math.min(positive, negative);
        double tail = kept.length <= MOST_EXACT ? exactTail(ranks, smaller) : normalTail(ranks, smaller);
        return new Wilcoxon(Math.min(1, 2 * tail), positive > negative);
    }

    /** The chance that randomly signed ranks sum to at most this. Doubled, even shared ranks are whole numbers. */
    private static double exactTail(double[] ranks, double most) {
        double[] chance = new double[(int) (2 * most) + 1];
        chance[0] = 1;
        for (double rank : ranks) {
            int doubled = (int) (2 * rank);
            for (int sum = chance.length - 1; sum >= 0; sum--) {
                chance[sum] = (chance[sum] + (sum >= doubled ? chance[sum - doubled] : 0)) / 2;
            }
        }
        return Arrays.stream(chance).sum();
    }

    private static double normalTail(double[] ranks, double most) {
        double mean = Arrays.stream(ranks).sum() / 2;
        double variance = Arrays.stream(ranks).map(rank -> rank * rank).sum() / 4;
        return Normal.cdf((most + 0.5 - mean) / Math.sqrt(variance));
    }

    /** Holm's adjustment for testing all of these at once. NaN stands for no test, and stays. */
    static double[] holm(double[] p) {
        double[] sorted =
                Arrays.stream(p).filter(each -> !Double.isNaN(each)).sorted().toArray();
        return Arrays.stream(p)
                .map(own -> {
                    double adjusted = own;
                    for (int i = 0; i < sorted.length && sorted[i] <= own; i++) {
                        adjusted = Math.max(adjusted, Math.min(1, (sorted.length - i) * sorted[i]));
                    }
                    return adjusted;
                })
                .toArray();
    }
}
