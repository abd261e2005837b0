package org.roamkit.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.roamkit.InputException;

/** Rows of text parted by commas, semicolons, tabs, bars or runs of spaces. */
final class DelimitedRows implements RowSource {
    /** A comma comes after the others, since it may be a decimal mark in their files. */
    private static final String SEPARATORS = "\t;,|";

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
        // The parser that allows spaces around quotes is the slower one.
        boolean padded = separator != ' ' && (sample.contains(separator + " \"") || sample.contains("\" " + separator));
        csv = parser(separator).allowUnclosedQuote(false).trimWhitespacesAroundQuotes(padded).build(filler, text.open());
        rows = csv.iterator();
    }

    private static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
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
        for (char each : SEPARATORS.toCharArray()) {
            double score = regularity(sample, each);
            if (score > highest) {
                best = each;
                highest = score;
            }
        }
        double spaces = highest < 2 ? regularity(sample, ' ') : 0;
        return spaces == 2 || (highest < 0.5 && spaces > 1) ? ' ' : best;
    }

    /** The share of rows with several cells, plus the share with the commonest such number: 2 at best. */
    private static double regularity(String sample, char separator) {
        if (sample.indexOf(separator) < 0) {
            return 0;
        }
        Map<Integer, Integer> widths = new HashMap<>();
        int count = 0;
        int parted = 0;
        int commonest = 0;
        var lenient = parser(separator).allowExtraCharsAfterClosingQuote(true).allowUnclosedQuote(true);
        for (Iterator<Row> rows = lenient.build(new Filler(separator), sample).iterator(); count < ROWS_TO_DETECT && rows.hasNext(); ) {
            Row row = rows.next();
            if (!row.isBlankFrom(0)) {
                count++;
                if (row.size() > 1) {
                    parted++;
                    commonest = Math.max(commonest, widths.merge(row.size(), 1, Integer::sum));
                }
            }
        }
        return (parted + commonest) / (double) Math.max(count, 1);
    }

    @Override
    public boolean next(Row row) throws IOException {
        filler.row = row;
        try {
            if (!rows.hasNext()) {
                return false;
            }
            rows.next();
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
            if (String.valueOf(cause.getMessage()).contains("buffer size")) {
                throw new Row.TooLong();
            }
            throw new InputException(text.file() + " line " + row.line + ": a cell's opening quotation mark has no closing one at the cell's end;"
                    + " add it, and double any within the cell", e);
        }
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
        private Row row = new Row();

        Filler(char separator) {
            padded = separator == ' ';
        }

        @Override
        protected void beginRecord(long line) {
            row.begin(line);
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (row.size() == 0) {
                row.startsQuoted = quoted;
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
