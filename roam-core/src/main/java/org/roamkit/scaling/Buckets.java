package org.roamkit.scaling;

import java.util.function.IntUnaryOperator;

/** A counting sort of trials by stimulus. */
final class Buckets {
    private Buckets() {}

    /** For each bucket, the values of the items that fall in it. */
    static int[][] of(int buckets, int items, IntUnaryOperator bucketOf, IntUnaryOperator valueOf) {
        int[] sizes = new int[buckets];
        for (int item = 0; item < items; item++) {
            sizes[bucketOf.applyAsInt(item)]++;
        }
        int[][] values = new int[buckets][];
        for (int bucket = 0; bucket < buckets; bucket++) {
            values[bucket] = new int[sizes[bucket]];
        }
        for (int item = items - 1; item >= 0; item--) {
            int bucket = bucketOf.applyAsInt(item);
            values[bucket][--sizes[bucket]] = valueOf.applyAsInt(item);
        }
        return values;
    }
}
