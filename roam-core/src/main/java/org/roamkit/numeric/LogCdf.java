package org.roamkit.numeric;

/**
 * ln Phi and its slope for the inner loops of a search: ten times faster than {@link Normal}, and within 1e-10 of it.
 * Between knots an eighth apart it is the quintic that matches the value and two derivatives at both ends, so value and
 * slope agree with each other exactly.
 */
public final class LogCdf {
    /** Above this ln Phi is within 1e-18 of zero; below minus this, {@link Normal} takes over. */
    private static final double REACH = 9;

    private static final int KNOTS_PER_UNIT = 8;
    private static final int TERMS = 6;
    private static final double[] QUINTICS = quintics();

    private LogCdf() {}

    public static double value(double z) {
        if (!(Math.abs(z) < REACH)) {
            return z > 0 ? 0 : Normal.logCdf(z);
        }
        double position = (z + REACH) * KNOTS_PER_UNIT;
        int at = TERMS * (int) position;
        double u = position - (int) position;
        double[] c = QUINTICS;
        return c[at] + u * (c[at + 1] + u * (c[at + 2] + u * (c[at + 3] + u * (c[at + 4] + u * c[at + 5]))));
    }

    /** phi(z) / Phi(z). With h this slope, the curvature of -ln Phi is h (h + z). */
    public static double slope(double z) {
        if (!(Math.abs(z) < REACH)) {
            return z > 0 ? 0 : Normal.logCdfSlope(z);
        }
        double position = (z + REACH) * KNOTS_PER_UNIT;
        int at = TERMS * (int) position;
        double u = position - (int) position;
        double[] c = QUINTICS;
        return KNOTS_PER_UNIT
                * (c[at + 1] + u * (2 * c[at + 2] + u * (3 * c[at + 3] + u * (4 * c[at + 4] + u * 5 * c[at + 5]))));
    }

    private static double[] quintics() {
        // One piece more than the range needs, since z just under REACH rounds up to it.
        int pieces = (int) (2 * REACH * KNOTS_PER_UNIT) + 1;
        double[] c = new double[pieces * TERMS];
        for (int piece = 0; piece < pieces; piece++) {
            double[] left = taylor(piece);
            double[] right = taylor(piece + 1);
            double valueGap = right[0] - left[0] - left[1] - left[2];
            double slopeGap = right[1] - left[1] - 2 * left[2];
            double bendGap = right[2] - left[2];
            int at = piece * TERMS;
            System.arraycopy(left, 0, c, at, 3);
            c[at + 3] = 10 * valueGap - 4 * slopeGap + bendGap;
            c[at + 4] = -15 * valueGap + 7 * slopeGap - 2 * bendGap;
            c[at + 5] = 6 * valueGap - 3 * slopeGap + bendGap;
        }
        return c;
    }

    /** The first three Taylor coefficients at a knot, in units of the knot spacing. */
    private static double[] taylor(int knot) {
        double spacing = 1.0 / KNOTS_PER_UNIT;
        double z = knot * spacing - REACH;
        double slope = Normal.logCdfSlope(z);
        return new double[] {Normal.logCdf(z), slope * spacing, -slope * (slope + z) * spacing * spacing / 2};
    }
}
