package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.table.Table;

/** The numeric columns of a table of stimuli or of a space: which they are, and each row's values. */
final class Coordinates {
    static final int MOST_FEATURES = 8192;

    /** Names that R, pandas, experiment programs and people give to a column that only numbers the rows. */
    private static final Pattern COUNTER =
            Pattern.compile("(?i)|\\.\\.\\.\\d+|unnamed: \\d+|#|id|idx|no\\.?|nr\\.?|this(trial|rep)?n"
                    + "|(row|trial|index|item|stim|stimulus)[ ._]?(id|index|n|no\\.?|nr|num|number|#|names?)?");

    /** The features that some rows have, and those rows' values. */
    record Points(List<String> features, double[][] values) {}

    private static final class Column {
        final int position;
        final String name;
        int numbers;
        int texts;
        String firstText = "";
        long firstTextLine;

        Column(int position, String name) {
            this.position = position;
            this.name = name;
        }
    }

    private final Table table;
    private final boolean named;
    private final Map<String, List<String>> knownWords;
    private final List<Column> columns = new ArrayList<>();
    private final List<double[]> rows = new ArrayList<>();
    private final List<Long> lines = new ArrayList<>();
    /** By their places among the columns. */
    private final Map<Integer, Levels> nominal = new TreeMap<>();

    private final BitSet features = new BitSet();
    private Message mend = Message.of("name the features with ", Setting.FEATURES);

    /**
     * The named features or, if there are none, every numeric column that has no other role.
     *
     * @param knownWords those of the features that are already known to be nominal
     */
    Coordinates(Table table, List<String> names, Map<String, List<String>> knownWords, int... otherRoles) {
        this.table = table;
        this.knownWords = knownWords;
        named = !names.isEmpty();
        IntStream positions = named
                ? names.stream().mapToInt(table::require)
                : IntStream.range(0, table.columns().size())
                        .filter(column -> Arrays.stream(otherRoles).noneMatch(role -> role == column));
        positions
                .distinct()
                .forEach(at -> columns.add(new Column(at, table.columns().get(at))));
    }

    /** Takes in the table's current row, and returns its number. */
    int add() {
        double[] row = new double[columns.size()];
        int numbers = 0;
        for (int i = 0; i < row.length; i++) {
            Column column = columns.get(i);
            // Only a column that is asked for may be nominal, and its first value says whether it is.
            if (column.numbers + column.texts == 0
                    && (named || knownWords.containsKey(column.name))
                    && Levels.isWord(table, column.position)) {
                nominal.put(i, new Levels(column.name, knownWords.getOrDefault(column.name, List.of())));
            }
            Levels levels = nominal.isEmpty() || table.isMissing(column.position) ? null : nominal.get(i);
            if (levels != null) {
                row[i] = levels.code(table, column.position);
            } else {
                row[i] = !named && table.isDeclaredText(column.position)
                        ? Double.NaN
                        : table.numberOrNaN(column.position);
            }
            if (!Double.isNaN(row[i])) {
                column.numbers++;
                numbers++;
            } else if (!table.isMissing(column.position) && column.texts++ == 0) {
                column.firstText = table.text(column.position);
                column.firstTextLine = table.line();
            }
        }
        refusePastLimit(table, numbers);
        rows.add(row);
        lines.add(table.line());
        return rows.size() - 1;
    }

    static void refusePastLimit(Table table, int featureCount) {
        if (featureCount > MOST_FEATURES) {
            throw table.error(
                    Prose.count(featureCount, "feature") + " are more than the limit of 8,192; pick some with ",
                    Setting.FEATURES);
        }
    }

