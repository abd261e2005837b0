package org.roamkit.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.roamkit.InputException;

/** Rows of text parted by commas, semicolons, tabs, bars or runs of spaces. */
final class DelimitedRows implements RowSource {
    /** A comma comes after the others, since it may be a decimal mark in their files. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

    private static final int ROWS_TO_DETECT = 40;

    private final Text text;
    private final char separator;
    private final Filler filler;
    private final CsvReader<Row> csv;
    private final Iterator<Row> rows;

    DelimitedRows(Text text, String sample, String given) throws IOException {
        this.text = text;
        separator = given.isEmpty() ? detect(sample) : given.charAt(0);
        filler = new Filler(separator);
        csv = parser(separator, sample).allowUnclosedQuote(false).build(filler, text.open());
        rows = csv.iterator();
    }

    private static CsvReader.CsvReaderBuilder parser(char separator, String sample) {
        // The parser that allows spaces around quotes is the slower one.
        boolean padded = separator != ' ' && (sample.contains(separator + " \"") || sample.contains("\" " + separator));
        return CsvReader.builder()
                .trimWhitespacesAroundQuotes(padded)
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Row.MOST_CHARS);
    }

    /** The separator that parts the most rows, and the most alike. Spaces also occur within cells, so they come last. */
    private static char detect(String sample) {
        char best = ',';
        double highest = 0;
        for (char each : SEPARATORS) {
            double score = regularity(sample, each);
            if (score > highest) {
                best = each;
                highest = score;
            }
        }
        double spaces = highest < 2 ? regularity(sample, ' ') : 0;
        // Of two lines, the last may have been cut short.
        return spaces == 2 || (highest == 0 && spaces == 1 && !sample.endsWith("\n")) || (highest < 0.5 && spaces > 1)
                ? ' '
                : best;
    }

    /** The share of rows with several cells, plus the share with the commonest such number: 2 at best. */
    private static double regularity(String sample, char separator) {
        if (sample.indexOf(separator) < 0) {
            return 0;
        }
        List<Integer> widths = firstWidths(sample, separator);
        List<Integer> parted = widths.stream().filter(width -> width > 1).toList();
        int commonest = 0;
        for (Integer width : parted) {
            commonest = Math.max(commonest, Collections.frequency(parted, width));
        }
        return (parted.size() + commonest) / (double) Math.max(widths.size(), 1);
    }

    private static List<Integer> firstWidths(String sample, char separator) {
        List<Integer> widths = new ArrayList<>();
        Iterator<Row> rows = parser(separator, sample)
                .allowUnclosedQuote(true)
                .build(new Filler(separator), sample)
                .iterator();
        try {
            while (widths.size() < ROWS_TO_DETECT && rows.hasNext()) {
                Row row = rows.next();
                if (!row.isEmpty()) {
                    widths.add(row.size());
                }
            }
        } catch (CsvParseException _) {
            widths.add(1); // Quotes that do not end at this separator count against it.
        }
        return widths;
    }

    @Override
    public boolean next(Row row) throws IOException {
        filler.row = row;
        try {
            if (!rows.hasNext()) {
                return false;
            }
            rows.next();
            if (filler.swallowed.areIn(row)) {
                throw new InputException(
                        text.file() + " line " + row.line + ": a cell from this line on holds what look"
                                + " like rows, between two quotation marks; remove the marks if they are stray, or else the"
                                + " cell's line breaks");
            }
            return true;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (cause instanceof InputException || cause instanceof Row.TooLong) {
                throw (RuntimeException) cause;
            }
            if (cause instanceof OutOfMemoryError memory) {
                throw memory;
            }

            throw new InputException(
                    text.file() + " line " + row.line
                            + ": a cell's opening quotation mark has no closing one at the cell's end;"
                            + " add it, and double any within the cell (or a cell is past the limit of 8 million characters)",
                    e);
        }
    }

    @Override
    public boolean endsWithinALine() throws IOException {
        char last = '\n';
        char[] buffer = new char[1 << 13];
        try (Reader reader = text.open()) {
            for (int count; (count = reader.read(buffer)) > 0; ) {
                last = buffer[count - 1];
            }
        }
        return last != '\n' && last != '\r';
    }

    @Override
    public String format() {
        return ReadOptions.MARKS.getOrDefault(separator(), separator()) + "-separated, " + text.charset();
    }

    @Override
    public String separator() {
        return String.valueOf(separator);
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }

    /** Takes cells from the parser's buffer into a row, making no strings. */
    private static final class Filler extends CsvCallbackHandler<Row> {
        private final boolean padded;
        private final SwallowedRows swallowed;
        private Row row = new Row();

        Filler(char separator) {
            padded = separator == ' ';
            swallowed = new SwallowedRows(separator);
        }

        @Override
        protected void beginRecord(long line) {
            row.begin(line);
            swallowed.beginRow();
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (row.size() == 0) {
                row.startsQuoted = quoted;
            }
            if (quoted) {
                swallowed.seeQuoted(row.size(), buffer, offset, length);
            }
            if (length > 0 || quoted || !padded) {
                row.add(buffer, offset, length);
            }
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return row.size();
        }

        @Override
        protected Row buildRecord() {
            return row;
        }
    }
}
