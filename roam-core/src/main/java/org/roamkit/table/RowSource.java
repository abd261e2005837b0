package org.roamkit.table;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import org.roamkit.InputException;

/** The rows of a file in one format, with no thought of which is the header. */
interface RowSource extends Closeable {
    /** Fills in the next row, if there is one. */
    boolean next(Row row) throws IOException;

    /** The format in words, for the user. */
    String format();

    /** What parts the cells; empty where the format is not delimited text. */
    default String separator() {
        return "";
    }

    /** Whether the format itself names the columns, in the first row. */
    default boolean startsWithHeader() {
        return false;
    }

    /** Goes by the content, since exports are often named .xls or .csv whatever they hold. */
    static RowSource open(Path file, ReadOptions options) throws IOException {
        if (Bytes.startsWith(file, 'P', 'K', 3, 4)) {
            return WorkbookRows.open(file, options);
        }
        if (Bytes.startsWith(file, 0xd0, 0xcf, 0x11, 0xe0)) {
            throw new InputException(file + ": an old .xls workbook, or one with a password; save it as .xlsx or CSV");
        }
        Text text = Text.of(file, options.encoding());
        String sample = text.sample();
        if (Text.isBinary(sample)) {
            throw new CharacterCodingException();
        }
        return Text.isJson(sample) ? JsonRows.open(text) : new DelimitedRows(text, sample, options.separator());
    }
}
