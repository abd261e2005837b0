package org.roamkit.numeric;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * Whether Markov chains agree, and how many independent draws they are worth (Vehtari et al. 2021). Both go by ranks,
 * and so hold for heavy tails too. Both are NaN, which passes no threshold, if the chains have under four draws, a
 * NaN, or one value throughout.
 *
 * @param rhat rank-normalised split R-hat: the greater of that of the draws and that of their distances from the median
 * @param bulkEss the effective size of all chains together
 */
public record Convergence(double rhat, double bulkEss) {
    private static final int LAGS_ONE_BY_ONE = 512;
    private static final int DIGIT_BITS = 11;
    private static final int DIGITS = 1 << DIGIT_BITS;

    /** Both at once, for the price of one sort. The chains must be of one length. */
    public static Convergence of(double[][] chains) {
        int length = chains[0].length / 2;
        double[] draws = halves(chains, length);
        int[] order = order(draws);
        if (length < 2 || !(draws[order[0]] < draws[order[order.length - 1]])) {
            return new Convergence(Double.NaN, Double.NaN);
        }
        double[] scores = normalScores(draws.length);
        Spread bulk = Spread.of(normalised(draws, order, scores), length);

        double median = (draws[order[order.length / 2 - 1]] + draws[order[order.length / 2]]) / 2;
        double[] distances = new double[draws.length];
        for (int i = 0; i < draws.length; i++) {
            distances[i] = Math.abs(draws[i] - median);
        }
        double folded = Spread.of(normalised(distances, fromTheMiddle(distances, order), scores), length)
                .rhat();
        return new Convergence(folded > bulk.rhat() ? folded : bulk.rhat(), bulk.effectiveSize());
    }

    public static double rhat(double[][] chains) {
        return of(chains).rhat();
    }

    public static double bulkEss(double[][] chains) {
        return of(chains).bulkEss();
    }

    /** Each chain as two, so that one that drifts disagrees with itself. An odd chain loses its middle draw. */
    private static double[] halves(double[][] chains, int length) {
        double[] draws = new double[2 * chains.length * length];
        for (int c = 0; c < chains.length; c++) {
            if (chains[c].length != chains[0].length) {
                throw new IllegalArgumentException("the chains differ in length");
            }
            System.arraycopy(chains[c], 0, draws, 2 * c * length, length);
            System.arraycopy(chains[c], chains[c].length - length, draws, (2 * c + 1) * length, length);
        }
        return draws;
    }

    /** The indices from the least value up, with NaN last. A radix sort, since the JDK sorts indices only boxed. */
    private static int[] order(double[] values) {
        long[] keys = new long[values.length];
        int[] order = new int[values.length];
        for (int i = 0; i < keys.length; i++) {
            long bits = Double.doubleToLongBits(values[i]);
            keys[i] = bits ^ ((bits >> 63) | Long.MIN_VALUE);
            order[i] = i;
        }
        for (int shift = 0; shift < Long.SIZE; shift += DIGIT_BITS) {
            order = byDigit(order, keys, shift);
        }
        return order;
    }

