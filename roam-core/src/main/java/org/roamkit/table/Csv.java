package org.roamkit.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a table as a UTF-8 CSV file, with numbers at round-trip precision and text that stays text. */
public final class Csv {
    private Csv() {}

    public static TableWriter writer(Path file, Schema schema) {
        CsvWriter csv;
        try {
            csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(csv, schema.names());
        return new TableWriter(schema, row -> write(csv, row), () -> close(csv));
    }

    private static void write(CsvWriter csv, List<? extends @Nullable Object> row) {
        String[] fields = new String[row.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = field(row.get(i));
        }
        csv.writeRecord(fields);
    }

    private static String field(@Nullable Object cell) {
        if (cell instanceof String text) {
            return FormulaGuard.add(text);
        }
        return cell instanceof Double number ? format(number) : Objects.toString(cell, "");
    }

    /** A number as it is written: in full, but 2 for 2.0, and blank for NaN. */
    public static String format(double number) {
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        return Double.isNaN(number) ? "" : Double.toString(number);
    }

    private static void close(CsvWriter csv) {
        try {
            csv.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
