package org.roamkit.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes a UTF-8 CSV file row by row, with numbers at round-trip precision and text that stays text. */
public final class TableWriter implements AutoCloseable {
    private final CsvWriter csv;
    private final List<String> row = new ArrayList<>();

    public TableWriter(Path file, List<String> columns) {
        try {
            csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        row(columns);
    }

    /**
     * Writes one row. A cell is text, a number or a boolean; NaN is written blank. A list or a {@code double[]} stands
     * for one cell per element.
     */
    public void row(Object... cells) {
        row.clear();
        for (Object cell : cells) {
            add(cell);
        }
        csv.writeRecord(row);
    }

    private void add(Object cell) {
        switch (cell) {
            case List<?> cells -> cells.forEach(this::add);
            case double[] numbers -> {
                for (double number : numbers) {
                    row.add(format(number));
                }
            }
            case Double number -> row.add(format(number));
            case String text -> row.add(FormulaGuard.add(text));
            default -> row.add(cell.toString());
        }
    }

    /** A number as it is written: in full, but 2 for 2.0, and blank for NaN. */
    public static String format(double number) {
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        return Double.isNaN(number) ? "" : Double.toString(number);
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
