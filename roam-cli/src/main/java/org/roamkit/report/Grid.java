package org.roamkit.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table for readers: a header, and rows of as many cells, whose first names the row. */
final class Grid implements Block {
    /** How many characters fit across the page, and across a phone. */
    private static final int PAGE_WIDTH = 126;

    private static final int PHONE_WIDTH = 44;

    /** The most columns of a table of {@link #records}. */
    static final int MOST_FIELDS = 16;

    /** On a page a longer heading is wrapped. */
    private static final int WIDEST_HEADING = 16;

    private static final int GAP = 2;

    /** Longer text is wrapped. */
    static final int WIDEST_TEXT = 36;

    private static final int MOST_ROWS_ON_A_SHEET = 40;
    private static final int MOST_ROWS_UNBOXED = 100;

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

        /** Its class in the style sheet, or none. Text with pairs that must not be parted is a list, and gets more room. */
        @Nullable
        String style() {
            if (isBest || isNumber) {
                return isBest ? "best" : null;
            }
            return text.contains(Words.NO_BREAK) && !text.startsWith(Words.NO_BREAK)
                    ? "list"
                    : text.length() > WIDEST_HEADING ? "prose" : "text";
        }
    }

    private final String name;
    private final String title;
    private final String caption;
    private final List<List<Cell>> rows = new ArrayList<>();
    private boolean isOfRecords;
    private Optional<Download> download = Optional.empty();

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

    /** Says that each row is read by itself, as a person's is. It is then kept whole, and on a phone becomes a paragraph. */
    Grid records() {
        isOfRecords = rows.getFirst().size() <= MOST_FIELDS;
        return this;
    }

    List<List<List<Cell>>> onPage() {
        return isOfRecords ? List.of(rows) : parts(PAGE_WIDTH, WIDEST_HEADING);
    }

    /** The table in parts of at most so many characters across, each with the first column. */
    List<List<List<Cell>>> parts(int width, int widestHeading) {
        int[] widths = widths(widestHeading);
        List<List<List<Cell>>> parts = new ArrayList<>();
        int columns = rows.getFirst().size();
        for (int from = 1, to; from < columns; from = to) {
            int used = widths[0] + widths[from];
            for (to = from + 1; to < columns && used + widths[to] <= width; to++) {
                used += widths[to];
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

    private int[] widths(int widestHeading) {
        int[] widths = rows.getFirst().stream()
                .mapToInt(cell -> GAP + Math.min(cell.text.length(), widestHeading))
                .toArray();
        for (List<Cell> row : rows.subList(1, rows.size())) {
            Arrays.setAll(widths, column -> {
                Cell cell = row.get(column);
                return Math.max(
                        widths[column],
                        GAP + Math.min(cell.text.length(), cell.isNumber ? Integer.MAX_VALUE : WIDEST_TEXT));
            });
        }
        return widths;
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

    /** Its classes in the style sheet. */
    String style() {
        boolean isLong = length() > (isOfRecords ? MOST_ROWS_ON_A_SHEET / 8 : MOST_ROWS_ON_A_SHEET);
        return (isBoxed() ? "long boxed" : isLong ? "long" : "short") + Words.when(isOfRecords, " records");
    }

    /** Whether a screen shows it in a box that scrolls, so that what follows can still be found. */
    boolean isBoxed() {
        return length() > MOST_ROWS_UNBOXED;
    }

    int length() {
        return rows.size() - 1;
    }

    boolean isWiderThanAPhone() {
        return !isOfRecords && Arrays.stream(widths(WIDEST_HEADING)).sum() > PHONE_WIDTH;
    }

    /** The headings of records as CSS strings, which a phone puts before each cell; every letter but a to z is escaped. */
    @Nullable
    String headingsAsStyle() {
        var style = new StringBuilder();
        for (int column = 1; isOfRecords && column < rows.getFirst().size(); column++) {
            style.append("--h" + (column + 1) + ":'");
            rows.getFirst()
                    .get(column)
                    .text
                    .codePoints()
                    .forEach(c -> style.append(
                            c >= 'a' && c <= 'z' ? Character.toString(c) : "\\" + Integer.toHexString(c) + " "));
            style.append("';");
        }
        return style.isEmpty() ? null : style.toString();
    }

    /** Puts its LaTeX into its link. */
    void offer(String latex) {
        download = Optional.of(Download.ofLatex(name, latex));
    }

    Optional<Download> download() {
        return download;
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
