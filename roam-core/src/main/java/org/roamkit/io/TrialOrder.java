package org.roamkit.io;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roamkit.Prose;

/**
 * Finds the order in which a person's trials happened: that of session, block and trial, as numbers. Where those begin
 * again in a way that leaves the order open, as in each phase or file, the order of the rows settles it.
 */
final class TrialOrder {
    static final Comparator<Occasion> BY_BLOCK =
            Comparator.comparingDouble(Occasion::session).thenComparingDouble(Occasion::block);

    /** In a random order, half of the changes of stimulus go up the list and half go down. */
    private static final double FEW_TURNS = 0.11;

    private static final int ENOUGH_CHANGES = 12;

    private final SubjectRows rows;
    private final boolean hasSessions;
    private final boolean hasBlocks;
    private final boolean hasNumbers;

    private TrialOrder(SubjectRows rows) {
        this.rows = rows;
        boolean sessions = true;
        boolean blocks = true;
        boolean numbers = true;
        for (int row = 0; row < rows.size; row++) {
            sessions &= !Double.isNaN(rows.occasion[row].session());
            blocks &= !Double.isNaN(rows.occasion[row].block());
            numbers &= !Double.isNaN(rows.trial[row]);
        }
        hasSessions = sessions;
        hasBlocks = blocks;
        hasNumbers = numbers;
    }

    /** Sorts the rows, and notes on them if their true order cannot be known. Returns words for what gave the order. */
    static String impose(SubjectRows rows) {
        var order = new TrialOrder(rows);
        boolean runsThrough = order.runsThrough();
        boolean isNumbered = runsThrough || order.sort();
        rows.whyUnordered = rows.areCounts ? "these are counts of responses" : isNumbered ? "" : order.whyUnordered();
        return order.inWords(isNumbered, runsThrough);
    }

    /** The usual case, in one pass: the rows are in order already, and their trials are numbered right through. */
    private boolean runsThrough() {
        for (int row = 1; row < rows.size && hasNumbers; row++) {
            if (rows.trial[row - 1] >= rows.trial[row]
                    || (rows.isNewOccasion(row) && compareBlocks(row - 1, row) > 0)) {
                return false;
            }
        }
        return hasNumbers;
    }

    private String inWords(boolean isNumbered, boolean runsThrough) {
        List<String> columns = new ArrayList<>();
        if (hasSessions) {
            columns.add("session");
        }
        boolean trialsRunThrough = runsThrough
                || (isNumbered
                        && IntStream.range(1, rows.size)
                                .allMatch(row -> compareSessions(row - 1, row) < 0 || compareTrials(row - 1, row) < 0));
        if (hasBlocks
                && !trialsRunThrough
                && IntStream.range(1, rows.size).allMatch(row -> compareBlocks(row - 1, row) <= 0)) {
            columns.add("block");
        }
        if (isNumbered) {
            columns.add("trial");
        }
        String numbers = "their " + Prose.listAll(columns) + " numbers";
        return isNumbered ? numbers : columns.isEmpty() ? "the rows" : numbers + ", and then of the rows";
    }

    /** Returns whether the numbers gave every trial a place of its own. */
    private boolean sort() {
        if (hasNumbers) {
            // Trials that are numbered right through outrank blocks that begin again in each phase.
            IntBinaryOperator byTrial = then(this::compareSessions, this::compareTrials);
            int[] order = sorted(byTrial);
            if (areDistinct(order, byTrial) && blocksRise(order)) {
                apply(order);
                return true;
            }
            IntBinaryOperator byAll = then(this::compareBlocks, this::compareTrials);
            order = sorted(byAll);
            if (areDistinct(order, byAll) && !blocksBeginAgain(order)) {
                apply(order);
                return true;
            }
        }
        int[] order = sorted(this::compareBlocks);
        boolean beginAgain = blocksBeginAgain(order);
        apply(beginAgain ? sorted(this::compareSessions) : order);
        if (!hasBlocks || beginAgain) {
            putTestLast();
        }
        return false;
    }

    private int compareSessions(int one, int other) {
        return hasSessions ? Double.compare(rows.occasion[one].session(), rows.occasion[other].session()) : 0;
    }

    private int compareBlocks(int one, int other) {
        int sessions = compareSessions(one, other);
        return sessions == 0 && hasBlocks
                ? Double.compare(rows.occasion[one].block(), rows.occasion[other].block())
                : sessions;
    }

