package org.roamkit.numeric;

import java.util.Arrays;

/**
 * Loops over whole arrays, each short and plain enough for the compiler to vectorise. Their results are the same bits
 * at any vector width, and before and after compilation.
 */
public final class Kernels {
    /** Arguments are clamped to this, which changes no sum and keeps products clear of the slow subnormal numbers. */
    static final double EXP_REACH = 300;

    private static final double LOG2_E = 1.4426950408889634;

    /** ln 2 in two parts, the first so short that its product with an exponent is exact. */
    private static final double LN2_HIGH = 0x1.62e42feep-1;

    private static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the lowest bits. */
    private static final double ROUNDER = 0x1.8p52 + 1023;

    private static final double LN2 = 0.6931471805599453;
    private static final long ONE_BITS = 0x3ff0000000000000L;
    private static final long ROOT_HALF_BITS = 0x3fe6a09e667f3bcdL;

    /** The bits of 2^52, below which a whole number can be written as it is. */
    private static final long WHOLE_BITS = 0x4330000000000000L;

    /** Keeps a derivative finite at a distance of zero. */
    static final double TINY = 1e-60;

    private Kernels() {}

    /** sum += factor * values. */
    public static void addScaled(double[] sum, double factor, double[] values) {
        for (int i = 0; i < values.length; i++) {
            sum[i] += factor * values[i];
        }
    }

    /** result = the sum of each factor times its own one of these arrays, from the first given on. */
    public static void combine(double[] result, double[] factors, double[][] arrays, int first) {
        Arrays.fill(result, 0);
        int j = 0;
        for (; j + 4 <= factors.length; j += 4) {
            addFourScaled(result, factors, j, arrays, first + j);
        }
        for (; j < factors.length; j++) {
            addScaled(result, factors[j], arrays[first + j]);
        }
    }

    /** With short arrays, starting a loop costs as much as running it. */
    private static void addFourScaled(double[] sum, double[] factors, int j, double[][] arrays, int at) {
        double f0 = factors[j], f1 = factors[j + 1], f2 = factors[j + 2], f3 = factors[j + 3];
        double[] x0 = arrays[at], x1 = arrays[at + 1], x2 = arrays[at + 2], x3 = arrays[at + 3];
        for (int i = 0; i < sum.length; i++) {
            sum[i] += f0 * x0[i] + f1 * x1[i] + f2 * x2[i] + f3 * x3[i];
        }
    }

    /** sum += one * other. */
    public static void addProduct(double[] sum, double[] one, double[] other) {
        for (int i = 0; i < one.length; i++) {
            sum[i] += one[i] * other[i];
        }
    }

    /** result = factor * values. */
    public static void scale(double[] result, double factor, double[] values) {
        for (int i = 0; i < values.length; i++) {
            result[i] = factor * values[i];
        }
    }

    /** result = one * other. */
    public static void multiply(double[] result, double[] one, double[] other) {
        for (int i = 0; i < one.length; i++) {
            result[i] = one[i] * other[i];
        }
    }

    /** result = one / other. */
    public static void divide(double[] result, double[] one, double[] other) {
        for (int i = 0; i < one.length; i++) {
            result[i] = one[i] / other[i];
        }
    }

    /** least = min(least, values). */
    public static void keepLeast(double[] least, double[] values) {
        for (int i = 0; i < values.length; i++) {
            least[i] = Math.min(least[i], values[i]);
        }
    }

    public static void clear(double[][] rows) {
        for (double[] row : rows) {
            Arrays.fill(row, 0);
        }
    }

    /** The mean row. It is summed about the first, so that identical rows are exactly their mean. */
    public static double[] mean(double[][] rows) {
        double[] equal = new double[rows.length];
        Arrays.fill(equal, 1);
        return mean(rows, equal);
    }

