package org.roamkit.table;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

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

    /** Whether the format stores each column's type. Its text is then only text: NA is no gap, and no formula is guarded. */
    default boolean hasTypes() {
        return false;
    }

    /** Whether that type is text, whatever the cells look like. */
    default boolean isText(int cell) {
        return false;
    }

    /** Whether it is a script's own array, which may have had room for more trials than were run. */
    default boolean isArray() {
        return false;
    }

    /** The file that a cell of the table names. */
    default Path beside(Path table, String name) {
        return table.resolveSibling(name);
    }

    default String lineInWords(long line) {
        return "line " + line;
    }

    /** Whether the file is text whose last line has no line break. This may read the whole file. */
    default boolean endsWithinALine() throws IOException {
        return false;
    }

    /** Goes by the content, since exports are often named .xls or .csv whatever they hold. */
    static RowSource open(Path file, ReadOptions options) throws IOException {
        String head = Bytes.head(file);
        if (head.startsWith(DataFrameFile.SIGNATURE)) {
            return new DataFrameRows(file);
        }
        if (head.startsWith("PK\3\4")) {
            return WorkbookRows.open(file, options);
        }
        if (head.startsWith("MATLAB 5.0 MAT-file")) {
            return MatRows.open(file, options);
        }
        if (OtherFormats.startsLikeOne(head)) {
            OtherFormats.refuse(file, head);
        }
        try {
            return ofText(Text.of(file, options.encoding()), options);
        } catch (CharacterCodingException e) {
            OtherFormats.refuse(file, head);
            throw e;
        }
    }

    private static RowSource ofText(Text text, ReadOptions options) throws IOException {
        String sample = text.sample();
        if (Text.isBinary(sample)) {
            throw new CharacterCodingException();
        }
        if (EPrimeRows.isOne(sample)) {
            return new EPrimeRows(text);
        }
        return Text.isJson(sample) ? JsonRows.open(text) : new DelimitedRows(text, sample, options.separator());
    }
}
