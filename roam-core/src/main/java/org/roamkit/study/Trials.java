package org.roamkit.study;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A subject's whole record on one set, as parallel arrays that are never modified. Choosing a phase, a block or a fold
 * changes only which rows are scored.
 *
 * @param stimulus the position of each row's stimulus in its set
 * @param response the position of each row's response among the set's categories, or {@link #NONE} for a miss
 * @param count how many such trials each row stands for
 * @param label the category that counts as correct on each row, or {@link #NONE}
 * @param feedback the rows on which the subject was told that label
 * @param scored the rows whose responses a model must explain
 */
public record Trials(
        int[] stimulus, int[] response, int[] count, int[] label, BitSet feedback, BitSet scored, Timeline timeline)
        implements Serializable {
    public static final int NONE = -1;

    /** The trials of a table of counts, stimuli by categories: all scored, with no feedback and no order. */
    public static Trials ofCounts(int[][] counts) {
        int categories = counts.length == 0 ? 0 : counts[0].length;
        int rows = counts.length * categories;
        var trials = new Trials(
                new int[rows],
                new int[rows],
                new int[rows],
                new int[rows],
                new BitSet(),
                new BitSet(),
                Timeline.ofCounts(rows));
        for (int row = 0; row < rows; row++) {
            trials.stimulus[row] = row / categories;
            trials.response[row] = row % categories;
            trials.count[row] = counts[row / categories][row % categories];
        }
        Arrays.fill(trials.label, NONE);
        trials.scored.set(0, rows);
        return trials;
    }

    /**
     * So many training trials, all scored and answered rightly. Each pass shows every exemplar as often as it is taught,
     * relative to the rarest, in a new random order.
     */
    public static Trials inRandomOrder(StimulusSet set, int rows, RandomGenerator random) {
        return inRandomOrder(set, rows, 0, random);
    }

    /** The same, and then so many shuffled passes through the transfer items, without feedback. */
    public static Trials inRandomOrder(StimulusSet set, int training, int transferPasses, RandomGenerator random) {
        List<int[]> order = new ArrayList<>();
        int length = Math.clamp(set.passLength(), 1, training);
        while (order.size() < training) {
            List<int[]> pass = Arrays.asList(set.showings(length, random));
            Collections.shuffle(pass, random);
            order.addAll(pass.subList(0, Math.min(length, training - order.size())));
        }
        List<int[]> transfer = new ArrayList<>(IntStream.range(0, set.size())
                .filter(i -> !set.stimuli().get(i).isTrained())
                .mapToObj(i -> new int[] {i, NONE})
                .toList());
        for (int pass = 0; pass < transferPasses; pass++) {
            Collections.shuffle(transfer, random);
            order.addAll(transfer);
        }
        int rows = order.size();
        var trials = new Trials(
                order.stream().mapToInt(showing -> showing[0]).toArray(),
                order.stream().mapToInt(showing -> Math.max(0, showing[1])).toArray(),
                new int[rows],
                order.stream().mapToInt(showing -> showing[1]).toArray(),
                new BitSet(),
                new BitSet(),
                new Timeline(
                        List.of(new Timeline.Person("", 0, rows)),
                        new int[0],
                        IntStream.rangeClosed(1, rows).toArray()));
        Arrays.fill(trials.count, 1);
        trials.feedback.set(0, training);
        trials.scored.set(0, rows);
        return trials;
    }

    /** Whether its responses are explained one by one in their order, as a learner needs, and not as counts. */
    public boolean isSequence() {
        return timeline.trial().length > 0;
    }

    public int rows() {
        return stimulus.length;
    }

    /** The rows that are scored and have a response, in order. */
    public int[] answeredRows() {
        int[] rows = new int[scored.cardinality()];
        int found = 0;
        // Every fit calls this many times. Scored rows come in runs, so it does not ask the BitSet about each.
        for (int row = scored.nextSetBit(0); row >= 0; row = scored.nextSetBit(row)) {
            for (int end = scored.nextClearBit(row); row < end; row++) {
                if (response[row] != NONE && count[row] > 0) {
                    rows[found++] = row;
                }
            }
        }
        return found == rows.length ? rows : Arrays.copyOf(rows, found);
    }

    private boolean isAnswered(int row) {
        return response[row] != NONE && count[row] > 0 && scored.get(row);
    }

    /** The number of scored responses. */
    public long total() {
        long total = 0;
        for (int row = 0; row < response.length; row++) {
            total += isAnswered(row) ? count[row] : 0;
        }
        return total;
    }

    /** The category that the subject was told on a row, or {@link #NONE}. */
    public int taught(int row) {
        return feedback.get(row) ? label[row] : NONE;
    }

    /** The same record, with other responses. */
    public Trials answering(int[] responses) {
        return new Trials(stimulus, responses, count, label, feedback, scored, timeline);
    }

    /** The same record, with these rows scored. */
    public Trials scoring(BitSet rows) {
        return new Trials(stimulus, response, count, label, feedback, rows, timeline);
    }

    /** The same record, with only those of its scored rows that pass this test still scored. */
    public Trials scoringOnly(IntPredicate rows) {
        var kept = new BitSet();
        scored.stream().filter(rows).forEach(kept::set);
        return scoring(kept);
    }
}
