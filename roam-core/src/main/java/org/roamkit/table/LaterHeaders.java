package org.roamkit.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Recognises the headers further down a file that was made by joining others. Each part may have its columns in another
 * order, and a few of its own, as jsPsych's do.
 */
final class LaterHeaders {
    /** A cell past the end of any row, and so blank. */
    private static final int NOWHERE = 2 * Row.MOST_CELLS;

    private static final int SKETCHES = 1 << 12;

    private final Header first;
    private final List<String> names;

    /** The names that are no numbers. Those that are, as in a matrix, turn up in any row. */
    private final Set<String> words = new HashSet<>();

    /** The words of several letters. A stimulus or a category may well be called "a", as a column is. */
    private final Set<String> telling = new HashSet<>();

    private final boolean[] isSketchOfWord = new boolean[SKETCHES];
    private final int mostOfTelling;
    private final int fewestWords;

    LaterHeaders(Header first) {
        this.first = first;
        names = namesIn(first.row());
        for (int cell = 0; cell < names.size(); cell++) {
            if (!names.get(cell).isEmpty() && !Numbers.looksLikeOne(names.get(cell))) {
                words.add(names.get(cell));
                isSketchOfWord[sketch(first.row(), cell)] = true;
            }
        }
        words.stream().filter(word -> word.length() > 1).forEach(telling::add);
        mostOfTelling = Math.max(2, telling.size() / 2 + 1);
        fewestWords = Math.max(2, Math.min(words.size(), mostOfTelling));
    }

    private static List<String> namesIn(Row header) {
        return header.texts().stream().map(ColumnFinder::loosely).toList();
    }

    /** Whether a row holds all the first header's names, or most of them and nothing that looks like data. */
    boolean isOne(Row row) {
        return row.hasCellsOf(first.row()) || (mayBeOne(row) && holdsNames(row));
    }

    /** Every row of a long table comes here, so this makes no strings. */
    private boolean mayBeOne(Row row) {
        int alike = 0;
        for (int cell = 0; cell < row.size() && alike + row.size() - cell >= fewestWords; cell++) {
            alike += !row.isBlank(cell) && isSketchOfWord[sketch(row, cell)] ? 1 : 0;
        }
        return alike >= fewestWords;
    }

    /** A hash of a cell's length and its two ends, whatever their letter case. */
    private static int sketch(Row row, int cell) {
        int from = row.start(cell);
        int to = row.end(cell);
        return ((to - from) * 961 + (row.chars[from] | 0x20) * 31 + (row.chars[to - 1] | 0x20)) & (SKETCHES - 1);
    }

    private boolean holdsNames(Row row) {
        Set<String> cells = new HashSet<>(namesIn(row));
        return cells.containsAll(words)
                || (cells.stream().filter(telling::contains).count() >= mostOfTelling
                        && new HashSet<>(names)
                                .containsAll(cells.stream()
                                        .filter(Numbers::looksLikeOne)
                                        .toList()));
    }

    /** The names that only one of the two headers has. */
    List<String> unshared(Row later) {
        List<String> own = namesIn(later);
        Set<String> shared = new HashSet<>(own);
        shared.retainAll(new HashSet<>(names));
        return Stream.concat(names.stream(), own.stream())
                .filter(name -> !shared.contains(name))
                .toList();
    }

    /** How many cells a row below this header may have. */
    int width(Row later) {
        return later.size() + shift();
    }

    /** The cell in which each of the table's columns is, below this header. */
    int[] cells(Row later) {
        List<String> own = namesIn(later);
        if (own.equals(names)) {
            return first.cells();
        }
        // Columns of one name keep their order.
        Map<String, Deque<Integer>> places = new HashMap<>();
        for (int at = 0; at < own.size(); at++) {
            places.computeIfAbsent(own.get(at), _ -> new ArrayDeque<>()).add(at + shift());
        }
        int[] moved = new int[names.size()];
        for (int at = 0; at < moved.length; at++) {
            Integer cell =
                    places.getOrDefault(names.get(at), new ArrayDeque<>()).poll();
            moved[at] = cell == null || cell < 0 ? NOWHERE : cell;
        }
        return IntStream.of(first.cells())
                .map(cell -> cell < shift() ? cell : moved[cell - shift()])
                .toArray();
    }

    /** R's row names have no place in the header, and NumPy's # has none in the rows. */
    private int shift() {
        return first.width() - names.size();
    }
}
