package org.roamkit.scaling;

import java.util.Arrays;
import org.hipparchus.stat.inference.TTest;

/**
 * The paired t-test of subjects' rsd from pairs against their rsd from triads.
 *
 * @param t negative where pairs come nearer to the target; NaN, like p, for a single subject
 * @param p two-sided
 */
public record RsdComparison(int subjects, double meanPairs, double meanTriads, double t, double p) {
    public static RsdComparison of(double[] pairs, double[] triads) {
        double t = pairs.length < 2 ? Double.NaN : new TTest().pairedT(pairs, triads);
        return new RsdComparison(
                pairs.length,
                Arrays.stream(pairs).average().orElseThrow(),
                Arrays.stream(triads).average().orElseThrow(),
                Double.isFinite(t) ? t : Double.NaN,
                Double.isFinite(t) ? new TTest().pairedTTest(pairs, triads) : Double.NaN);
    }

    public int degreesOfFreedom() {
        return subjects - 1;
    }
}
