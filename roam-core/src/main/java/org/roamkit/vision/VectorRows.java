package org.roamkit.vision;

import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.MIN;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The inner loops of {@link Strips}: twins of {@link Rows}, which do the same operations in the same order. A strip is an
 * array of rows that are each one vector.
 *
 * <p>A vector in an array, or one that crosses a call which is not inlined, becomes an object and is fifty times slower.
 * That is why each row in hand has variables of its own.
 */
final class VectorRows {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    static final int LANES = FLOATS.length();

    /** The rows that are filtered down at once. Eight sums keep the processor's multipliers busy. */
    static final int BLOCK = 8;

    private VectorRows() {}

    /**
     * Filters four rows across with four profiles, a to d, each into a strip of its own. In odd profiles the pixels to the left
     * are subtracted. The weights for k stand together.
     */
    static void filterAcross(
            float[] pixels, int from, int stride, boolean isOdd, float[] weights, float[][] strips, int to) {
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector a0 = zero, a1 = zero, a2 = zero, a3 = zero;
        FloatVector b0 = zero, b1 = zero, b2 = zero, b3 = zero;
        FloatVector c0 = zero, c1 = zero, c2 = zero, c3 = zero;
        FloatVector d0 = zero, d1 = zero, d2 = zero, d3 = zero;
        int at0 = from, at1 = at0 + stride, at2 = at1 + stride, at3 = at2 + stride;
        for (int k = 0; k < weights.length / 4; k++) {
            FloatVector x0 = FloatVector.fromArray(FLOATS, pixels, at0 + k);
            FloatVector x1 = FloatVector.fromArray(FLOATS, pixels, at1 + k);
            FloatVector x2 = FloatVector.fromArray(FLOATS, pixels, at2 + k);
            FloatVector x3 = FloatVector.fromArray(FLOATS, pixels, at3 + k);
            FloatVector left0 = FloatVector.fromArray(FLOATS, pixels, at0 - k);
            FloatVector left1 = FloatVector.fromArray(FLOATS, pixels, at1 - k);
            FloatVector left2 = FloatVector.fromArray(FLOATS, pixels, at2 - k);
            FloatVector left3 = FloatVector.fromArray(FLOATS, pixels, at3 - k);
            if (isOdd) {
                x0 = x0.sub(left0);
                x1 = x1.sub(left1);
                x2 = x2.sub(left2);
                x3 = x3.sub(left3);
            } else {
                x0 = x0.add(left0);
                x1 = x1.add(left1);
                x2 = x2.add(left2);
                x3 = x3.add(left3);
            }
            FloatVector a = FloatVector.broadcast(FLOATS, weights[4 * k]);
            a0 = x0.fma(a, a0);
            a1 = x1.fma(a, a1);
            a2 = x2.fma(a, a2);
            a3 = x3.fma(a, a3);
            FloatVector b = FloatVector.broadcast(FLOATS, weights[4 * k + 1]);
            b0 = x0.fma(b, b0);
            b1 = x1.fma(b, b1);
            b2 = x2.fma(b, b2);
            b3 = x3.fma(b, b3);
            FloatVector c = FloatVector.broadcast(FLOATS, weights[4 * k + 2]);
            c0 = x0.fma(c, c0);
            c1 = x1.fma(c, c1);
            c2 = x2.fma(c, c2);
            c3 = x3.fma(c, c3);
            FloatVector d = FloatVector.broadcast(FLOATS, weights[4 * k + 3]);
            d0 = x0.fma(d, d0);
            d1 = x1.fma(d, d1);
            d2 = x2.fma(d, d2);
            d3 = x3.fma(d, d3);
        }
        a0.intoArray(strips[0], to);
        a1.intoArray(strips[0], to + LANES);
        a2.intoArray(strips[0], to + 2 * LANES);
        a3.intoArray(strips[0], to + 3 * LANES);
        b0.intoArray(strips[1], to);
        b1.intoArray(strips[1], to + LANES);
        b2.intoArray(strips[1], to + 2 * LANES);
        b3.intoArray(strips[1], to + 3 * LANES);
        c0.intoArray(strips[2], to);
        c1.intoArray(strips[2], to + LANES);
        c2.intoArray(strips[2], to + 2 * LANES);
        c3.intoArray(strips[2], to + 3 * LANES);
        d0.intoArray(strips[3], to);
        d1.intoArray(strips[3], to + LANES);
        d2.intoArray(strips[3], to + 2 * LANES);
        d3.intoArray(strips[3], to + 3 * LANES);
    }

