package org.roamkit.study;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * One subject's record on one stimulus set: what a model is fitted to.
 *
 * @param group its values in the columns that split the study ({@link Study#groupColumns}), such as a block
 * @param set its exemplars are what the subject had been taught by the last scored trial
 */
public record Unit(String subject, List<String> group, StimulusSet set, Trials trials) implements Serializable {
    private static final Pattern POOLED = Pattern.compile("(?i)" + Space.POOLED + "([-_ ].*)?");

    /**
     * The scored responses as a model explains them: one cell for each answered stimulus or, in a sequence, each trial.
     *
     * @param stimulus each cell's position in the set
     * @param counts cells by categories
     */
    public record Cells(int[] stimulus, double[][] counts) {}

    public Unit {
        group = List.copyOf(group);
    }

    /** Whether these are sums over people, as their subjects' names say: pooled, or such as pooled-young. */
    public static boolean arePooled(List<Unit> units) {
        return !units.isEmpty()
                && units.stream().allMatch(unit -> POOLED.matcher(unit.subject).matches());
    }

    public Cells cells() {
        if (!trials.isSequence()) {
            return new Cells(answered(), answeredCounts());
        }
        int[] rows = trials.answeredRows();
        var cells = new Cells(
                new int[rows.length], new double[rows.length][set.categories().size()]);
        for (int cell = 0; cell < rows.length; cell++) {
            cells.stimulus[cell] = trials.stimulus()[rows[cell]];
            cells.counts[cell][trials.response()[rows[cell]]] = 1;
        }
        return cells;
    }

    /** Its set with all that the whole record teaches, and not only its past: a learner's training stimuli. */
    public StimulusSet curriculum() {
        double[][] times = new double[set.size()][];
        Arrays.setAll(
                times,
                i -> set.categories().stream()
                        .mapToDouble(set.stimuli().get(i)::shownAs)
                        .toArray());
        trials.feedback().stream().forEach(row -> {
            double[] own = times[trials.stimulus()[row]];
            own[trials.label()[row]] = Math.max(own[trials.label()[row]], 1);
        });
        return set.taught(times);
    }

    /** How often each response was given on the scored trials, stimuli by categories. */
    public double[][] counts() {
        double[][] counts = new double[set.size()][set.categories().size()];
        for (int row : trials.answeredRows()) {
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

    /** The positions in the set of the stimuli that have any scored response, in order. */
    public int[] answered() {
        var answered = new BitSet();
        for (int row : trials.answeredRows()) {
            answered.set(trials.stimulus()[row]);
        }
        return answered.stream().toArray();
    }

    /** The category that is correct on a row: its own label, or else its stimulus's only one; or {@link Trials#NONE}. */
    public int correct(int row) {
        if (trials.label()[row] != Trials.NONE) {
            return trials.label()[row];
        }
        List<String> own = set.stimuli().get(trials.stimulus()[row]).categories();
        return own.size() == 1 ? set.categories().indexOf(own.getFirst()) : Trials.NONE;
    }

    /** The number of scored responses on trials that have a {@link #correct} one. */
    public long marked() {
        return count(row -> correct(row) != Trials.NONE);
    }

    /** The share of those that were correct; NaN if there are none. */
    public double accuracy() {
        return (double) count(row -> correct(row) == trials.response()[row]) / marked();
    }

    private long count(IntPredicate rows) {
        return Arrays.stream(trials.answeredRows())
                .filter(rows)
                .mapToLong(row -> trials.count()[row])
                .sum();
    }

    /** The same responses to the same stimuli, at other coordinates. */
    public Unit in(StimulusSet moved) {
        return new Unit(subject, group, moved, trials);
    }

    public Unit with(Trials others) {
        return new Unit(subject, group, set, others);
    }
}
