package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipException;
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
    public static final long MOST_ROWS = 50_000_000;

    /** After this many rows it is worth counting the rest, to refuse too many before they have filled the memory. */
    public static final long ROWS_BEFORE_COUNTING = 2_000_000;

    private static final int FIRST_ROWS = 100;
    private static final int MOST_PADDING = 100_000;
    private static final int FIRST_CHARS = 1 << 20;
    private static final Pattern COLUMN_NUMBER = Pattern.compile("[1-9]\\d{0,5}");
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

    /** The columns of each name, as it is written and as it may be typed. */
    private final Map<String, List<Integer>> exactly = new HashMap<>();

    private final Map<String, List<Integer>> loosely = new HashMap<>();
    private final boolean isNumbered;
    private final boolean byNumber;
    private final Set<String> askedFor = new HashSet<>();
    private final Deque<Row> readAhead;
    private final boolean needsEveryCell;
    private final Row buffer = new Row();
    private Row row = buffer;
    private int width;
    private long rowsRead;
    private boolean mayBePadded;
    private boolean followsWholeRow;

    /** Whether the source itself failed, and so may have left a row half filled. */
    private boolean hasFailed;

    private Table(Path file, RowSource source, ReadOptions options, boolean byNumber) {
        this.file = file;
        this.source = source;
        numbers = new Numbers(options.decimal(), source.separator());
        header = Header.find(firstRows(options.headerLine()), source, options, numbers, byNumber);
        mayBePadded = header.row().size() == 0 || source instanceof MatRows;
        isNumbered = header.row().size() == 0 && options.names().isEmpty();
        this.byNumber = byNumber || header.row().size() == 0;
        for (int column = 0; column < columns().size(); column++) {
            exactly.computeIfAbsent(columns().get(column), _ -> new ArrayList<>())
                    .add(column);
            loosely.computeIfAbsent(loosely(columns().get(column)), _ -> new ArrayList<>())
                    .add(column);
        }
        laterHeaders = new LaterHeaders(header);
        cells = header.cells().clone();
        width = header.width();
        header.below().forEach(numbers::learn);
        readAhead = new ArrayDeque<>(header.below());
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
            throw unreadable(file, e);
        }
    }

    private List<Row> firstRows(int fromLine) {
        List<Row> first = new ArrayList<>();
        boolean isEmpty = true;
        int chars = 0;
        for (Row each = new Row();
                first.size() < FIRST_ROWS && (chars < FIRST_CHARS || first.size() < 3) && fill(each); ) {
            isEmpty = false;
            if (each.line >= fromLine || source.startsWithHeader()) {
                first.add(each);
                chars += each.end(each.size()) + each.size();
                each = new Row();
            }
        }
        if (first.isEmpty()) {
            throw isEmpty
                    ? new EmptyFileException(file)
                    : new InputException(file + ": nothing from line " + fromLine + " on");
        }
        return first;
    }

    /** Reads the next row that is not blank. */
    private boolean fill(Row next) {
        try {
            while (source.next(next)) {
                if (++rowsRead == ROWS_BEFORE_COUNTING) {
                    refuseTooManyRows(List.of(file));
                } else if (rowsRead > MOST_ROWS + FIRST_ROWS) {
                    throw tooManyRows(file);
                }
                if (!next.isEmpty()) {
                    return true;
                }
            }
            return false;
        } catch (Row.TooLong e) {
            throw new InputException(
                    file + " line " + next.line + ": this row is past the limit of 8 million characters or"
                            + " 100,000 cells; is a closing quotation mark missing?",
                    e);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** Refuses text files that together have more than {@link #MOST_ROWS} rows, in a fraction of the time to read them. */
    public static void refuseTooManyRows(List<Path> files) {
        long left = MOST_ROWS;
        for (Path file : files) {
            try {
                String head = Bytes.head(file);
                if (!head.startsWith("PK") && !head.startsWith("MATLAB") && !Text.isJson(head)) {
                    left -= Bytes.countLines(file, left + 1) - 1;
                }
            } catch (IOException e) {
                throw unreadable(file, e);
            }
            if (left < 0) {
                throw tooManyRows(file);
            }
        }
    }

    static InputException tooManyRows(Path file) {
        return new InputException(
                file + ": past the limit of 50 million rows; split the study, or sum its trials into a count column");
    }

    static InputException unreadable(Path file, IOException cause) {
        Object why = switch (cause) {
            case CharacterCodingException _ ->
                Message.of(
                        "not text in a known encoding; save it as CSV in UTF-8 or name its own, as in ",
                        Setting.ENCODING.to("UTF-16LE"));
            case EOFException _, ZipException _ -> "the zip or gzip file is damaged or cut short; copy it again";
            default -> "cannot be read; check its permissions, and that no other program has locked it";
        };
        return new InputException(Message.of(file + ": ", why), cause);
    }

    public Path file() {
        return file;
    }

    /** How the file was understood, in words: "semicolon-separated, UTF-8, decimal commas". */
    public String format() {
        return source.format()
                + (numbers.hasDecimalCommas() ? ", decimal commas" : "")
                + (header.row().size() == 0 ? ", no header" : "")
                + (header.row().line <= 1
                        ? ""
                        : (header.row().size() > 0 ? ", header on line " : ", data from line ") + header.row().line);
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
        askedFor.add(loosely(name));
        List<Integer> found = exactly.getOrDefault(name, loosely.getOrDefault(loosely(name), List.of()));
        if (found.size() > 1) {
            throw error(
                    header.row().line,
                    "two columns are called " + quote(columns().get(found.getFirst())) + "; rename or delete one");
        }
        if (found.isEmpty() && byNumber && isColumnNumber(name)) {
            int column = Arrays.binarySearch(header.cells(), Integer.parseInt(name) - 1);
            return column < 0 ? -1 : find(columns().get(column));
        }
        return found.isEmpty() ? -1 : found.getFirst();
    }

    public static boolean isColumnNumber(String name) {
        return COLUMN_NUMBER.matcher(name).matches();
    }

    static String loosely(String name) {
        // By way of capitals, in which Größe is GRÖSSE.
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace(' ', '_');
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
        followsWholeRow = row.size() >= width || row.size() == 0 || row.line == header.row().line;
        do {
            if (!readAhead.isEmpty()) {
                row = readAhead.remove();
            } else {
                hasFailed = true;
                boolean hasMore = fill(buffer);
                hasFailed = false;
                if (!hasMore) {
                    return false;
                }
                row = buffer;
            }
        } while (followsHeader());
        if (row.size() != width) {
            checkWidth();
        }
        return true;
    }

    /** Whether this row is the last, and alone stops short of the table's width, as when a program dies while it writes. */
    public boolean endsCutShort() {
        if (row.size() >= width || !followsWholeRow || hasFailed || !readAhead.isEmpty()) {
            return false;
        }
        var next = new Row();
        if (fill(next)) {
            readAhead.add(next);
        }
        return readAhead.isEmpty();
    }

    /** For a row that {@link #endsCutShort}: the column in use whose cell may have lost its end, or -1. */
    public int cutColumn() {
        int column = Arrays.stream(cells).boxed().toList().indexOf(row.size() - 1);
        try {
            return column >= 0 && askedFor.contains(loosely(columns().get(column))) && source.endsWithinALine()
                    ? column
                    : -1;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /**
     * Whether this row and all after it are zeros, though some column has no zero above them. That is what a script leaves
     * that made room for every trial and was then stopped.
     */
    public boolean endsInZeros() {
        if (!mayBePadded || !isZeros(row)) {
            return false;
        }
        mayBePadded = false;
        List<Row> trials =
                header.below().stream().filter(each -> !isZeros(each)).toList();
        if (IntStream.range(0, width).allMatch(cell -> trials.stream().anyMatch(each -> numbers.isZero(each, cell)))
                || !readAhead.stream().allMatch(this::isZeros)) {
            return false;
        }
        for (var next = new Row(); fill(next); next = new Row()) {
            readAhead.add(next);
            if (!isZeros(next) || readAhead.size() > MOST_PADDING) {
                return false;
            }
        }
        return true;
    }

    private boolean isZeros(Row some) {
        for (int cell = 0; cell < some.size(); cell++) {
            if (!numbers.isZero(some, cell)) {
                return false;
            }
        }
        return some.size() > 1;
    }

    /** If this row is a header, takes the places of the columns from it. */
    private boolean followsHeader() {
        if (!laterHeaders.isOne(row)) {
            return false;
        }
        for (String name : laterHeaders.unshared(row)) {
            if (askedFor.contains(name)) {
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
                            + (header.row().size() > 0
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
        return source instanceof DataFrameRows ? text : FormulaGuard.remove(text);
    }

    /** Whether the table itself says that a column is text, as a data frame does, whatever its cells look like. */
    public boolean isDeclaredText(int column) {
        return source instanceof DataFrameRows frame && frame.isText(cells[column]);
    }

    /** The file that a cell names, relative to where the table is. */
    public Path beside(String name) {
        return source instanceof DataFrameRows frame ? frame.folder().resolve(name) : file.resolveSibling(name);
    }

    /** Whether a cell says yes, in any of the ways that programs write it. */
    public boolean isTrue(int column) {
        return Set.of("true", "t", "1", "yes").contains(text(column).toLowerCase(Locale.ROOT));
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
                        && !(source instanceof DataFrameRows)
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
        return (source instanceof DataFrameRows ? "row " : "line ") + line;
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