    /** The same, with a weight for each row. */
    public static double[] mean(double[][] rows, double[] weights) {
        double[] first = rows[0];
        double[] mean = new double[first.length];
        for (int m = 0; m < rows.length; m++) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += weights[m] * (rows[m][i] - first[i]);
            }
        }
        double total = Arrays.stream(weights).sum();
        Arrays.setAll(mean, i -> first[i] + mean[i] / total);
        return mean;
    }

    public static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    public static double dot(double[] one, double[] other) {
        return dot(one, other, 0, one.length);
    }

    /** Four running sums, since one would wait on each addition before the next. */
    public static double dot(double[] one, double[] other, int from, int to) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int i = from;
        for (; i + 3 < to; i += 4) {
            a += one[i] * other[i];
            b += one[i + 1] * other[i + 1];
            c += one[i + 2] * other[i + 2];
            d += one[i + 3] * other[i + 3];
        }
        for (; i < to; i++) {
            a += one[i] * other[i];
        }
        return (a + b) + (c + d);
    }

    /**
     * result = exp(factor * values), within two units in the last place, where {@link Math#exp} would not vectorise.
     * The result may be the values' own array.
     */
    public static void exp(double factor, double[] values, double[] result, double[] scratch) {
        for (int i = 0; i < values.length; i++) {
            result[i] = Math.max(-EXP_REACH, Math.min(EXP_REACH, factor * values[i]));
        }
        splitOffPowersOfTwo(result, scratch, values.length);
        expNearZero(result, values.length);
        for (int i = 0; i < values.length; i++) {
            result[i] *= Double.longBitsToDouble(Double.doubleToRawLongBits(scratch[i]) << 52);
        }
    }

    /**
     * The same in less time, to 13 digits for arguments within 30 of zero and to 9 beyond. It doubles the
     * argument ten times, where {@link #exp} sets an exponent's bits, which the compiler does not vectorise.
     */
    public static void quickExp(double factor, double[] values, double[] result) {

        double small = factor / 1024;
        for (int i = 0; i < values.length; i++) {
            result[i] = Math.max(-EXP_REACH / 1024, Math.min(EXP_REACH / 1024, small * values[i]));
        }
        expm1NearZero(result, values.length);
        doubleArgumentTenTimes(result, values.length);
    }

    /**
     * With d the root of each square, adds count * exp(-d) to the sum, and puts that over d in the square's place. It is
     * quickest where the length is a multiple of 8.
     */
    public static void addSimilarities(double count, double[] squares, double[] sum, double[] scratch) {
        if (Vectors.areOn() && VectorKernels.fill(squares)) {
            VectorKernels.addSimilarities(count, squares, sum);
        } else {
            addSimilaritiesPlainly(count, squares, sum, scratch);
        }
    }

    static void addSimilaritiesPlainly(double count, double[] squares, double[] sum, double[] scratch) {
        for (int i = 0; i < squares.length; i++) {
            squares[i] = Math.sqrt(squares[i] + TINY);
        }
        quickExp(-1, squares, scratch);
        for (int i = 0; i < squares.length; i++) {
            double similarity = scratch[i] * count;
            sum[i] += similarity;
            squares[i] = similarity / squares[i];
        }
    }

    /** The (5, 5) Pade approximant of exp(x) - 1, to 1e-16 for |x| up to 0.3. */
    private static void expm1NearZero(double[] x, int size) {
        for (int i = 0; i < size; i++) {
            double square = x[i] * x[i];
            double odd = x[i] * (15120 + square * (420 + square));
            x[i] = 2 * odd / (30240 + square * (3360 + square * 30) - odd);
        }
    }

    /** From exp(x) - 1 to exp(1024 x). The 1 is added late, so that its rounding is doubled only five times. */
    private static void doubleArgumentTenTimes(double[] x, int size) {
        for (int i = 0; i < size; i++) {
            double e = x[i] * (2 + x[i]);
            e *= 2 + e;
            e *= 2 + e;
            e *= 2 + e;
            e = 1 + e * (2 + e);
            e *= e;
            e *= e;
            e *= e;
            e *= e;
            x[i] = e * e;
        }
    }

    /** result = ln values, within four units in the last place, for values from 1e-300 to 1e300. They may be one array. */
    public static void log(double[] values, double[] result, double[] scratch) {
        for (int i = 0; i < values.length; i++) {
            // The nearest power of two, plus the exponent's bias, in the lowest bits.
            scratch[i] = Double.longBitsToDouble(
                    (Double.doubleToRawLongBits(values[i]) + ONE_BITS - ROOT_HALF_BITS) >>> 52 | WHOLE_BITS);
        }
        for (int i = 0; i < values.length; i++) {
            result[i] = Double.longBitsToDouble(
                    Double.doubleToRawLongBits(values[i]) + ONE_BITS - (Double.doubleToRawLongBits(scratch[i]) << 52));
        }
        logNearOne(result, values.length);
        for (int i = 0; i < values.length; i++) {
            result[i] += (scratch[i] - (0x1p52 + 1023)) * LN2;
        }
    }

    /** ln x = 2 atanh s with s = (x - 1) / (x + 1), by its series, for x within a factor of root 2 of 1. */
    private static void logNearOne(double[] x, int size) {
        for (int i = 0; i < size; i++) {
            x[i] = (x[i] - 1) / (x[i] + 1);
        }
        for (int i = 0; i < size; i++) {
            double q = x[i] * x[i];
            double tail = 2.0 / 11 + q * (2.0 / 13 + q * (2.0 / 15 + q * (2.0 / 17 + q * (2.0 / 19))));
            x[i] *= 2 + q * (2.0 / 3 + q * (2.0 / 5 + q * (2.0 / 7 + q * (2.0 / 9 + q * tail))));
        }
    }

    private static void splitOffPowersOfTwo(double[] x, double[] power, int size) {
        for (int i = 0; i < size; i++) {
            power[i] = x[i] * LOG2_E + ROUNDER;
            double whole = power[i] - ROUNDER;
            x[i] = x[i] - whole * LN2_HIGH - whole * LN2_LOW;
        }
    }

    /** The (6, 6) Pade approximant: exp(x) = (even + odd) / (even - odd), to 1e-18 for |x| up to ln 2 / 2. */
    private static void expNearZero(double[] x, int size) {
        for (int i = 0; i < size; i++) {
            double square = x[i] * x[i];
            double even = 665280 + square * (75600 + square * (840 + square));
            double odd = x[i] * (332640 + square * (10080 + square * 42));
            x[i] = 1 + 2 * odd / (even - odd);
        }
    }
}
