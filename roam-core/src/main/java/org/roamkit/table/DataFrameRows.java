package org.roamkit.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.roamkit.InputException;

/** The rows of a data frame from R or Python, in the layout that {@link DataFrameFile} describes. */
final class DataFrameRows implements RowSource {
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfDouble DOUBLE =
            ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** The levels are a text column's different values, and its cells start at this byte. */
    private record Cells(String name, boolean isText, List<char[]> levels, long start) {}

    private final Arena arena = Arena.ofShared();
    private final MemorySegment bytes;
    private final List<Cells> columns = new ArrayList<>();
    private final Path folder;
    private final int rows;
    private long position = DataFrameFile.SIGNATURE.length();
    private int line;

    DataFrameRows(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            rows = readInt();
            int count = readInt();
            folder = Path.of(readTexts().get(0));
            refuseSize(file, count);
            while (columns.size() < count) {
                columns.add(readColumn());
            }
        } catch (IOException | RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    private void refuseSize(Path file, int columnCount) {
        if (rows == 0 || columnCount == 0) {
            throw new InputException(file + ": the data frame has no " + (rows == 0 ? "rows" : "columns"));
        } else if (rows > RowLimit.MOST) {
            throw RowLimit.passedBy(file);
        }
    }

    private Cells readColumn() {
        List<String> about = readTexts();
        boolean isText = about.get(1).equals(DataFrameFile.nameOf(Column.Type.TEXT));
        List<char[]> levels =
                isText ? readTexts().stream().map(String::toCharArray).toList() : List.of();
        var cells = new Cells(about.get(0), isText, levels, position);
        position += rows * (isText ? INT : DOUBLE).byteSize();
        return cells;
    }

    private int readInt() {
        position += INT.byteSize();
        return bytes.get(INT, position - INT.byteSize());
    }

    private List<String> readTexts() {
        int count = readInt();
        int length = readInt();
        byte[] joined = bytes.asSlice(position, length).toArray(ValueLayout.JAVA_BYTE);
        position += length;
        return List.of(new String(joined, UTF_8).split("\0", -1)).subList(0, count);
    }

    /** The names are on line 0, so that a row has the number that it has in R. */
    @Override
    public boolean next(Row row) {
        if (line > rows) {
            return false;
        }
        row.begin(line);
        for (Cells column : columns) {
            if (line == 0) {
                row.add(column.name);
            } else if (!column.isText) {
                row.add(Csv.format(bytes.get(DOUBLE, column.start + (line - 1) * DOUBLE.byteSize())));
            } else {
                int level = bytes.get(INT, column.start + (line - 1) * INT.byteSize());
                char[] text = level < 0 ? new char[0] : column.levels.get(level);
                row.add(text, 0, text.length);
            }
        }
        line++;
        return true;
    }

    @Override
    public boolean hasTypes() {
        return true;
    }

    @Override
    public boolean isText(int cell) {
        return columns.get(cell).isText;
    }

    /** A data frame is nowhere, so its cells name files from the user's working folder. */
    @Override
    public Path beside(Path table, String name) {
        return folder.resolve(name);
    }

    @Override
    public String lineInWords(long line) {
        return "row " + line;
    }

    @Override
    public String format() {
        return "a data frame";
    }

    @Override
    public boolean startsWithHeader() {
        return true;
    }

    @Override
    public void close() {
        arena.close();
    }
}
