package org.roamkit.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells the first row of data from a header, and from the title lines above a table that has no header. */
record Headerless(List<Row> first, Numbers numbers) {
    /** Among so few, it costs little to look for a word in every column. */
    private static final int FEW_COLUMNS = 30;

    /** A header may have numbers among its names, as a matrix's has, but its words are not values of their columns. */
    boolean isSurelyData(int at) {
        Row row = first.get(at);
        boolean hasNumber = false;
        for (int cell = 0; cell < row.size(); cell++) {
            if (numbers.isNumber(row, cell)) {
                hasNumber = true;
            } else if (row.isBlank(cell) ? cell == 0 && !isBlankBelow(at) : !isValue(at, cell)) {
                return false;
            }
        }
        return hasNumber;
    }

    /** Where the user names columns by number, a row is data unless it has more words than numbers above columns of numbers. */
    boolean mayBeData(int at) {
        Row row = first.get(at);
        long found = IntStream.range(0, row.size())
                .filter(cell -> numbers.isNumber(row, cell))
                .count();
        long words = IntStream.range(0, row.size())
                .filter(cell -> !numbers.isNumber(row, cell)
                        && !Table.isMissing(row.text(cell))
                        && !below(at).isEmpty()
                        && below(at).stream().allMatch(each -> numbers.isNumber(each, cell)))
                .count();
        return found > 0 && found >= words;
    }

    private boolean isBlankBelow(int at) {
        return below(at).stream().allMatch(each -> each.isBlank(0));
    }

    /** Whether a word means no value, or is there again below, on a row that is no repeat of a header. */
    private boolean isValue(int at, int cell) {
        Row row = first.get(at);
        String word = row.text(cell);
        return Table.isMissing(word)
                || below(at).stream()
                        .anyMatch(each -> !each.hasCellsOf(row)
                                && (each.text(cell).equals(word)
                                        || (each.size() < FEW_COLUMNS
                                                && each.texts().contains(word))));
    }

    private List<Row> below(int at) {
        return first.subList(at + 1, first.size());
    }

    /** A row as wide as most are. There is none where rows differ by design, as in a triangle. */
    private Optional<Row> usual() {
        Map<Integer, Long> widths = first.stream().collect(Collectors.groupingBy(Row::size, Collectors.counting()));
        return first.reversed().stream()
                .filter(row -> 2 * widths.getOrDefault(row.size(), 0L) > first.size())
                .findFirst();
    }

    int width() {
        return usual().map(Row::size)
                .orElseGet(() -> first.stream().mapToInt(Row::size).max().orElseThrow());
    }

    /** A comment may be the header, as NumPy's is, but only if it has a word for each column. */
    int pastComments(int header) {
        Row row = first.get(header);
        if (!isComment(row)) {
            return header;
        }
        int extra = row.size() - width();
        return extra != 0 && extra != 1 && isSurelyData(titles()) ? titles() : header;
    }

    private static boolean isComment(Row row) {
        return row.text(0).startsWith("#") || row.text(0).startsWith("%");
    }

    /** How many rows come before the data. */
    int titles() {
        Optional<Row> usual = usual();
        int at = 0;
        while (usual.isPresent() && at < first.size() - 1 && isTitle(at, usual.get())) {
            at++;
        }
        return at;
    }

    /** A comment, or a line that starts with a word and has no more than a few cells in common with a row of data. */
    private boolean isTitle(int at, Row usual) {
        Row row = first.get(at);
        if (row.isBlank(0) || numbers.isNumber(row, 0) || Table.isMissing(row.text(0))) {
            return false;
        }
        boolean amongNumbers = numbers.isNumber(usual, 0);
        boolean isShort = row.isBlankFrom(Math.max(1, Math.min(2, usual.size() / 2))) && usual.size() > 1;
        return amongNumbers ? isShort || row.size() != usual.size() || isComment(row) : isShort && !isValue(at, 0);
    }
}
