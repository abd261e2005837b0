package org.roamkit.numeric;

import java.util.Arrays;

/** Pearson's correlation. */
public final class Correlation {
    private Correlation() {}

    /** NaN where either side does not vary beyond rounding. */
    public static double pearson(double[] one, double[] other) {
        double[] x = centred(one);
        double[] y = centred(other);
        double xx = Kernels.dot(x, x);
        double yy = Kernels.dot(y, y);
        if (xx <= 1e-28 * Kernels.dot(one, one) || yy <= 1e-28 * Kernels.dot(other, other)) {
            return Double.NaN;
        }
        return Math.clamp(Kernels.dot(x, y) / Math.sqrt(xx) / Math.sqrt(yy), -1, 1);
    }

    private static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values).map(value -> value - mean).toArray();
    }
}
