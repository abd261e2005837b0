package org.roamkit.study;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * One subject's responses to one stimulus set: what a model is fitted to.
 *
 * @param group its values in the columns that split the study ({@link Study#groupColumns}), such as a block
 */
public record Unit(String subject, List<String> group, StimulusSet set, Trials trials) implements Serializable {
    public Unit {
        group = List.copyOf(group);
    }

    /** How often each response was given, stimuli by categories. */
    public double[][] counts() {
        double[][] counts = new double[set.size()][set.categories().size()];
        for (int row = 0; row < trials.rows(); row++) {
            counts[trials.stimulus()[row]][trials.response()[row]] += trials.count()[row];
        }
        return counts;
    }

    /** The rows of {@link #counts} for the stimuli that were {@link #answered}. */
    public double[][] answeredCounts() {
        double[][] counts = counts();
        return Arrays.stream(answered()).mapToObj(i -> counts[i]).toArray(double[][]::new);
    }

    /** The coordinates of the stimuli that were {@link #answered}. */
    public double[][] answeredPoints() {
        return Arrays.stream(answered())
                .mapToObj(i -> set.stimuli().get(i).features())
                .toArray(double[][]::new);
    }

    /** The positions in the set of the stimuli that have any response, in order. */
    public int[] answered() {
        var answered = new BitSet();
        for (int row = 0; row < trials.rows(); row++) {
            if (trials.count()[row] > 0) {
                answered.set(trials.stimulus()[row]);
            }
        }
        return answered.stream().toArray();
    }

    /** The same responses to the same stimuli, at other coordinates. */
    public Unit in(StimulusSet moved) {
        return new Unit(subject, group, moved, trials);
    }

    public Unit with(Trials others) {
        return new Unit(subject, group, set, others);
    }
}
