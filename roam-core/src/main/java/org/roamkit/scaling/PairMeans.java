package org.roamkit.scaling;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Averages the values that were given to each unordered pair of different stimuli. */
final class PairMeans {
    /**
     * Values are summed as whole numbers of this many decimal digits. Such sums are exact, so the order of the trials
     * cannot matter and equal means tie, as ordinal scaling needs; 90 million of them fit in a long.
     */
    private static final int DIGITS = 11;

    private PairMeans() {}

    static Dissimilarities of(
            List<String> stimuli,
            int items,
            IntUnaryOperator one,
            IntUnaryOperator other,
            IntToDoubleFunction value,
            double largest) {
        int size = stimuli.size();
        double perUnit = Math.pow(10, DIGITS - Math.ceil(Math.log10(largest)));
        int[][] byLater =
                Buckets.of(size, items, item -> Math.max(one.applyAsInt(item), other.applyAsInt(item)), item -> item);
        int[][] partners = new int[size][];
        int[][] times = new int[size][];
        double[][] means = new double[size][];
        long[] sums = new long[size];
        int[] counts = new int[size];
        for (int i = 0; i < size; i++) {
            for (int item : byLater[i]) {
                int earlier = Math.min(one.applyAsInt(item), other.applyAsInt(item));
                if (earlier < i) {
                    sums[earlier] += Math.round(value.applyAsDouble(item) * perUnit);
                    counts[earlier]++;
                }
            }
            partners[i] = IntStream.range(0, i).filter(j -> counts[j] > 0).toArray();
            times[i] = new int[partners[i].length];
            means[i] = new double[partners[i].length];
            for (int at = 0; at < partners[i].length; at++) {
                int j = partners[i][at];
                times[i][at] = counts[j];
                means[i][at] = sums[j] / (counts[j] * perUnit);
                sums[j] = 0;
                counts[j] = 0;
            }
        }
        return new Dissimilarities(stimuli, partners, means, Coverage.of(size, times));
    }
}
