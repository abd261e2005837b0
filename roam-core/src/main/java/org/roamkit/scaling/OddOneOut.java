package org.roamkit.scaling;

import java.util.List;

/** Trials on which one of three stimuli was picked as the least like the others, leaving a and b. */
public record OddOneOut(List<String> stimuli, int[] a, int[] b, int[] odd) implements Choices {
    public OddOneOut {
        stimuli = List.copyOf(stimuli);
    }

    @Override
    public String task() {
        return "odd-one-out";
    }

    @Override
    public long trials() {
        return odd.length;
    }

    /** The share of the trials that showed each pair in which one of the two was picked. A trial shows three pairs. */
    @Override
    public Dissimilarities dissimilarities() {
        return PairMeans.of(
                stimuli,
                3 * odd.length,
                pair -> (pair % 3 == 1 ? b : a)[pair / 3],
                pair -> (pair % 3 == 0 ? b : odd)[pair / 3],
                pair -> pair % 3 == 0 ? 0 : 1,
                1);
    }

    @Override
    public OddOneOut among(List<String> all) {
        int[] moved = Positions.of(stimuli, all);
        return new OddOneOut(all, Positions.map(a, moved), Positions.map(b, moved), Positions.map(odd, moved));
    }

    OddOneOut only(int[] trials) {
        return new OddOneOut(stimuli, Positions.map(trials, a), Positions.map(trials, b), Positions.map(trials, odd));
    }
}
