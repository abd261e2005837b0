package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.scaling.Dissimilarities;
import org.roamkit.scaling.Ratings;
import org.roamkit.scaling.SimilarityStudy.JudgedSet;
import org.roamkit.table.Table;

/** One matrix as its rows arrive, in any order. Only a triangle is kept: the other is averaged into it. */
final class MatrixCells {
    /** Beyond this, sums of fourth powers would overflow. */
    private static final double LARGEST = 1e50;

    /** 1 minus a correlation can leave this much on the diagonal, of either sign. */
    private static final double ROUNDING = 1e-9;

    private static final double[] UNTOUCHED = {};

    private final List<String> ids;
    private final Optional<Ratings.Scale> scale;
    private final boolean holdsSimilarities;
    private final boolean keepsDirection;
    private final double[][] triangle;
    private final String[] origins;
    private final BitSet withRow = new BitSet();
    private final BitSet withValue = new BitSet();
    private final DoubleSummaryStatistics diagonal = new DoubleSummaryStatistics();
    private double sum;
    private long count;
    private double largest = Double.NEGATIVE_INFINITY;
    private long asymmetric;
    /** How many values stand above the file's diagonal, and how many pairs have two. */
    private long above;

    private long twice;
    private String firstDiagonal = "";

    /** Held back until the end, since in a matrix of correlations the fault is that they are similarities. */
    private @Nullable InputException firstNegative;

    /** The zeros off the diagonal, by row: held back too, since they may only fill the unused half. */
    private final Map<Integer, BitSet> zeros = new TreeMap<>();

    private @Nullable InputException firstZeroOffScale;

    MatrixCells(List<String> ids, SimilarityReader.Options options) {
        this.ids = ids;
        scale = options.scale();
        holdsSimilarities = options.similarities();
        keepsDirection = options.keepDirection();
        triangle = new double[ids.size()][];
        Arrays.fill(triangle, UNTOUCHED);
        origins = new String[ids.size()];
    }

    /** Takes the table's row as that of stimulus i. The columns are those of the stimuli, in order. */
    void readRow(int i, JudgementRows rows, int[] columns) {
        Table table = rows.table();
        if (withRow.get(i)) {
            throw table.error("stimulus " + quote(ids.get(i)) + " already has a row (" + origins[i] + "); remove one");
        }
        withRow.set(i);
        origins[i] = rows.origin();
        for (int j = 0; j < columns.length; j++) {
            // Printed tables put a dash on the diagonal.
            if (table.isMissing(columns[j]) || (i == j && table.text(columns[j]).matches("\\p{Pd}+"))) {
                continue;
            }
            double value = checked(table, columns[j], i == j);
            if (i == j) {
                firstDiagonal = firstDiagonal.isEmpty() ? origins[i] : firstDiagonal;
                diagonal.accept(value);
            } else if (value == 0) {
                zeros.computeIfAbsent(i, _ -> new BitSet()).set(j);
            } else {
                withValue.set(j);
                above += columns[j] > columns[i] ? 1 : 0;
                add(i, j, value);
            }
        }
    }

    private double checked(Table table, int column, boolean isDiagonal) {
        double value = table.number(column);
        if (Math.abs(value) > LARGEST) {
            throw error(table, column, "is too large; use a larger unit, or leave a missing value blank");
        }
        if (scale.isPresent() && !isDiagonal && !scale.get().holds(value)) {
            if (value != 0) {
                throw offScale(table, column);
            }
            firstZeroOffScale = firstZeroOffScale == null ? offScale(table, column) : firstZeroOffScale;
        }
        if (value < (isDiagonal ? -ROUNDING : 0) && firstNegative == null) {
            firstNegative = error(table, column, "is a negative dissimilarity; mend it, or leave it blank if missing");
        }
        return value;
    }

    private InputException offScale(Table table, int column) {
        return error(table, column, "is off the scale of " + scale.orElseThrow() + "; mend it, or ", Setting.SCALE);
    }

    private static InputException error(Table table, int column, Object... fault) {
        return table.error(
                quote(table.text(column)) + " in column "
                        + quote(table.columns().get(column)) + " ",
                Message.of(fault));
    }

    private void add(int one, int other, double value) {
        double[] row = row(Math.max(one, other));
        int j = Math.min(one, other);
        twice += Double.isNaN(row[j]) ? 0 : 1;
        asymmetric += Math.abs(row[j] - value) > ROUNDING * Math.abs(value) ? 1 : 0;
        row[j] = Double.isNaN(row[j]) ? value : (row[j] + value) / 2;
        largest = Math.max(largest, value);
        sum += value;
        count++;
    }

