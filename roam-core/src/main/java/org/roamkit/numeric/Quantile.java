package org.roamkit.numeric;

import java.util.Arrays;

/**
 * Quantiles that interpolate between order statistics, as R and NumPy do by default. Unlike a library's, they stay
 * infinite between two infinite values, as AICc can be.
 */
public final class Quantile {
    private Quantile() {}

    /** NaN values are passed over, and if there are no others the result is NaN. */
    public static double of(double[] values, double share) {
        return ofSorted(
                Arrays.stream(values)
                        .filter(value -> !Double.isNaN(value))
                        .sorted()
                        .toArray(),
                share);
    }

    public static double ofSorted(double[] sorted, double share) {
        if (sorted.length == 0) {
            return Double.NaN;
        }
        double position = share * (sorted.length - 1);
        double below = sorted[(int) Math.floor(position)];
        double above = sorted[(int) Math.ceil(position)];
        return below == above ? below : below + (position - Math.floor(position)) * (above - below);
    }

    public static double median(double[] values) {
        return of(values, 0.5);
    }
}
