package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.roamkit.numeric.Kernels;

/**
 * The inner loop of all scaling: a sum, over stimuli, of some function of the distances from that stimulus to its
 * partners, and the sum's gradient by the chain rule. Coordinates are one array, an axis at a time, so that the loops
 * over partners vectorise. An instance holds working memory and serves one descent.
 */
final class DistanceSum {
    /** One stimulus's part of the sum. Both arrays are by partner, and may be longer than needed. */
    @FunctionalInterface
    interface Term {
        /** Returns the value, and overwrites the slopes with its derivative by each distance. */
        double evaluate(int stimulus, double[] distances, double[] slopes);
    }

    @FunctionalInterface
    interface Reader {
        void accept(int stimulus, double[] distances);
    }

    /** Work enough to repay handing it to another thread. Blocks depend on the data alone, and so do the bits. */
    private static final long BLOCK_WORK = 100_000;

    private static final int MOST_BLOCKS = 64;

    /** Added to squared distances, so that coincident points pull each other with 0 and not with 0 / 0. */
    private static final double NEARLY_NOTHING = 1e-200;

    private final int[][] partners;
    private final double leastSquare;
    private final double[][] axes;
    private final List<Block> blocks = new ArrayList<>();

    /**
     * Prepares to evaluate sums.
     *
     * @param partners for each stimulus, in ascending order
     * @param blur see {@link Loss#in}
     * @param work roughly how many steps each stimulus's term takes
     */
    DistanceSum(int[][] partners, int dims, double blur, IntUnaryOperator work) {
        leastSquare = blur * blur + NEARLY_NOTHING;
        this.partners = partners;
        int size = partners.length;
        axes = new double[dims][size];
        long total = 0;
        for (int i = 0; i < size; i++) {
            total += work.applyAsInt(i);
        }
        long perBlock = Math.max(BLOCK_WORK, total / MOST_BLOCKS);
        long filled = 0;
        for (int i = 0, from = 0; i < size; i++) {
            filled += work.applyAsInt(i);
            if (filled >= perBlock || i == size - 1) {
                blocks.add(new Block(from, i + 1));
                from = i + 1;
                filled = 0;
            }
        }
    }

    double evaluate(double[] x, double[] gradient, Term term) {
        int size = partners.length;
        inBlocks(x, block -> block.evaluate(term));
        Arrays.fill(gradient, 0);
        double sum = 0;
        for (Block block : blocks) {
            sum += block.sum;
            for (int axis = 0; axis < axes.length; axis++) {
                for (int i = 0; i < size; i++) {
                    gradient[axis * size + i] += block.gradient[axis][i];
                }
            }
        }
        return sum;
    }

    /** Hands over each stimulus's distances to its partners, on any thread. */
    void measure(double[] x, Reader reader) {
        inBlocks(x, block -> {
            for (int i = block.from; i < block.to; i++) {
                block.measure(i);
                reader.accept(i, block.distances);
            }
        });
    }

    private void inBlocks(double[] x, Consumer<Block> action) {
        for (int axis = 0; axis < axes.length; axis++) {
            System.arraycopy(x, axis * partners.length, axes[axis], 0, partners.length);
        }
        if (blocks.size() == 1) {
            action.accept(blocks.getFirst());
        } else {
            blocks.parallelStream().forEach(action);
        }
    }

    /** A run of stimuli, and their share of the sum and its gradient. */
    private final class Block {
        private final int from;
        private final int to;
        private final double[][] gradient = new double[axes.length][partners.length];
        private final double[][] offsets = new double[axes.length][partners.length];
        private final double[] distances = new double[partners.length];
        private final double[] slopes = new double[partners.length];
        private double sum;

        Block(int from, int to) {
            this.from = from;
            this.to = to;
        }

        void evaluate(Term term) {
            sum = 0;
            for (double[] axis : gradient) {
                Arrays.fill(axis, 0);
            }
            for (int i = from; i < to; i++) {
                measure(i);
                sum += term.evaluate(i, distances, slopes);
                pull(i);
            }
        }

        private void measure(int i) {
            int count = partners[i].length;
            Arrays.fill(distances, 0, count, leastSquare);
            for (int axis = 0; axis < axes.length; axis++) {
                addOffsets(axes[axis], axes[axis][i], partners[i], offsets[axis], distances);
            }
            for (int at = 0; at < count; at++) {
                distances[at] = Math.sqrt(distances[at]);
            }
        }

        private void pull(int i) {
            int count = partners[i].length;
            for (int at = 0; at < count; at++) {
                slopes[at] /= distances[at];
            }
            for (int axis = 0; axis < axes.length; axis++) {
                addPulls(slopes, offsets[axis], partners[i], gradient[axis]);
                gradient[axis][i] -= Kernels.dot(slopes, offsets[axis], 0, count);
            }
        }
    }

    private static void addOffsets(double[] axis, double origin, int[] others, double[] offsets, double[] squares) {
        if (hasNoGaps(others)) {
            for (int at = 0; at < others.length; at++) {
                double offset = axis[at] - origin;
                offsets[at] = offset;
                squares[at] += offset * offset;
            }
        } else {
            for (int at = 0; at < others.length; at++) {
                double offset = axis[others[at]] - origin;
                offsets[at] = offset;
                squares[at] += offset * offset;
            }
        }
    }

    private static void addPulls(double[] strengths, double[] offsets, int[] others, double[] gradient) {
        if (hasNoGaps(others)) {
            for (int at = 0; at < others.length; at++) {
                gradient[at] += strengths[at] * offsets[at];
            }
        } else {
            for (int at = 0; at < others.length; at++) {
                gradient[others[at]] += strengths[at] * offsets[at];
            }
        }
    }

    /** Partners 0, 1, 2, ... need no looking up, which is what lets a loop vectorise. */
    private static boolean hasNoGaps(int[] others) {
        return others.length == 0 || others[others.length - 1] == others.length - 1;
    }
}
