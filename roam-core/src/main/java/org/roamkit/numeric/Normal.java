package org.roamkit.numeric;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;

/** The standard normal distribution, accurate far into both tails. */
public final class Normal {
    private static final double ROOT_HALF = Math.sqrt(0.5);
    private static final double PEAK = 1 / Math.sqrt(2 * Math.PI);

    private Normal() {}

    /** ln phi(z). */
    public static double logDensity(double z) {
        return Math.log(PEAK) - z * z / 2;
    }

    /** Phi(z). */
    public static double cdf(double z) {
        return Erfc.value(-z * ROOT_HALF) / 2;
    }

    /** ln Phi(z), to 1e-12 relative. */
    public static double logCdf(double z) {
        // erfcx(x) = exp(x^2) erfc(x) does not underflow where Phi does.
        return z > 0 ? Math.log1p(-cdf(-z)) : Math.log(Erfcx.value(-z * ROOT_HALF) / 2) - z * z / 2;
    }

    /** phi(z) / Phi(z): the slope of ln Phi. */
    public static double logCdfSlope(double z) {
        return z > 0 ? PEAK * Math.exp(-z * z / 2) / cdf(z) : 2 * PEAK / Erfcx.value(-z * ROOT_HALF);
    }
}
