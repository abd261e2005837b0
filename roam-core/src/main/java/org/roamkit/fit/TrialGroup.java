package org.roamkit.fit;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.roamkit.study.Blocks;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Some trials of a sequence, with how often each category was chosen on them, and how often a model expects it to be.
 * One trial has no proportion to set against a prediction, and its deviance depends on the prediction alone. So the
 * trials are grouped, in two ways: by block and correct category, which gives the course of learning; and by stimulus,
 * which gives the pattern of errors and of transfer. Both at once would leave a trial or two in each group.
 */
public record TrialGroup(double[] observed, double[] expected) {
    /** A stimulus that was answered less often has no group of its own. */
    private static final int FEWEST_SHOWINGS = 4;

    /** The probabilities are the unit's {@link Unit#cells cells} by categories. */
    public static List<TrialGroup> of(Unit unit, double[][] probabilities) {
        Trials trials = unit.trials();
        int categories = unit.set().categories().size();
        int[] block = Blocks.of(List.of(unit)).ofRows(unit);
        int[] rows = trials.answeredRows();
        Map<Long, TrialGroup> byBlock = new TreeMap<>();
        Map<Long, TrialGroup> byStimulus = new TreeMap<>();
        for (int cell = 0; cell < rows.length; cell++) {
            int row = rows[cell];
            // Trials that have no correct category make one more group in their block.
            long place = (long) block[row] * (categories + 1) + unit.correct(row) - Trials.NONE;
            add(byBlock, place, trials.response()[row], probabilities[cell]);
            add(byStimulus, trials.stimulus()[row], trials.response()[row], probabilities[cell]);
        }
        byStimulus.values().removeIf(group -> group.trials() < FEWEST_SHOWINGS);
        return Stream.concat(byBlock.values().stream(), byStimulus.values().stream())
                .toList();
    }

    private static void add(Map<Long, TrialGroup> groups, long key, int response, double[] predicted) {
        TrialGroup group = groups.computeIfAbsent(
                key, _ -> new TrialGroup(new double[predicted.length], new double[predicted.length]));
        group.observed[response]++;
        for (int k = 0; k < predicted.length; k++) {
            group.expected[k] += predicted[k];
        }
    }

    public int trials() {
        double total = 0;
        for (double count : observed) {
            total += count;
        }
        return (int) total;
    }

    /** 2 sum O ln(O / E). */
    double deviance() {
        double sum = 0;
        for (int k = 0; k < observed.length; k++) {
            sum += observed[k] > 0 ? observed[k] * Math.log(observed[k] / expected[k]) : 0;
        }
        return 2 * sum;
    }
}