    private int compareTrials(int one, int other) {
        return Double.compare(rows.trial[one], rows.trial[other]);
    }

    private static IntBinaryOperator then(IntBinaryOperator first, IntBinaryOperator second) {
        return (one, other) -> {
            int order = first.applyAsInt(one, other);
            return order != 0 ? order : second.applyAsInt(one, other);
        };
    }

    private int[] sorted(IntBinaryOperator order) {
        return IntStream.range(1, rows.size).allMatch(row -> order.applyAsInt(row - 1, row) <= 0)
                ? rows.rows().toArray()
                : rows.rows()
                        .boxed()
                        .sorted(order::applyAsInt)
                        .mapToInt(row -> row)
                        .toArray();
    }

    private void apply(int[] order) {
        if (rows.rows().anyMatch(row -> order[row] != row)) {
            rows.reorder(order);
        }
    }

    private static boolean areDistinct(int[] order, IntBinaryOperator comparison) {
        return IntStream.range(1, order.length).noneMatch(i -> comparison.applyAsInt(order[i - 1], order[i]) == 0);
    }

    private boolean blocksRise(int[] order) {
        return IntStream.range(1, order.length)
                .noneMatch(i -> compareBlocks(order[i - 1], order[i]) > 0 && isSameStage(order[i - 1], order[i]));
    }

    /** Whether one block's number stands in two stages, and sorting by it would move rows between them. */
    private boolean blocksBeginAgain(int[] order) {
        return hasBlocks
                && IntStream.range(1, rows.size)
                        .anyMatch(row -> compareBlocks(row - 1, row) > 0 && !isSameStage(row - 1, row))
                && IntStream.range(1, rows.size)
                        .noneMatch(row -> compareBlocks(row - 1, row) > 0 && isSameStage(row - 1, row))
                && IntStream.range(1, order.length)
                        .anyMatch(i ->
                                compareBlocks(order[i - 1], order[i]) == 0 && !isSameStage(order[i - 1], order[i]));
    }

    private boolean isSameStage(int one, int other) {
        return rows.occasion[one].stage().equals(rows.occasion[other].stage());
    }

    /** By name, test.csv comes before train.csv; but a test that precedes all training is called a pretest. */
    private void putTestLast() {
        IntPredicate isTest = row -> rows.occasion[row].phase().equalsIgnoreCase(RowFilter.TEST);
        int tests = (int) rows.rows().takeWhile(isTest).count();
        if (tests > 0 && !hasSessions && rows.rows().skip(tests).noneMatch(isTest)) {
            apply(rows.rows().map(row -> (row + tests) % rows.size).toArray());
        }
    }

    private String whyUnordered() {
        if (hasNumbers) {
            return numbersRunOn() ? "" : "the numbers of the trials repeat, and the rows are not in their order";
        }
        return areSortedByStimulus()
                ? "the rows are sorted by stimulus, and not in the order in which they were shown"
                : "";
    }

    /** Whether the numbers of the trials fall only to begin again. */
    private boolean numbersRunOn() {
        long falls = IntStream.range(1, rows.size)
                .filter(row -> compareTrials(row - 1, row) > 0)
                .count();
        long rises = IntStream.range(1, rows.size)
                .filter(row -> compareTrials(row - 1, row) < 0)
                .count();
        return 2 * falls <= rises && 2 * rises >= rows.size - 1;
    }

    private boolean areSortedByStimulus() {
        int up = 0;
        int down = 0;
        int returns = 0;
        var met = new HashSet<Integer>();
        for (int row = 0; row < rows.size; row++) {
            int rank = rows.showing[row].rank;
            if (row == 0 || compareBlocks(row - 1, row) != 0) {
                met.clear();
                met.add(rank);
            } else if (rank != rows.showing[row - 1].rank) {
                up += rank > rows.showing[row - 1].rank ? 1 : 0;
                down += rank < rows.showing[row - 1].rank ? 1 : 0;
                // One return shows that the rows are not grouped.
                returns += returns == 0 && met.add(rank) ? 0 : 1;
            }
        }
        boolean areGrouped = returns == 0 && up + down > 0 && rows.size >= Math.max(ENOUGH_CHANGES, 3 * (up + down));
        return areGrouped || (up + down >= ENOUGH_CHANGES && Math.min(up, down) <= FEW_TURNS * (up + down));
    }
}
