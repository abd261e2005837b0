package org.roamkit.numeric;

import org.jspecify.annotations.Nullable;

/** The products of a few long columns with each other, which is where a Gauss-Newton step spends its time. */
public final class Gram {
    /** How many entries an array of columns must have to spare; they are read, and their products ignored. */
    public static final int PADDING = 3;

    /** With fewer columns, laying them out for vectors costs more than it saves. */
    private static final int FEW = 8;

    /** Vectors save about a nanosecond for so many of columns x columns x length. Threads share the tally, so it is told seldom. */
    private static final int PRODUCTS_PER_NANOSECOND = 20;

    private static final long WORTH_TELLING = 100_000;

    private long saved;
    private final double[] block = new double[9];
    private @Nullable VectorGram twin;

    /**
     * Adds sign times the product of columns a and b to {@code lower[place[a]][place[b]]}, for b up to a. Places must
     * increase.
     */
    public void add(double[][] columns, int count, int length, int[] place, int sign, double[][] lower) {
        saved += count >= FEW ? (long) count * count * length / PRODUCTS_PER_NANOSECOND : 0;
        if (saved > WORTH_TELLING) {
            Vectors.expect(saved);
            saved = 0;
        }
        if (Vectors.areOn() && count >= FEW) {
            twin = twin == null ? new VectorGram() : twin;
            twin.add(columns, count, length, place, sign, lower);
        } else {
            addPlainly(columns, count, length, place, sign, lower);
        }
    }

    void addPlainly(double[][] columns, int count, int length, int[] place, int sign, double[][] lower) {
        for (int a = 0; a < count; a += 3) {
            for (int b = 0; b <= a; b += 3) {
                multiplyBlock(columns, a, b, length);
                for (int row = a; row < Math.min(a + 3, count); row++) {
                    double[] sums = lower[place[row]];
                    for (int column = b; column < Math.min(b + 3, row + 1); column++) {
                        sums[place[column]] += sign * block[3 * (row - a) + column - b];
                    }
                }
            }
        }
    }

    /** Three columns by three: nine sums that stay in registers, for six loads. */
    private void multiplyBlock(double[][] columns, int a, int b, int length) {
        double[] a0 = columns[a];
        double[] a1 = columns[a + 1];
        double[] a2 = columns[a + 2];
        double[] b0 = columns[b];
        double[] b1 = columns[b + 1];
        double[] b2 = columns[b + 2];
        double s00 = 0, s01 = 0, s02 = 0, s10 = 0, s11 = 0, s12 = 0, s20 = 0, s21 = 0, s22 = 0;
        for (int i = 0; i < length; i++) {
            s00 += a0[i] * b0[i];
            s01 += a0[i] * b1[i];
            s02 += a0[i] * b2[i];
            s10 += a1[i] * b0[i];
            s11 += a1[i] * b1[i];
            s12 += a1[i] * b2[i];
            s20 += a2[i] * b0[i];
            s21 += a2[i] * b1[i];
            s22 += a2[i] * b2[i];
        }
        block[0] = s00;
        block[1] = s01;
        block[2] = s02;
        block[3] = s10;
        block[4] = s11;
        block[5] = s12;
        block[6] = s20;
        block[7] = s21;
        block[8] = s22;
    }
}
