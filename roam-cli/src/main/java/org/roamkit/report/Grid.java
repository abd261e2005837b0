package org.roamkit.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table for readers: a header, and rows of as many cells, whose first names the row. */
final class Grid implements Block {
    /** How many characters fit across the page. */
    static final int PAGE_WIDTH = 126;

    private static final int GAP = 2;

    /** Longer text is wrapped. */
    static final int WIDEST_TEXT = 36;

    private static final int MOST_ROWS_ON_A_SHEET = 40;

    /** A number is aligned right; the best is bold, and a star marks what is significantly worse. */
    record Cell(String text, boolean isNumber, boolean isBest, boolean isStarred) {
        static Cell text(String text) {
            return new Cell(text, false, false, false);
        }

        static Cell number(String text) {
            return new Cell(text, true, false, false);
        }

        static Cell number(double value, int places) {
            return number(Words.number(value, places));
        }

        /** Its class in the style sheet, or none. */
        @Nullable
        String style() {
            return isBest ? "best" : isNumber ? null : "text";
        }
    }

    private final String name;
    private final String title;
    private final String caption;
    private final List<List<Cell>> rows = new ArrayList<>();

    /** The name is that of its LaTeX file, formed as a {@link Figure}'s is, or empty for none. */
    Grid(String name, String title, String caption) {
        this.name = name;
        this.title = title;
        this.caption = caption;
    }

    /** The first row, over columns of numbers. */
    Grid header(String corner, List<String> headings) {
        return row(corner, headings.stream().map(Cell::number).toList());
    }

    Grid row(String label, List<Cell> cells) {
        List<Cell> row = new ArrayList<>(List.of(Cell.text(label)));
        row.addAll(cells);
        rows.add(row);
        return this;
    }

    /** The table in parts of at most so many characters across, each with the first column. */
    List<List<List<Cell>>> parts(int width) {
        List<List<List<Cell>>> parts = new ArrayList<>();
        int columns = rows.getFirst().size();
        for (int from = 1, to; from < columns; from = to) {
            int used = width(0) + width(from);
            for (to = from + 1; to < columns && used + width(to) <= width; to++) {
                used += width(to);
            }
            List<List<Cell>> part = new ArrayList<>();
            for (List<Cell> row : rows) {
                part.add(new ArrayList<>(row.subList(from, to)));
                part.getLast().addFirst(row.getFirst());
            }
            parts.add(part);
        }
        return parts;
    }

    private int width(int column) {
        int widest = 0;
        for (List<Cell> row : rows) {
            Cell cell = row.get(column);
            widest = Math.max(widest, Math.min(cell.text.length(), cell.isNumber ? Integer.MAX_VALUE : WIDEST_TEXT));
        }
        return widest + GAP;
    }

    /** For a terminal, which has no bold: the best is in brackets, and other numbers leave room for a mark. */
    List<List<String>> asText() {
        boolean hasMarks = rows.stream().flatMap(List::stream).anyMatch(cell -> cell.isBest || cell.isStarred);
        return rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell.isBest
                                ? "[" + cell.text + "]"
                                : cell.text + (cell.isStarred ? "*" : hasMarks && cell.isNumber ? " " : ""))
                        .map(text -> text.replace('−', '-').replace('–', '-'))
                        .toList())
                .toList();
    }

    boolean isLong() {
        return rows.size() > MOST_ROWS_ON_A_SHEET;
    }

    String file() {
        return name.isEmpty() ? "" : "tables/" + name + ".tex";
    }

    String title() {
        return title;
    }

    String caption() {
        return caption;
    }
}
