package org.roamkit.scaling;

import java.util.List;

/**
 * Two-way choices, one element of each array a trial.
 *
 * @param choseB whether b, and not a, was judged nearer the anchor
 */
public record Triads(List<String> stimuli, int[] anchor, int[] a, int[] b, boolean[] choseB) implements Choices {
    public Triads {
        stimuli = List.copyOf(stimuli);
    }

    @Override
    public String task() {
        return "triads";
    }

    @Override
    public long trials() {
        return anchor.length;
    }

    /** The share of the trials that offered each pair in which it was not chosen. A trial offers the anchor's two. */
    @Override
    public Dissimilarities dissimilarities() {
        return PairMeans.of(
                stimuli,
                2 * anchor.length,
                offer -> anchor[offer / 2],
                offer -> offer % 2 == 0 ? chosen(offer / 2) : rejected(offer / 2),
                offer -> offer % 2,
                1);
    }

    @Override
    public Triads among(List<String> all) {
        int[] moved = Positions.of(stimuli, all);
        return new Triads(all, Positions.map(anchor, moved), Positions.map(a, moved), Positions.map(b, moved), choseB);
    }

    int chosen(int trial) {
        return choseB[trial] ? b[trial] : a[trial];
    }

    int rejected(int trial) {
        return choseB[trial] ? a[trial] : b[trial];
    }

    Triads only(int[] kept) {
        int count = kept.length;
        var some = new Triads(stimuli, new int[count], new int[count], new int[count], new boolean[count]);
        for (int trial = 0; trial < count; trial++) {
            some.anchor[trial] = anchor[kept[trial]];
            some.a[trial] = a[kept[trial]];
            some.b[trial] = b[kept[trial]];
            some.choseB[trial] = choseB[kept[trial]];
        }
        return some;
    }
}
