package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table for the terminal. Numbers are aligned on the right and text on the left, a column that is blank throughout is
 * left out, and a wide table of numbers is printed in parts that each repeat the first column.
 */
final class TextTable {
    private static final int WIDTH = 110;
    private static final int GAP = 2;

    /** With the marks that the tables put around one, or a dash for none. */
    private static final Pattern NUMBER = Pattern.compile("\\[?[-+.,e\\d]*( \\(\\d+%\\))?[]%* ]?");

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> header) {
        row(header);
    }

    /** The header first. */
    static TextTable of(List<List<String>> rows) {
        var table = new TextTable(rows.getFirst());
        rows.stream().skip(1).forEach(table::row);
        return table;
    }

    /** Every row has as many cells as the header. */
    void row(List<String> cells) {
        rows.add(cells.stream().map(cell -> cell.replace('\n', ' ')).toList());
    }

    void row(String label, List<String> cells) {
        row(labelled(label, cells));
    }

    static List<String> labelled(String label, List<String> cells) {
        List<String> row = new ArrayList<>(List.of(label));
        row.addAll(cells);
        return row;
    }

    /** A number to so many decimal places, or a dash where there is none. */
    static String number(double value, int places) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%." + places + "f", value) : "-";
    }

    void print(PrintWriter out) {
        List<Column> columns = IntStream.range(0, rows.getFirst().size())
                .mapToObj(at -> rows.stream().map(row -> row.get(at)).toList())
                .filter(cells -> cells.stream().skip(1).anyMatch(cell -> !cell.isEmpty()))
                .map(Column::of)
                .toList();
        boolean canPart = columns.stream().skip(1).allMatch(Column::isNumeric);
        List<Column> part = new ArrayList<>();
        for (Column column : columns) {
            int used = part.stream().mapToInt(each -> each.width + GAP).sum();
            if (canPart && part.size() > 1 && used + column.width > WIDTH) {
                print(part, out);
                out.println();
                part.subList(1, part.size()).clear();
            }
            part.add(column);
        }
        print(part, out);
    }

    private void print(List<Column> columns, PrintWriter out) {
        for (int row = 0; row < rows.size(); row++) {
            var line = new StringBuilder();
            for (Column column : columns) {
                String cell = column.cells.get(row);
                int padding = column.width - cell.length();
                line.repeat(' ', column.isNumeric ? padding : 0)
                        .append(cell)
                        .repeat(' ', GAP + (column.isNumeric ? 0 : padding));
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private record Column(List<String> cells, int width, boolean isNumeric) {
        static Column of(List<String> cells) {
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            return new Column(cells, width, cells.stream().skip(1).allMatch(NUMBER.asMatchPredicate()));
        }
    }
}