    /** Settles which columns are features, once every row is in. */
    void finish(Notes notes) {
        nominal.values().forEach(levels -> levels.explain(notes));
        List<String> textColumns = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (named || nominal.containsKey(i)) {
                accept(i);
            } else if (column.numbers > 0 && isCounter(i)) {
                notes.add(
                        "Column " + shown(column) + " numbers the rows, so it is not a feature",
                        Message.hint(Setting.FEATURES, " overrides that"),
                        ".");
            } else if (column.texts > column.numbers
                    && (table.isDeclaredText(column.position) || !looksNumeric(column.firstText))) {
                textColumns.add(column.name);
            } else if (column.numbers + column.texts > 0) {
                accept(i);
                if (countsRows(i)) {
                    notes.add(
                            "Column " + shown(column) + " is used as a feature, though it counts up like a row number;"
                                    + " if it is one, name the real features with ",
                            Setting.FEATURES,
                            ".");
                }
            }
        }
        if (!textColumns.isEmpty()) {
            notes.add("Not features, since they hold text: " + Prose.list(textColumns) + ".");
        }
    }

    /** The same for a space, which has no notes and no choice of features: where there is doubt, it is an error. */
    void finishSpace() {
        mend = Message.of("delete the column");
        finish(new Notes());
        for (int i : features.stream().toArray()) {
            if (features.cardinality() > 1
                    && countsRows(i)
                    && !columns.get(i).name.matches("(?i)\\D+\\d+|[xyz]")) {
                throw new InputException(table.file() + ": column " + shown(columns.get(i))
                        + " counts up like a row number; delete it or, if it is a dimension, call it d" + (i + 1));
            }
        }
    }

    /** Such as 12%, 3 cm or 1 200: a measurement, however many of its column's cells are written so. */
    private static boolean looksNumeric(String text) {
        return text.matches("[-+]?\\d[\\d.,' \\u00a0\\u202f]*(%|°| ?(deg|px|mm|cm|ms|Hz))?");
    }

    private void accept(int i) {
        Column column = columns.get(i);
        if (column.texts > 0) {
            throw table.error(
                    column.firstTextLine,
                    column.name + " " + quote(column.firstText) + " is not a finite number; mend it",
                    named ? "" : Message.of(" or, if this column is no feature, ", mend));
        }
        if (column.name.isEmpty()) {
            throw table.error(line(0), "column " + shown(column) + " holds numbers; give it a name, or ", mend);
        }
        table.find(column.name); // Refuses a name that two columns have.
        features.set(i);
    }

    /** R's read.csv calls the column of row names X. */
    private boolean isCounter(int i) {
        Column column = columns.get(i);
        return (isWhole(i) && COUNTER.matcher(column.name).matches())
                || (column.name.equals("X") && column.position <= 1 && countsRows(i));
    }

    private boolean isWhole(int i) {
        return rows.stream().allMatch(row -> Double.isNaN(row[i]) || row[i] == Math.rint(row[i]));
    }

    private boolean countsRows(int i) {
        if (!isWhole(i)) {
            return false;
        }
        double[] sorted = rows.stream().mapToDouble(row -> row[i]).sorted().toArray();
        return sorted.length > 2
                && (sorted[0] == 0 || sorted[0] == 1)
                && IntStream.range(0, sorted.length).allMatch(row -> sorted[row] == sorted[0] + row);
    }

    /** The points of some rows, such as one set's. A column that is blank in all of them is not one of their features. */
    Points of(Collection<Integer> some) {
        int[] present = features.stream()
                .filter(i -> some.stream().anyMatch(row -> !Double.isNaN(rows.get(row)[i])))
                .toArray();
        Map<Integer, Levels> own = new HashMap<>();
        for (int at = 0; at < present.length; at++) {
            if (nominal.containsKey(present[at])) {
                own.put(at, nominal.get(present[at]));
            }
        }
        return new Points(
                Levels.names(
                        Arrays.stream(present)
                                .mapToObj(i -> columns.get(i).name)
                                .toList(),
                        own),
                some.stream().map(row -> Levels.point(point(row, present), own)).toArray(double[][]::new));
    }

    private double[] point(int row, int[] present) {
        double[] point = new double[present.length];
        for (int i = 0; i < point.length; i++) {
            point[i] = rows.get(row)[present[i]];
            if (Double.isNaN(point[i])) {
                throw table.error(
                        lines.get(row),
                        columns.get(present[i]).name + " has no value, but must be a finite number; fill it in",
                        named ? "" : Message.of(", or ", mend));
            }
        }
        return point;
    }

    Map<String, List<String>> words() {
        return Levels.words(nominal.values());
    }

    long line(int row) {
        return lines.get(row);
    }

    private static String shown(Column column) {
        return column.name.isEmpty() ? (column.position + 1) + ", which has no name," : quote(column.name);
    }
}
