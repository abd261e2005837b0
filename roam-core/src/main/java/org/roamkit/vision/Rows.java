package org.roamkit.vision;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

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

    /** In floats or ints. */
    static final int CACHE_LINE = 16;

    private static final int HEADER = 4;

    /** Vanishes beside one grey level, and makes a black patch's 0 / 0 come out as 0. */
    static final float TINY = 1e-30f;

    /** Where the processor has no fused multiply-add, as in some virtual machines, Math.fma is a thousand times slower. */
    static final boolean FUSED = hasFusedMultiplyAdd();

    private Rows() {}

    private static boolean hasFusedMultiplyAdd() {
        try {
            var machine = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return machine != null
                    && Boolean.parseBoolean(machine.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException notHotSpot) {
            return false;
        }
    }

    private static float mulAdd(float weight, float x, float sum) {
        return FUSED ? Math.fma(weight, x, sum) : weight * x + sum;
    }

    /**
     * A length that makes an array, with its header, fill whole cache lines. Such arrays, allocated together, are
     * all aligned alike, and a vector of any of them then lies within one line.
     */
    static int aligned(int length) {
        return Math.ceilDiv(length + HEADER, CACHE_LINE) * CACHE_LINE - HEADER;
    }

    /** A number of weights, rounded up for {@link #mix}. */
    static int padded(int weights) {
        return Math.ceilDiv(weights, MIXED) * MIXED;
    }

    /** Makes two weighted sums of the rows from this one on. */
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
        if (k == 0) {
            for (int i = 0; i < first.length; i++) {
                float x0 = row0[i];
                float x1 = row1[i];
                float x2 = row2[i];
                float x3 = row3[i];
                first[i] = mulAdd(a3, x3, mulAdd(a2, x2, mulAdd(a1, x1, a0 * x0)));
                second[i] = mulAdd(b3, x3, mulAdd(b2, x2, mulAdd(b1, x1, b0 * x0)));
            }
            return;
        }
        for (int i = 0; i < first.length; i++) {
            float x0 = row0[i];
            float x1 = row1[i];
            float x2 = row2[i];
            float x3 = row3[i];
            first[i] = mulAdd(a3, x3, mulAdd(a2, x2, mulAdd(a1, x1, mulAdd(a0, x0, first[i]))));
            second[i] = mulAdd(b3, x3, mulAdd(b2, x2, mulAdd(b1, x1, mulAdd(b0, x0, second[i]))));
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

    /** As above, but divides the sum into a number. */
    static void overPatchSum(int[] above, int[] below, int left, int right, float numerator, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = numerator
                    / (TINY + (float) (below[right + i] - below[left + i] - above[right + i] + above[left + i]));
        }
    }

    /** Keeps the larger of what was there and a centred, squared and scaled response. */
    static void keepStrongest(float[] raw, float[] centre, float[] scale, float[] strongest) {
        for (int i = 0; i < strongest.length; i++) {
            float response = raw[i] - centre[i];
            strongest[i] = Math.max(strongest[i], response * response * scale[i]);
        }
    }

    /** Turns the horizontal and vertical bars' raw responses into the obliques': their average, plus and minus the twist. */
    static void turnOblique(float[] horizontal, float[] vertical, float[] twist, float[] scale, float gain) {
        for (int i = 0; i < scale.length; i++) {
            float average = 0.5f * (horizontal[i] + vertical[i]);
            float turn = twist[i];
            horizontal[i] = average + turn;
            vertical[i] = average - turn;
            scale[i] *= gain;
        }
    }

    static void keepLarger(float[] row, float[] largest) {
        for (int i = 0; i < largest.length; i++) {
            largest[i] = Math.max(largest[i], row[i]);
        }
    }

    /** From squared responses to squared distances from the target, which is a response of 1. */
    static void distances(float[] squared, int[] out) {
        for (int i = 0; i < squared.length; i++) {
            float gap = (float) Math.sqrt(squared[i]) - 1;
            out[i] = (int) (gap * gap * ONE);
        }
    }

    static void add(int[] one, int[] other, int[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = one[i] + other[i];
        }
    }

    /** Keeps the least of what was there and four sums, each of a top half and its bottom half. */
    static void keepLeastSum(int[][][] tops, int t, int[][][] bottoms, int b, int[] least) {
        int[] top0 = tops[0][t];
        int[] top1 = tops[1][t];
        int[] top2 = tops[2][t];
        int[] top3 = tops[3][t];
        int[] bottom0 = bottoms[0][b];
        int[] bottom1 = bottoms[1][b];
        int[] bottom2 = bottoms[2][b];
        int[] bottom3 = bottoms[3][b];
        for (int i = 0; i < least.length; i++) {
            int upper = Math.min(top0[i] + bottom0[i], top1[i] + bottom1[i]);
            int lower = Math.min(top2[i] + bottom2[i], top3[i] + bottom3[i]);
            least[i] = Math.min(least[i], Math.min(upper, lower));
        }
    }
}