    private static int[] byDigit(int[] order, long[] keys, int shift) {
        int[] starts = new int[DIGITS + 1];
        for (long key : keys) {
            starts[((int) (key >>> shift) & (DIGITS - 1)) + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        int[] sorted = new int[order.length];
        for (int index : order) {
            sorted[starts[(int) (keys[index] >>> shift) & (DIGITS - 1)]++] = index;
        }
        return sorted;
    }

    /** The order of the distances from the median, by merging the draws below it with those above. */
    private static int[] fromTheMiddle(double[] distances, int[] order) {
        int[] merged = new int[order.length];
        int below = order.length / 2 - 1;
        int above = below + 1;
        for (int i = 0; i < merged.length; i++) {
            boolean isBelowNearer =
                    above == order.length || (below >= 0 && distances[order[below]] <= distances[order[above]]);
            merged[i] = order[isBelowNearer ? below-- : above++];
        }
        return merged;
    }

    /** Each value as the normal score of its rank. Ties, which a rejected step makes, share their mean rank. */
    private static double[] normalised(double[] values, int[] order, double[] scores) {
        double[] normalised = new double[values.length];
        int from = 0;
        while (from < order.length) {
            int last = from;
            while (last + 1 < order.length && values[order[last + 1]] == values[order[from]]) {
                last++;
            }
            double score = (from + last) % 2 == 0
                    ? scores[(from + last) / 2]
                    : normalScore((from + last) / 2.0 + 1, order.length);
            for (; from <= last; from++) {
                normalised[order[from]] = score;
            }
        }
        return normalised;
    }

    /** Where so many draws of a standard normal are expected to lie, from the least up (Blom's scores). */
    public static double[] normalScores(int count) {
        double[] scores = new double[count];
        for (int i = 0; i < count / 2; i++) {
            scores[i] = normalScore(i + 1, count);
            scores[count - 1 - i] = -scores[i];
        }
        return scores;
    }

    private static double normalScore(double rank, int count) {
        return -Math.sqrt(2) * InverseErfc.value(2 * (rank - 0.375) / (count + 0.25));
    }

    /**
     * @param centred each chain, less its mean
     * @param within the mean of the chains' variances
     * @param overall the variance of the target, overestimated for as long as the chains' means differ
     */
    private record Spread(double[][] centred, double within, double overall) {
        static Spread of(double[] draws, int length) {
            double[][] centred = new double[draws.length / length][];
            double[] means = new double[centred.length];
            double within = 0;
            for (int c = 0; c < centred.length; c++) {
                centred[c] = Arrays.copyOfRange(draws, c * length, (c + 1) * length);
                means[c] = centre(centred[c]);
                within += Kernels.dot(centred[c], centred[c]) / (length - 1) / centred.length;
            }
            centre(means);
            double between = Kernels.dot(means, means) / (means.length - 1);
            return new Spread(centred, within, within * (length - 1) / length + between);
        }

        /** Takes the mean away, and returns it. */
        private static double centre(double[] values) {
            double sum = 0;
            for (double value : values) {
                sum += value;
            }
            double mean = sum / values.length;
            for (int i = 0; i < values.length; i++) {
                values[i] -= mean;
            }
            return mean;
        }

        double rhat() {
            return Math.sqrt(overall / within);
        }

        /**
         * Geyer's initial monotone sequence. Chains that mix need few lags. Stuck ones would take time with the square of
         * their length, so far out one pair of lags stands for several, which understates the size by up to 2%.
         */
        double effectiveSize() {
            int length = centred[0].length;
            double sum = 0;
            double least = Double.POSITIVE_INFINITY;
            double even = 1;
            double odd = correlation(1);
            int pairs = 1;
            for (int lag = 2; lag < length - 2 && even + odd > 0; lag += 2 * pairs) {
                least = Math.min(least, even + odd);
                sum += pairs * least;
                pairs = lag < LAGS_ONE_BY_ONE ? 1 : lag / 64;
                even = correlation(lag);
                odd = correlation(lag + 1);
            }
            double draws = (double) centred.length * length;
            double time = -1 + 2 * sum + (even + odd >= 0 ? even : Math.max(even, 0));
            return draws / Math.max(time, 1 / Math.log10(draws));
        }

        private double correlation(int lag) {
            double sum = 0;
            for (double[] chain : centred) {
                sum += laggedProduct(chain, lag);
            }
            return 1 - (within - sum / centred.length / centred[0].length) / overall;
        }

        /** Two running sums, since one would wait on each addition before the next. */
        private static double laggedProduct(double[] chain, int lag) {
            double a = 0;
            double b = 0;
            int i = lag;
            for (; i + 1 < chain.length; i += 2) {
                a += chain[i] * chain[i - lag];
                b += chain[i + 1] * chain[i + 1 - lag];
            }
            return a + b + (i < chain.length ? chain[i] * chain[i - lag] : 0);
        }
    }
}
