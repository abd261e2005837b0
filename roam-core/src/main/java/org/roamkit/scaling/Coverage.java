package org.roamkit.scaling;

import java.util.Arrays;

/**
 * How well a design covers the pairs of different stimuli.
 *
 * @param possible how many pairs there are
 * @param shown how many of them were judged at all; the other figures say how often those were
 */
public record Coverage(long possible, long shown, int fewest, double median, int most) {
    static Coverage of(int stimuli, int[][] timesShown) {
        int[] times = Arrays.stream(timesShown).flatMapToInt(Arrays::stream).toArray();
        Arrays.sort(times);
        int shown = times.length;
        if (shown == 0) {
            return once(stimuli, 0);
        }
        double median = (times[(shown - 1) / 2] + times[shown / 2]) / 2.0;
        return new Coverage(pairsOf(stimuli), shown, times[0], median, times[shown - 1]);
    }

    static Coverage once(int stimuli, long shown) {
        int times = shown == 0 ? 0 : 1;
        return new Coverage(pairsOf(stimuli), shown, times, times, times);
    }

    private static long pairsOf(long stimuli) {
        return stimuli * (stimuli - 1) / 2;
    }
}
