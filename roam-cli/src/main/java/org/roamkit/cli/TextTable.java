package org.roamkit.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table for the terminal: labels on the left, and cells aligned on the right. A wide one is printed in parts. */
final class TextTable {
    private static final int WIDTH = 110;
    private static final int GAP = 2;

    private final List<List<String>> rows = new ArrayList<>();

    /** Every row has as many cells as the first. */
    TextTable row(String label, List<String> cells) {
        List<String> row = new ArrayList<>(List.of(label));
        row.addAll(cells);
        rows.add(row.stream().map(TextTable::plain).toList());
        return this;
    }

    /** A number to so many decimal places, or a dash where there is none. */
    static String number(double value, int places) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%." + places + "f", value) : "-";
    }

    /** Users' text may hold control characters, which a terminal would obey. */
    static String plain(String text) {
        return text.chars().anyMatch(Character::isISOControl) ? text.replaceAll("\\p{Cc}", " ") : text;
    }

    void print(PrintWriter out) {
        int columns = rows.getFirst().size();
        for (int from = 1, to; from < columns; from = to) {
            int used = width(0) + GAP + width(from);
            for (to = from + 1; to < columns && used + GAP + width(to) <= WIDTH; to++) {
                used += GAP + width(to);
            }
            if (from > 1) {
                out.println();
            }
            for (List<String> row : rows) {
                var line = new StringBuilder(row.getFirst())
                        .repeat(' ', width(0) - row.getFirst().length());
                for (int column = from; column < to; column++) {
                    line.repeat(' ', GAP + width(column) - row.get(column).length())
                            .append(row.get(column));
                }
                out.println(line.toString().stripTrailing());
            }
        }
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
    }
}