    /** Filters a block of rows down. Each row is loaded once, and then handed up from one sum to the next. */
    static void filterDown(float[] strip, int from, float[] weights, int size, float[] out, int to) {
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero, s5 = zero, s6 = zero, s7 = zero;
        FloatVector x0 = FloatVector.fromArray(FLOATS, strip, from);
        FloatVector x1 = FloatVector.fromArray(FLOATS, strip, from + LANES);
        FloatVector x2 = FloatVector.fromArray(FLOATS, strip, from + 2 * LANES);
        FloatVector x3 = FloatVector.fromArray(FLOATS, strip, from + 3 * LANES);
        FloatVector x4 = FloatVector.fromArray(FLOATS, strip, from + 4 * LANES);
        FloatVector x5 = FloatVector.fromArray(FLOATS, strip, from + 5 * LANES);
        FloatVector x6 = FloatVector.fromArray(FLOATS, strip, from + 6 * LANES);
        for (int k = 0; k < size; k++) {
            FloatVector x7 = FloatVector.fromArray(FLOATS, strip, from + 7 * LANES + k * LANES);
            FloatVector weight = FloatVector.broadcast(FLOATS, weights[k]);
            s0 = x0.fma(weight, s0);
            s1 = x1.fma(weight, s1);
            s2 = x2.fma(weight, s2);
            s3 = x3.fma(weight, s3);
            s4 = x4.fma(weight, s4);
            s5 = x5.fma(weight, s5);
            s6 = x6.fma(weight, s6);
            s7 = x7.fma(weight, s7);
            x0 = x1;
            x1 = x2;
            x2 = x3;
            x3 = x4;
            x4 = x5;
            x5 = x6;
            x6 = x7;
        }
        s0.intoArray(out, to);
        s1.intoArray(out, to + LANES);
        s2.intoArray(out, to + 2 * LANES);
        s3.intoArray(out, to + 3 * LANES);
        s4.intoArray(out, to + 4 * LANES);
        s5.intoArray(out, to + 5 * LANES);
        s6.intoArray(out, to + 6 * LANES);
        s7.intoArray(out, to + 7 * LANES);
    }

    /**
     * Centres, squares and scales a block of one filter's raw responses, and keeps the strongest of each orientation.
     *
     * @param raw horizontal, vertical and twist by the rows of a block
     * @param pixel the block's first, in the tables of sums
     */
    static void keepStrongest(
            Filter filter, float[] raw, int[] sums, int[] squareSums, int pixel, int stride, int[][] out, int to) {
        boolean hasObliques = out.length == 4;
        int[] flat = out[0], rising = out[1], upright = out[out.length / 2], falling = out[out.length - 1];
        int size = 2 * filter.radius + 1;
        int topLeft = pixel - (filter.radius + 1) * (stride + 1);
        float mean = filter.mean, gain = filter.uprightGain, turn = filter.obliqueGain / filter.uprightGain;
        for (int at = 0; at < BLOCK * LANES; at += LANES, topLeft += stride) {
            int bottomLeft = topLeft + size * stride;
            IntVector sum = IntVector.fromArray(INTS, sums, bottomLeft + size)
                    .sub(IntVector.fromArray(INTS, sums, bottomLeft))
                    .sub(IntVector.fromArray(INTS, sums, topLeft + size))
                    .add(IntVector.fromArray(INTS, sums, topLeft));
            IntVector squares = IntVector.fromArray(INTS, squareSums, bottomLeft + size)
                    .sub(IntVector.fromArray(INTS, squareSums, bottomLeft))
                    .sub(IntVector.fromArray(INTS, squareSums, topLeft + size))
                    .add(IntVector.fromArray(INTS, squareSums, topLeft));
            FloatVector centre = ((FloatVector) sum.convert(I2F, 0)).mul(mean);
            FloatVector scale =
                    FloatVector.broadcast(FLOATS, gain).div(((FloatVector) squares.convert(I2F, 0)).add(Rows.TINY));
            FloatVector horizontal = FloatVector.fromArray(FLOATS, raw, at);
            FloatVector vertical = FloatVector.fromArray(FLOATS, raw, at + BLOCK * LANES);
            FloatVector r = horizontal.sub(centre);
            IntVector.fromArray(INTS, flat, to + at)
                    .max(r.mul(r).mul(scale).reinterpretAsInts())
                    .intoArray(flat, to + at);
            r = vertical.sub(centre);
            IntVector.fromArray(INTS, upright, to + at)
                    .max(r.mul(r).mul(scale).reinterpretAsInts())
                    .intoArray(upright, to + at);
            if (hasObliques) {
                FloatVector average = horizontal.add(vertical).mul(0.5f);
                FloatVector twist = FloatVector.fromArray(FLOATS, raw, at + 2 * BLOCK * LANES);
                FloatVector oblique = scale.mul(turn);
                r = average.add(twist).sub(centre);
                IntVector.fromArray(INTS, rising, to + at)
                        .max(r.mul(r).mul(oblique).reinterpretAsInts())
                        .intoArray(rising, to + at);
                r = average.sub(twist).sub(centre);
                IntVector.fromArray(INTS, falling, to + at)
                        .max(r.mul(r).mul(oblique).reinterpretAsInts())
                        .intoArray(falling, to + at);
            }
        }
    }

