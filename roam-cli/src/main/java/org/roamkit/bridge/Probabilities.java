package org.roamkit.bridge;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What a user's function returned for each member of a cohort: members by categories by trials, as R stores them. */
record Probabilities(DoubleBuffer numbers, int trials, int categories) {
    double of(int member, int trial, int category) {
        return numbers.get((member * categories + category) * trials + trial);
    }

    double[] of(int member, int trial) {
        return IntStream.range(0, categories)
                .mapToDouble(k -> of(member, trial, k))
                .toArray();
    }

    /** Of the first member. */
    double[] logOf(int trial) {
        return Arrays.stream(of(0, trial)).map(Math::log).toArray();
    }
}
