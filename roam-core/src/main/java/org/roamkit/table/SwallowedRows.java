package org.roamkit.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Two stray quotation marks, such as ditto marks in a column of notes, make one cell of all the lines between them. That
 * is good CSV, so only the look of those lines tells it from a comment with a line break in it.
 */
final class SwallowedRows {
    private final char separator;

    /** The present row's cells that have a line break, by position, with their padding. */
    private final Map<Integer, String> broken = new HashMap<>();

    SwallowedRows(char separator) {
        this.separator = separator;
    }

    void beginRow() {
        if (!broken.isEmpty()) {
            broken.clear();
        }
    }

    void seeQuoted(int cell, char[] buffer, int offset, int length) {
        for (int at = offset; at < offset + length; at++) {
            if (buffer[at] <= '\r' && (buffer[at] == '\n' || buffer[at] == '\r')) {
                broken.put(cell, new String(buffer, offset, length));
                return;
            }
        }
    }

    /** Whether, without the quotation marks, the row's first line would be a whole row, and its last and most like it. */
    boolean areIn(Row row) {
        if (broken.isEmpty()) {
            return false;
        }
        List<List<String>> lines = linesOf(row);
        if (lines.size() < 2 || lines.getFirst().size() < Math.max(2, row.size())) {
            return false;
        }
        List<String> first = lines.getFirst();
        return isLike(first, lines.getLast())
                && 2 * lines.stream().filter(line -> isLike(first, line)).count() > lines.size();
    }

    private List<List<String>> linesOf(Row row) {
        List<String> cells = new ArrayList<>();
        for (int cell = 0; cell < row.size(); cell++) {
            cells.add(broken.getOrDefault(cell, row.text(cell).replace(separator, '.')));
        }
        Pattern between = Pattern.compile(separator == ' ' ? " +" : Pattern.quote(String.valueOf(separator)));
        return String.join(String.valueOf(separator), cells)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> List.of(between.split(separator == ' ' ? line.stripLeading() : line, -1)))
                .toList();
    }

    /** As wide, and with a number in one at least of the places where the first has any. Prose seldom has. */
    private static boolean isLike(List<String> first, List<String> line) {
        int[] numbers = IntStream.range(0, first.size())
                .filter(cell -> Numbers.looksLikeOne(first.get(cell)))
                .toArray();
        return line.size() == first.size()
                && (numbers.length == 0
                        || IntStream.of(numbers).anyMatch(cell -> Numbers.looksLikeOne(line.get(cell))));
    }
}