    /** The largest response in each window down a strip. A window has so many rows, and the next begins a step lower. */
    static void poolDown(int[] strip, int height, int step, int pool, int[] out, int to, int stride) {
        for (int top = 0, at = to; top < height; top += step, at += stride) {
            IntVector largest = IntVector.zero(INTS);
            for (int y = top; y < Math.min(height, top + pool); y++) {
                largest = largest.max(IntVector.fromArray(INTS, strip, y * LANES));
            }
            largest.intoArray(out, at);
        }
    }

    /** The least in a stretch of a row. Among ints the order of comparing cannot matter. */
    static int least(int[] row, int from, int end) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int at = from; at < end; at += LANES) {
            least = least.lanewise(MIN, IntVector.fromArray(INTS, row, at), INTS.indexInRange(at, end));
        }
        return least.reduceLanes(MIN);
    }

    /** The largest response in a window at each column of a row. */
    static void poolAcross(int[] row, int from, int width, int pool, float[] out) {
        for (int x = 0; x < width; x += LANES) {
            IntVector largest = IntVector.zero(INTS);
            for (int k = 0; k < pool; k++) {
                largest = largest.max(IntVector.fromArray(INTS, row, from + x + k));
            }
            largest.reinterpretAsFloats().intoArray(out, x);
        }
    }

    /** Makes a strip of the sums of each distance and the one two to its right. */
    static void pairUp(int[] left, int[] right, int from, int rows, int stride, int[] strip) {
        for (int row = 0, at = from; row < rows; row++, at += stride) {
            IntVector.fromArray(INTS, left, at)
                    .add(IntVector.fromArray(INTS, right, at + 2))
                    .intoArray(strip, row * LANES);
        }
    }

    /** For two top halves, a and b, and four bottom halves two rows below them, the least sums over some rows. */
    static void leastSums(int[][] halves, int top, int bottom, int rows, int[][] leastByType, int to) {
        int[] topsA = halves[top], topsB = halves[top + 1];
        int[] bottoms0 = halves[bottom], bottoms1 = halves[bottom + 1];
        int[] bottoms2 = halves[bottom + 2], bottoms3 = halves[bottom + 3];
        IntVector most = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        IntVector a0 = most, a1 = most, a2 = most, a3 = most, b0 = most, b1 = most, b2 = most, b3 = most;
        for (int at = 0; at < rows * LANES; at += LANES) {
            IntVector a = IntVector.fromArray(INTS, topsA, at);
            IntVector b = IntVector.fromArray(INTS, topsB, at);
            IntVector x0 = IntVector.fromArray(INTS, bottoms0, at + 2 * LANES);
            a0 = a0.min(a.add(x0));
            b0 = b0.min(b.add(x0));
            IntVector x1 = IntVector.fromArray(INTS, bottoms1, at + 2 * LANES);
            a1 = a1.min(a.add(x1));
            b1 = b1.min(b.add(x1));
            IntVector x2 = IntVector.fromArray(INTS, bottoms2, at + 2 * LANES);
            a2 = a2.min(a.add(x2));
            b2 = b2.min(b.add(x2));
            IntVector x3 = IntVector.fromArray(INTS, bottoms3, at + 2 * LANES);
            a3 = a3.min(a.add(x3));
            b3 = b3.min(b.add(x3));
        }
        int pairs = halves.length;
        int type = top + bottom * pairs;
        a0.intoArray(leastByType[type], to);
        b0.intoArray(leastByType[type + 1], to);
        a1.intoArray(leastByType[type + pairs], to);
        b1.intoArray(leastByType[type + pairs + 1], to);
        a2.intoArray(leastByType[type + 2 * pairs], to);
        b2.intoArray(leastByType[type + 2 * pairs + 1], to);
        a3.intoArray(leastByType[type + 3 * pairs], to);
        b3.intoArray(leastByType[type + 3 * pairs + 1], to);
    }
}
