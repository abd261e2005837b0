package org.roamkit.vision;

/**
 * The inner loops of HMAX. The JIT compiler vectorises a loop only if it is short, and reads every array of the type
 * that it stores at the index that it stores. That is why pixels are ints: they may then be read at an offset. Nothing is
 * summed along a row, so results do not depend on the width of a vector.
 */
final class Rows {
    /** The most rows that one loop can mix and still be vectorised. */
    static final int MIXED = 4;

    /** Distances from 0 to 1 are held as ints in these units: four can be added, and ints are quicker to compare. */
    static final float ONE = 1 << 28;

    /** Vanishes beside one grey level, and makes a black patch's 0 / 0 come out as 0. */
    private static final float TINY = 1e-30f;

    private Rows() {}

    /** A number of weights, rounded up for {@link #mix}. */
    static int padded(int weights) {
        return Math.ceilDiv(weights, MIXED) * MIXED;
    }

    /** Adds two weighted sums of the rows from this one on. */
    static void mix(float[][] rows, int from, Filter.Weights weights, float[] first, float[] second) {
        for (int k = 0; k < weights.first().length; k += MIXED) {
            mixFour(rows, from + k, weights, k, first, second);
        }
    }

    private static void mixFour(
            float[][] rows, int from, Filter.Weights weights, int k, float[] first, float[] second) {
        float[] row0 = rows[from];
        float[] row1 = rows[from + 1];
        float[] row2 = rows[from + 2];
        float[] row3 = rows[from + 3];
        float a0 = weights.first()[k];
        float a1 = weights.first()[k + 1];
        float a2 = weights.first()[k + 2];
        float a3 = weights.first()[k + 3];
        float b0 = weights.second()[k];
        float b1 = weights.second()[k + 1];
        float b2 = weights.second()[k + 2];
        float b3 = weights.second()[k + 3];
        for (int i = 0; i < first.length; i++) {
            float x0 = row0[i];
            float x1 = row1[i];
            float x2 = row2[i];
            float x3 = row3[i];
            first[i] = Math.fma(a3, x3, Math.fma(a2, x2, Math.fma(a1, x1, Math.fma(a0, x0, first[i]))));
            second[i] = Math.fma(b3, x3, Math.fma(b2, x2, Math.fma(b1, x1, Math.fma(b0, x0, second[i]))));
        }
    }

    static void pairSum(int[] pixels, int left, int right, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (float) (pixels[right + i] + pixels[left + i]);
        }
    }

    static void pairDifference(int[] pixels, int left, int right, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (float) (pixels[right + i] - pixels[left + i]);
        }
    }

    /** A multiple of each patch's sum, from its corners in a table of cumulative sums. */
    static void patchSum(int[] above, int[] below, int left, int right, float factor, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = factor * (float) (below[right + i] - below[left + i] - above[right + i] + above[left + i]);
        }
    }

    static void divideInto(float numerator, float[] row) {
        for (int i = 0; i < row.length; i++) {
            row[i] = numerator / (row[i] + TINY);
        }
    }

    /** Keeps the larger of what was there and a squared, scaled response. */
    static void keepStrongest(float[] response, float[] scale, float[] strongest) {
        for (int i = 0; i < strongest.length; i++) {
            strongest[i] = Math.max(strongest[i], response[i] * response[i] * scale[i]);
        }
    }

    /** As above, for the response (horizontal + vertical + sign * twist), whose square needs a further gain. */
    static void keepStrongest(
            float[] horizontal,
            float[] vertical,
            float[] twist,
            float sign,
            float[] scale,
            float gain,
            float[] strongest) {
        for (int i = 0; i < strongest.length; i++) {
            float response = horizontal[i] + vertical[i] + sign * twist[i];
            strongest[i] = Math.max(strongest[i], response * response * scale[i] * gain);
        }
    }

    static void keepLarger(float[] row, float[] largest) {
        for (int i = 0; i < largest.length; i++) {
            largest[i] = Math.max(largest[i], row[i]);
        }
    }

    /** From squared responses to squared distances from the target, which is a response of 1. */
    static void distances(float[] squared, int[] out) {
        for (int i = 0; i < out.length; i++) {
            float gap = (float) Math.sqrt(squared[i]) - 1;
            out[i] = (int) (gap * gap * ONE);
        }
    }

    static void add(int[] one, int[] other, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = one[i] + other[i];
        }
    }

    static void keepLeastSum(int[] one, int[] other, int[] least) {
        for (int i = 0; i < least.length; i++) {
            least[i] = Math.min(least[i], one[i] + other[i]);
        }
    }
}
