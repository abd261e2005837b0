package org.roamkit.numeric;

import java.util.Arrays;

/** Pearson's correlation. */
public final class Correlation {
    /** Between unrelated things, r from four points is as likely to be near 1 as near 0, and from fewer, likelier. */
    public static final int FEWEST_POINTS = 5;

    private Correlation() {}

    /** For a correlation that is shown as a finding: NaN from too few points to mean anything. */
    public static double ifEnoughPoints(double[] one, double[] other) {
        return one.length < FEWEST_POINTS ? Double.NaN : pearson(one, other);
    }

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
