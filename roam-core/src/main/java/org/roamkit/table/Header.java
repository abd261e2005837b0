package org.roamkit.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The row that names a table's columns, found among the first rows of a file.
 *
 * @param row a row of no cells where the file has none
 * @param names without the columns that have neither name nor values
 * @param cells the cell of a row in which each column is
 * @param width how many cells a row may have
 * @param below the first rows of data
 */
record Header(Row row, List<String> names, int[] cells, int width, List<Row> below) {
    /** The header among a file's first rows, none of which is blank. */
    static Header find(List<Row> first, RowSource source, ReadOptions options, Numbers numbers, boolean byNumber) {
        boolean stated = options.headerLine() > 0 || source.startsWithHeader();
        var headerless = new Headerless(first, numbers);
        int at = stated ? 0 : headerless.pastComments(afterTitles(first, numbers));
        // The names are for every file of a study, and one that has a header of its own keeps it.
        boolean ownHeader = source.startsWithHeader()
                || (!stated
                        && !headerless.isSurelyData(at)
                        && Stream.of(first.getFirst(), first.get(at))
                                .anyMatch(row -> !Collections.disjoint(new HashSet<>(row.texts()), options.names())));
        List<String> given = ownHeader ? List.of() : options.names();
        // R's write.table quotes the names of a matrix, even if they are numbers.
        boolean isMatrixOfR = first.get(at).startsQuoted
                && hasRowNames(first.get(at).size(), first.subList(at + 1, first.size()), source.separator());
        if (!stated
                && (!given.isEmpty()
                        || (headerless.isSurelyData(at) && !isMatrixOfR)
                        || (byNumber && headerless.mayBeData(at)))) {
            return none(given, first.subList(headerless.titles(), first.size()), headerless.width());
        }
        Row row = first.get(at);
        List<Row> below = first.subList(at + 1, first.size());
        List<String> names = new ArrayList<>(given.isEmpty() ? row.texts() : given);
        // A heading that was wrapped in its cell must still be typed on one line.
        names.replaceAll(name -> String.join(
                " ", FormulaGuard.remove(name).lines().map(String::strip).toList()));
        // NumPy writes its header as a comment.
        if (names.getFirst().startsWith("# ")) {
            names.set(0, names.getFirst().substring(2));
        } else if (names.getFirst().equals("#")
                && !below.isEmpty()
                && source.separator().equals(" ")
                && below.getFirst().size() < names.size()) {
            names.removeFirst();
        }
        if (hasRowNames(names.size(), below, source.separator())) {
            names.addFirst("");
        }
        return of(row, names, below);
    }

    boolean isAbsent() {
        return row.size() == 0;
    }

    /** Columns that the user does not name go by their numbers. */
    private static Header none(List<String> given, List<Row> data, int width) {
        var none = new Row();
        none.begin(data.getFirst().line);

        return of(
                none,
                given.isEmpty()
                        ? IntStream.rangeClosed(1, width)
                                .mapToObj(Integer::toString)
                                .toList()
                        : given,
                data);
    }

    private static Header of(Row row, List<String> names, List<Row> below) {
        int[] cells = IntStream.range(0, names.size())
                .filter(cell -> !names.get(cell).isEmpty() || below.stream().anyMatch(each -> !each.isBlank(cell)))
                .toArray();
        return new Header(row, Arrays.stream(cells).mapToObj(names::get).toList(), cells, names.size(), below);
    }

    /**
     * A header has a different name in each column, so it is about as varied as any row. A title, a line of export
     * details or E-Prime's lines of types have few different cells.
     */
    private static int afterTitles(List<Row> first, Numbers numbers) {
        int[] variety = first.stream().mapToInt(Header::variety).toArray();
        int most = Arrays.stream(variety).max().orElseThrow();
        int at = 0;
        while (2 * variety[at] <= most) {
            at++;
        }
        // "Exported,2027-01-02" is half as wide as a table of three columns, but a wider row of words follows it.
        if (variety[at] <= 2) {
            for (int later = at + 1; later < first.size(); later++) {
                if (variety[later] > 2) {
                    Row row = first.get(later);
                    return IntStream.range(0, row.size()).noneMatch(cell -> numbers.isNumber(row, cell)) ? later : at;
                }
            }
        }
        return at;
    }

    /** The blank above row names counts as a name. */
    private static int variety(Row row) {
        Set<String> distinct = new HashSet<>(row.texts());
        if (!row.isBlank(0) || row.isBlank(1)) {
            distinct.remove("");
        }
        return distinct.size();
    }

    /**
     * R's write.table gives row names no place in the header. Under commas, the extra cell could also come from a
     * decimal comma, so there the names must be in quotes.
     */
    private static boolean hasRowNames(int named, List<Row> below, String separator) {
        return !separator.isEmpty()
                && below.stream().anyMatch(row -> !row.isBlank(named))
                && below.stream()
                        .allMatch(row -> row.size() == named + 1 && (row.startsQuoted || !separator.equals(",")))
                && below.stream().map(row -> row.text(0)).distinct().count() == below.size();
    }
}
