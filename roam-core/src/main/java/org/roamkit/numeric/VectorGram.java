package org.roamkit.numeric;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The twin of {@link Gram}'s plain loops. A lane holds the product of one pair of columns, and adds its terms in the
 * same order, so the bits are the same. For that the columns are first laid side by side.
 */
final class VectorGram {
    private static final VectorSpecies<Double> LANES = DoubleVector.SPECIES_PREFERRED;

    /** So many columns are multiplied at once with a vector's worth of others. */
    private static final int TOGETHER = 4;

    /** For each vector's worth of columns, their first entries, then their second ones, and so on. */
    private double[][] strips = new double[0][];

    private final double[] tile = new double[TOGETHER * LANES.length()];

    void add(double[][] columns, int count, int length, int[] place, int sign, double[][] lower) {
        int lanes = LANES.length();
        int needed = Math.ceilDiv(count, lanes);
        if (strips.length < needed || (needed > 0 && strips[0].length < length * lanes)) {
            strips = new double[needed][length * lanes];
        }
        for (int a = 0; a < count; a++) {
            interleave(columns[a], length, strips[a / lanes], a % lanes);
        }
        for (int a = 0; a < count; a += TOGETHER) {
            for (int b = 0; b < Math.min(a + TOGETHER, count); b += lanes) {
                multiplyTile(columns, a, strips[b / lanes], length);
                for (int row = a; row < Math.min(a + TOGETHER, count); row++) {
                    double[] sums = lower[place[row]];
                    for (int column = b; column < Math.min(b + lanes, row + 1); column++) {
                        sums[place[column]] += sign * tile[lanes * (row - a) + column - b];
                    }
                }
            }
        }
    }

    private static void interleave(double[] column, int length, double[] strip, int lane) {
        for (int i = 0; i < length; i++) {
            strip[i * LANES.length() + lane] = column[i];
        }
    }

    private void multiplyTile(double[][] columns, int a, double[] strip, int length) {
        double[] a0 = columns[a], a1 = columns[a + 1], a2 = columns[a + 2], a3 = columns[a + 3];
        DoubleVector s0 = DoubleVector.zero(LANES), s1 = s0, s2 = s0, s3 = s0;
        for (int i = 0; i < length; i++) {
            DoubleVector entries = DoubleVector.fromArray(LANES, strip, i * LANES.length());
            s0 = s0.add(entries.mul(a0[i]));
            s1 = s1.add(entries.mul(a1[i]));
            s2 = s2.add(entries.mul(a2[i]));
            s3 = s3.add(entries.mul(a3[i]));
        }
        s0.intoArray(tile, 0);
        s1.intoArray(tile, LANES.length());
        s2.intoArray(tile, 2 * LANES.length());
        s3.intoArray(tile, 3 * LANES.length());
    }
}
