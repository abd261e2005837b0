package org.roamkit.study;

import java.io.Serializable;

/**
 * One subject's responses in the order in which they were given, as parallel arrays that are never modified.
 *
 * @param stimulus the position of each row's stimulus in its set
 * @param response the position of each row's response among the set's categories
 * @param count how many such trials each row stands for
 */
public record Trials(int[] stimulus, int[] response, int[] count) implements Serializable {
    /** The trials of a table of counts, stimuli by categories. */
    public static Trials ofCounts(int[][] counts) {
        int categories = counts.length == 0 ? 0 : counts[0].length;
        int rows = counts.length * categories;
        var trials = new Trials(new int[rows], new int[rows], new int[rows]);
        for (int row = 0; row < rows; row++) {
            trials.stimulus[row] = row / categories;
            trials.response[row] = row % categories;
            trials.count[row] = counts[row / categories][row % categories];
        }
        return trials;
    }

    public int rows() {
        return stimulus.length;
    }

    public long total() {
        long total = 0;
        for (int each : count) {
            total += each;
        }
        return total;
    }
}