    /** Adds the zeros that are values, and says whether others only filled the unused half. */
    private boolean addZeros() {
        boolean isFilled = isHalfFilledWithZeros();
        zeros.forEach((i, row) -> row.stream()
                .filter(j -> !isFilled || isZero(j, i))
                .forEach(j -> {
                    if (firstZeroOffScale != null) {
                        throw isFilled
                                ? new InputException(
                                        origins[i] + ": 0 in column " + quote(ids.get(j)) + " is off the scale of "
                                                + scale.orElseThrow() + "; mend it, or leave it blank if missing")
                                : firstZeroOffScale;
                    }
                    withValue.set(j);
                    add(i, j, 0);
                }));
        return isFilled;
    }

    private boolean isZero(int i, int j) {
        BitSet row = zeros.get(i);
        return row != null && row.get(j);
    }

    /**
     * NumPy's triu, MATLAB's tril and R's xtabs give each pair once, and write 0 in its other cell. A sparse table of
     * confusions could look the same, so the values must keep to one triangle, or cover most pairs.
     */
    private boolean isHalfFilledWithZeros() {
        if (twice > 0) {
            return false;
        }
        long facingValues = zeros.entrySet().stream()
                .mapToLong(own -> own.getValue().stream()
                        .filter(j -> !Double.isNaN(row(Math.max(own.getKey(), j))[Math.min(own.getKey(), j)]))
                        .count())
                .sum();
        long pairs = withRow.cardinality() * (withRow.cardinality() - 1L) / 2;
        return 2 * facingValues > count && (above == 0 || above == count || 2 * count > pairs);
    }

    private double[] row(int i) {
        if (triangle[i].length < i) {
            triangle[i] = new double[i];
            Arrays.fill(triangle[i], Double.NaN);
        }
        return triangle[i];
    }

    /** With sets or subjects, the header may name stimuli that this matrix has nothing to say about. */
    JudgedSet toUnit(JudgementRows.Owner owner, JudgementRows rows, JudgementRows.Shared study, Notes notes) {
        boolean isHalfFilled = addZeros();
        for (int j = 0; j < ids.size(); j++) {
            if (!withRow.get(j)
                    && (withValue.get(j)
                            || !(rows.has(Role.SET)
                                    || rows.has(Role.SUBJECT)
                                    || !owner.group().isEmpty()))) {
                throw new InputException(origins[withRow.nextSetBit(0)] + ": stimulus " + quote(ids.get(j))
                        + " has a column and no row, so the matrix is not square; add the row or remove the column");
            }
        }
        int[] kept = withRow.stream().toArray();
        double[][] delta = new double[kept.length][];
        for (int i = 0; i < kept.length; i++) {
            double[] row = row(kept[i]);
            delta[i] = kept[i] == i
                    ? row
                    : Arrays.stream(kept, 0, i).mapToDouble(j -> row[j]).toArray();
        }
        boolean converted = toDissimilarities(delta);
        JudgedSet unit = study.unit(
                owner,
                Dissimilarities.of(Arrays.stream(kept).mapToObj(ids::get).toList(), delta),
                0,
                Arrays.stream(kept).mapToObj(i -> origins[i]).toList());
        if (isHalfFilled) {
            notes.add("Every pair of " + unit.name() + " has 0 in one of its two cells, so took the other.");
        }
        if (asymmetric > 0) {
            notes.add("Averaged the two triangles of " + unit.name() + ", which differ in "
                    + Prose.count(asymmetric, "pair") + ".");
        }
        if (converted) {
            notes.add("Took each dissimilarity of " + unit.name() + " to be its entry's distance from " + identical()
                    + ".");
        } else if (diagonal.getMax() > ROUNDING * largest) {
            notes.add("The diagonal of " + unit.name() + " is not all 0; scaling does not use it.");
        }
        return unit;
    }

    private double identical() {
        return scale.map(Ratings.Scale::identical).orElse(Math.max(largest, diagonal.getMax()));
    }

    /** Turns similarities into dissimilarities, if the user said that they are such. */
    private boolean toDissimilarities(double[][] cells) {
        if (scale.isEmpty() && !holdsSimilarities) {
            // Means, so that a confusion matrix with a few weak cells on its diagonal is caught too.
            if (!keepsDirection && diagonal.getAverage() > 0 && diagonal.getAverage() >= sum / count) {
                throw new InputException(Message.of(
                        firstDiagonal + ": the diagonal has the largest entries, so the matrix holds"
                                + " similarities; add ",
                        Setting.SIMILARITIES,
                        ", or ",
                        Setting.SCALE.to("LOW", "HIGH"),
                        " if they are ratings"));
            }
            if (firstNegative != null) {
                throw firstNegative;
            }
            return false;
        }
        double identical = identical();
        for (double[] row : cells) {
            Arrays.setAll(row, j -> Math.abs(identical - row[j]));
        }
        return true;
    }
}
