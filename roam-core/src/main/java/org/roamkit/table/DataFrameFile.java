package org.roamkit.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a data frame passes between Roam and R or Python, with its types and every digit. Both can read and write a whole
 * column of this layout in one call, with no further library. Such a file lasts for one call, and is never stored.
 *
 * <pre>
 * file    = signature, int rows, int columns, texts [working folder], column...
 * column  = texts [name, type, meaning], then for the type text: texts [its different values], an int for each row,
 *           which is the value's position or -1; for integer, number and boolean: a double for each row, or NaN
 * texts   = int count, int bytes, and each text in UTF-8 with a zero after it
 * </pre>
 *
 * An int has 4 bytes and a double 8, the least first.
 */
public final class DataFrameFile {
    static final String SIGNATURE = "\0ROAMDF\0";

    private DataFrameFile() {}

    /** Keeps the rows by column, and writes the file when it is closed. */
    public static TableWriter writer(Path file, Schema schema) {
        List<Cells> columns = schema.columns().stream().map(Cells::new).toList();
        return new TableWriter(
                schema,
                row -> {
                    for (int c = 0; c < columns.size(); c++) {
                        columns.get(c).add(row.get(c));
                    }
                },
                () -> write(file, columns));
    }

    static String nameOf(Column.Type type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    private static void write(Path file, List<Cells> columns) {
        try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
            out.write(SIGNATURE.getBytes(UTF_8));
            out.write(ints(columns.getFirst().rows, columns.size()));
            writeTexts(List.of(""), out);
            for (Cells each : columns) {
                each.writeTo(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeTexts(Collection<String> texts, OutputStream out) throws IOException {
        var joined = new ByteArrayOutputStream();
        for (String each : texts) {
            // R's text cannot hold a zero either.
            joined.write(each.replace('\0', '\ufffd').getBytes(UTF_8));
            joined.write(0);
        }
        out.write(ints(texts.size(), joined.size()));
        joined.writeTo(out);
    }

    private static byte[] ints(int first, int second) {
        return buffer(2 * Integer.BYTES).putInt(first).putInt(second).array();
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static final class Cells {
        private final Column column;
        private final Map<String, Integer> levels = new LinkedHashMap<>();
        private ByteBuffer values = buffer(256);
        private int rows;

        Cells(Column column) {
            this.column = column;
        }

        void add(@Nullable Object cell) {
            if (!values.hasRemaining()) {
                values = buffer(2 * values.capacity()).put(values.flip());
            }
            rows++;
            if (column.type() == Column.Type.TEXT) {
                values.putInt(cell instanceof String text ? levels.computeIfAbsent(text, _ -> levels.size()) : -1);
            } else if (cell instanceof Boolean yes) {
                values.putDouble(yes ? 1 : 0);
            } else {
                values.putDouble(cell instanceof Number number ? number.doubleValue() : Double.NaN);
            }
        }

        void writeTo(OutputStream out) throws IOException {
            writeTexts(List.of(column.name(), nameOf(column.type()), column.meaning()), out);
            if (column.type() == Column.Type.TEXT) {
                writeTexts(levels.keySet(), out);
            }
            out.write(values.array(), values.arrayOffset(), values.position());
        }
    }
}
