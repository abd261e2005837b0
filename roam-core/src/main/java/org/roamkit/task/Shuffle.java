package org.roamkit.task;

import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Random orders. They are spelt out here because a stored session is resumed by drawing its order again, so a library's
 * change of method must not change them.
 */
final class Shuffle {
    private Shuffle() {}

    /** Fisher and Yates's shuffle, in place. */
    static int[] of(int[] items, RandomGenerator random) {
        for (int last = items.length - 1; last > 0; last--) {
            int drawn = random.nextInt(last + 1);
            int item = items[drawn];
            items[drawn] = items[last];
            items[last] = item;
        }
        return items;
    }

    /** Different numbers below a bound, in no promised order. */
    static int[] sample(int count, int bound, RandomGenerator random) {
        if (count >= bound) {
            return IntStream.range(0, bound).toArray();
        }
        // Knuth's selection sampling costs one draw a candidate; for a sparse sample, redrawing repeats costs less.
        if (count < bound / 8) {
            return IntStream.generate(() -> random.nextInt(bound))
                    .distinct()
                    .limit(count)
                    .toArray();
        }
        int[] chosen = new int[count];
        for (int candidate = 0, taken = 0; taken < count; candidate++) {
            if (random.nextInt(bound - candidate) < count - taken) {
                chosen[taken++] = candidate;
            }
        }
        return chosen;
    }
}
