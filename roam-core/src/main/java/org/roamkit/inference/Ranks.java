package org.roamkit.inference;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Ranks that allow for rounding: values that are close enough tie, and share their mean rank. */
final class Ranks {
    private Ranks() {}

    /** From 1, for the least. A tie is every value less than the tolerance above the least one in it. */
    static double[] of(double[] values, double tolerance) {
        int[] order = IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> values[i]))
                .mapToInt(i -> i)
                .toArray();
        double[] ranks = new double[values.length];
        int from = 0;
        while (from < order.length) {
            int to = from + 1;
            while (to < order.length && !(values[order[to]] - values[order[from]] >= tolerance)) {
                to++;
            }
            for (int at = from; at < to; at++) {
                ranks[order[at]] = (from + 1 + to) / 2.0;
            }
            from = to;
        }
        return ranks;
    }
}
