package org.roamkit.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.roamkit.study.Trials;

/**
 * Trials as one observer meets them, in order. Nothing in it is ever modified.
 *
 * @param stimuli each trial's features
 * @param taught the category that each trial's feedback names, or {@link Trials#NONE}
 * @param wanted the trials whose ln P is asked for
 */
public record Sequence(double[][] stimuli, int[] taught, BitSet wanted) {
    /** One in which every trial's ln P is asked for. */
    public static Sequence of(double[][] stimuli, int[] taught) {
        var all = new BitSet();
        all.set(0, taught.length);
        return new Sequence(stimuli, taught, all);
    }

    /** Some of a record's rows, given the features of its set's stimuli. */
    public static Sequence of(double[][] points, Trials trials, int from, int to) {
        return of(
                IntStream.range(from, to)
                        .mapToObj(row -> points[trials.stimulus()[row]])
                        .toArray(double[][]::new),
                IntStream.range(from, to).map(trials::taught).toArray());
    }

    public static Sequence withoutFeedback(double[][] stimuli) {
        int[] none = new int[stimuli.length];
        Arrays.fill(none, Trials.NONE);
        return of(stimuli, none);
    }

    public Sequence wanting(BitSet trials) {
        return new Sequence(stimuli, taught, trials);
    }

    public int length() {
        return taught.length;
    }
}
