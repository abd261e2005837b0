package org.roamkit.table;

import static org.roamkit.InputException.quote;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.roamkit.InputException;

/** A cursor over the rows of a file with a header. Every error names the file and the line. */
public final class Table implements AutoCloseable {
    private final Path file;
    private final CsvReader<CsvRecord> csv;
    private final Iterator<CsvRecord> rows;
    private final List<String> columns;
    private CsvRecord row;

    private Table(Path file) throws IOException {
        this.file = file;
        csv = CsvReader.builder().ofCsvRecord(file);
        rows = csv.iterator();
        if (!rows.hasNext()) {
            throw new InputException(file + ": the file is empty");
        }
        row = rows.next();
        columns = row.getFields().stream().map(FormulaGuard::remove).toList();
    }

    public static Table open(Path file, ReadOptions options) {
        try {
            return new Table(file);
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read", e);
        }
    }

    /** The names in the header. */
    public List<String> columns() {
        return columns;
    }

    /** The position of a column, whatever its letter case, or -1. */
    public int find(String name) {
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).equalsIgnoreCase(name)) {
                return column;
            }
        }
        return -1;
    }

    /** The position of a column that must be there. */
    public int require(String name) {
        if (find(name) < 0) {
            throw error("no column " + quote(name) + "; " + InputException.suggest(name, columns));
        }
        return find(name);
    }

    /** Moves to the next row, if there is one. */
    public boolean next() {
        if (!rows.hasNext()) {
            return false;
        }
        row = rows.next();
        return true;
    }

    /** A cell of this row as text; empty for column -1, so that an optional column needs no test. */
    public String text(int column) {
        return column < 0 ? "" : FormulaGuard.remove(row.getField(column).strip());
    }

    /** Whether a cell is blank or says that it has no value, as R's NA does. */
    public boolean isMissing(int column) {
        return text(column).isEmpty() || text(column).equals("NA");
    }

    /** A cell that must be a finite number. */
    public double number(int column) {
        try {
            return Double.parseDouble(text(column));
        } catch (NumberFormatException e) {
            throw error(columns.get(column) + " " + quote(text(column)) + " is not a number");
        }
    }

    /** A cell's number, or NaN if it holds none. */
    public double numberOrNaN(int column) {
        try {
            return Double.parseDouble(text(column));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /**
     * The fast way through a long table: works out what a row means once for each distinct content of these columns,
     * and on later rows gives the same answer without making a string. The meaning must depend on no other column, and
     * may be asked for again.
     */
    public <T> Supplier<T> memo(Supplier<T> meaning, int... keyColumns) {
        Map<List<String>, T> known = new HashMap<>();
        return () -> known.computeIfAbsent(
                Arrays.stream(keyColumns).mapToObj(this::text).toList(), _ -> meaning.get());
    }

    public Path file() {
        return file;
    }

    public long line() {
        return row.getStartingLineNumber();
    }

    /** An error about this row. */
    public InputException error(String message) {
        return new InputException(file + " line " + line() + ": " + message);
    }

    @Override
    public void close() {
        try {
            csv.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
