package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;

/**
 * A cursor over the rows of a table: delimited text, an .xlsx workbook, JSON, a MAT-file or an E-Prime log. Title
 * lines, blank rows and repeats of the header are passed over; a repeat in another order holds for the rows below it.
 * Every error names the file and the line.
 */
public final class Table implements AutoCloseable {
    private static final int LONGEST_MISSING = 9;
    private static final Set<String> MISSING =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "null", "NULL", "undefined");

    private final Path file;
    private final RowSource source;
    private final Numbers numbers;
    private final Header header;
    private final LaterHeaders laterHeaders;
    /** The cell of a row in which each column is, under the latest header. */
    private final int[] cells;

    private final ColumnFinder finder;
    private final RowQueue rows;
    private final Ending ending;
    private final boolean isNumbered;
    private final boolean needsEveryCell;
    private Row row;
    private int width;

    private Table(Path file, RowSource source, ReadOptions options, boolean byNumber) {
        this.file = file;
        this.source = source;
        numbers = new Numbers(options.decimal(), source.separator());
        rows = new RowQueue(file, source);
        header = Header.find(rows.takeFirst(options.headerLine()), source, options, numbers, byNumber);
        rows.putBack(header.below());
        isNumbered = header.isAbsent() && options.names().isEmpty();
        finder = new ColumnFinder(header, byNumber, place(header.row().line));
        ending = new Ending(this, rows, header, numbers, source.isArray());
        laterHeaders = new LaterHeaders(header);
        cells = header.cells().clone();
        width = header.width();
        header.below().forEach(numbers::learn);

        row = header.row();
        // Between spaces a blank cell cannot be seen, and would shift the rest. A lower triangle is short by design.
        needsEveryCell = source.separator().equals(" ")
                && !(header.below().size() > 1
                        && header.below().get(0).size() <= 2
                        && header.below().get(1).size() == header.below().get(0).size() + 1);
    }

    public static Table open(Path file, ReadOptions options) {
        return open(file, options, false);
    }

    /** If the user names columns by number, a first row that could be either is data, and not a header. */
    public static Table open(Path file, ReadOptions options, boolean byNumber) {
        Bytes.requireFile(file);
        try {
            RowSource source = RowSource.open(file, options);
            try {
                return new Table(file, source, options, byNumber);
            } catch (RuntimeException e) {
                source.close();
                throw e;
            }
        } catch (IOException e) {
            throw Bytes.unreadable(file, e);
        }
    }

    public Path file() {
        return file;
    }

    /** How the file was understood, in words: "semicolon-separated, UTF-8, decimal commas". */
    public String format() {
        return source.format()
                + (numbers.hasDecimalCommas() ? ", decimal commas" : "")
                + (header.isAbsent() ? ", no header" : "")
                + (header.row().line <= 1
                        ? ""
                        : (header.isAbsent() ? ", data from line " : ", header on line ") + header.row().line);
    }

    /** Whether neither a header nor the user names the columns, which are then called 1, 2 and so on. */
    public boolean isNumbered() {
        return isNumbered;
    }

    /** How many cells a row has, with those of blank columns. */
    public int width() {
        return width;
    }

    /** The names in the header. A column of row names has an empty one. */
    public List<String> columns() {
        return header.names();
    }

    /**
     * The position of a column, whatever its letter case and with spaces for underscores, or -1. In a file with no
     * header, a column may also be given by its number.
     */
    public int find(String name) {
        return finder.find(name);
    }

    public static boolean isColumnNumber(String name) {
        return ColumnFinder.NUMBER.matcher(name).matches();
    }

    /** The position of a column that must be there. */
    public int require(String name) {
        int column = find(name);
        if (column < 0) {
            throw noColumn(
                    header.row().line,
                    List.of(name),
                    isNumbered
                            ? Message.of(
                                    "; the file has no header, and "
                                            + Prose.count(columns().size(), "column") + "; name them with ",
                                    Setting.NAMES.to("a", "b", "..."))
                            : Message.of("; " + Prose.suggest(name, columns())));
        }
        return column;
    }

    /** Moves to the next row, if there is one. */
    public boolean next() {
        ending.leave(row);
        do {
            Row next = rows.take();
            if (next == null) {
                return false;
            }
            row = next;
        } while (followsHeader());
        if (row.size() != width) {
            checkWidth();
        }
        return true;
    }

    Row row() {
        return row;
    }

    public Ending ending() {
        return ending;
    }

    /** For a row that {@link Ending#isCutShort}: the column in use whose cell may have lost its end, or -1. */
    public int cutColumn() {
        int column = Arrays.stream(cells).boxed().toList().indexOf(row.size() - 1);
        try {
            return column >= 0 && finder.wasAskedFor(columns().get(column)) && source.endsWithinALine() ? column : -1;
        } catch (IOException e) {
            throw Bytes.unreadable(file, e);
        }
    }

    /** If this row is a header, takes the places of the columns from it. */
    private boolean followsHeader() {
        if (!laterHeaders.isOne(row)) {
            return false;
        }
        for (String name : laterHeaders.unshared(row)) {
            if (finder.wasAskedFor(name)) {
                throw error("a new header starts here, and only one of it and the first has the column " + quote(name)
                        + "; give the joined files the same columns, or keep them apart");
            }
        }
        System.arraycopy(laterHeaders.cells(row), 0, cells, 0, cells.length);
        width = laterHeaders.width(row);
        return true;
    }

    /** In a workbook, cells cannot slip sideways, and what stands beside the table is someone's note. */
    private void checkWidth() {
        if (!source.separator().isEmpty() && (row.size() < width ? needsEveryCell : !row.isBlankFrom(width))) {
            throw error(
                    row.size()
                            + (!header.isAbsent()
                                    ? " cells, but the header names "
                                    : isNumbered ? " cells, but other rows have " : " cells, but the names given are ")
                            + width + " (read as " + source.format() + "); ",
                    (row.size() < width
                            ? "write NA where there is no value"
                            : Message.of(
                                    "put quotes around a cell that holds the separator, or give ",
                                    Setting.SEPARATOR,
                                    " or ",
                                    Setting.HEADER_LINE)));
        }
    }

    /** A cell of this row as text; empty for column -1, so that an optional column needs no test. */
    public String text(int column) {
        String text = column < 0 ? "" : row.text(cells[column]);
        return source.hasTypes() ? text : FormulaGuard.remove(text);
    }

    /** Whether the table itself says that a column is text, as a data frame does, whatever its cells look like. */
    public boolean isDeclaredText(int column) {
        return source.isText(cells[column]);
    }

    /** The file that a cell names, relative to where the table is. */
    public Path beside(String name) {
        return source.beside(file, name);
    }

    /** Whether a cell says yes, in any of the ways that programs write it. */
    public boolean isTrue(int column) {
        return Set.of("true", "t", "yes").contains(text(column).toLowerCase(Locale.ROOT)) || ordinal(column) == 1;
    }

    /** Whether a cell is blank or says that it has no value, as R's NA does in a file. In a data frame, text is text. */
    public boolean isMissing(int column) {
        if (column < 0) {
            return true;
        }
        int cell = cells[column];
        int length = row.end(cell) - row.start(cell);
        return length == 0
                || (length <= LONGEST_MISSING
                        && mayStartMissing(row.chars[row.start(cell)])
                        && !source.hasTypes()
                        && MISSING.contains(row.text(cell)));
    }

    static boolean isMissing(String cell) {
        return MISSING.contains(cell);
    }

    private static boolean mayStartMissing(char first) {
        return first == 'N' || first == 'n' || first == '#' || first == '<' || first == 'u';
    }

    /** A cell that must be a finite number. */
    public double number(int column) {
        double number = numberOrNaN(column);
        if (Double.isNaN(number)) {
            throw error(cell(column) + " is not a finite number; mend it");
        }
        return number;
    }

    private String cell(int column) {
        return (isNumbered ? "column " : "") + columns().get(column) + " " + quote(text(column));
    }

    /** A cell's finite number, or NaN if it holds none. */
    public double numberOrNaN(int column) {
        try {
            return column < 0 ? Double.NaN : numbers.parse(row, cells[column]);
        } catch (Numbers.Ambiguous e) {
            throw error(
                    cell(column) + " could have three decimals or be thousands; say which mark is decimal with ",
                    Setting.DECIMAL.to("point"),
                    " or ",
                    Setting.DECIMAL.to("comma"));
        }
    }

    /** The same, for a number that only puts rows in order, in which 1,000 is a thousand. */
    public double ordinal(int column) {
        return column < 0 ? Double.NaN : numbers.parseOrdinal(row, cells[column]);
    }

    /**
     * The fast way through a long table: works out what a row means once for each distinct content of these columns,
     * and on later rows gives the same answer without making a string. The meaning must depend on no other column, and
     * may be asked for again.
     */
    public <T> Supplier<T> memo(Supplier<T> meaning, int... keyColumns) {
        int[] columns = Arrays.stream(keyColumns)
                .filter(column -> column >= 0)
                .distinct()
                .toArray();
        return new Memo<>(() -> row, columns, cells, meaning);
    }

    public long line() {
        return row.line;
    }

    /** An error about this row. */
    public InputException error(String text, Object... rest) {
        return error(line(), text, rest);
    }

    /** An error about an earlier row. */
    public InputException error(long line, String text, Object... rest) {
        return new InputException(at(line, Message.of(text, Message.of(rest))));
    }

    /** An error that names missing columns, and goes on with the pieces of a {@link Message}. */
    public InputException noColumn(List<String> names, Object... rest) {
        return noColumn(line(), names, Message.of(rest));
    }

    private InputException noColumn(long line, List<String> names, Message rest) {
        String quoted = Prose.list(names.stream().map(Prose::quote).toList());
        return new MissingColumnException(file, at(line, Message.of("no column " + quoted, rest)));
    }

    private Message at(long line, Message message) {
        return Message.of(place(line) + ": ", message);
    }

    /** Such as "trials.csv line 5". */
    public String place(long line) {
        return line == 0 ? file.toString() : file + " " + lineInWords(line);
    }

    /** Such as "line 5" or, in a data frame, "row 4". */
    public String lineInWords(long line) {
        return source.lineInWords(line);
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
