package org.roamkit.table;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.roamkit.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * JSON objects as rows: in an array, in several arrays one after another, one to a line, or in the array that starts a
 * wrapping object. Their keys may differ, so a first pass collects the columns.
 */
final class JsonRows implements RowSource {
    /** Python writes a missing number as NaN. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .build();

    private static final Pattern WRAPPED =
            Pattern.compile("\\s*\\{\\s*\"(trials|data|rows|records|results)\"\\s*:\\s*\\[\\s*\\{");
    private static final int MOST_KEYS = 20_000;

    private final Text text;
    private final boolean wrapped;
    private final boolean fenced;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final JsonParser json;
    private boolean headerGiven;

    private JsonRows(Text text) throws IOException {
        this.text = text;
        String sample = text.sample();
        wrapped = WRAPPED.matcher(Text.pastComments(sample)).lookingAt();
        fenced = sample.contains("```");
        try (JsonParser first = start()) {
            while (toNextObject(first)) {
                collectKeys(first);
            }
        }
        json = start();
    }

    static RowSource open(Text text) throws IOException {
        try {
            return new JsonRows(text);
        } catch (JacksonException e) {
            throw unreadable(text, e);
        }
    }

    private JsonParser start() throws IOException {
        JsonParser parser =
                FACTORY.createParser(ObjectReadContext.empty(), fenced ? unfenced(text.open()) : text.open());
        if (wrapped) {
            parser.nextToken();
            parser.nextToken();
        }
        return parser;
    }

    /** Turns the fences of Markdown into comments. No line of JSON starts with a backtick, so no value changes. */
    private static Reader unfenced(Reader reader) {
        return new FilterReader(reader) {
            private boolean startsLine = true;

            @Override
            public int read(char[] buffer, int from, int length) throws IOException {
                int count = super.read(buffer, from, length);
                for (int at = from; at < from + count; at++) {
                    char each = buffer[at];
                    buffer[at] = startsLine && each == '`' ? '#' : each;
                    startsLine = each == '\n' || each == '\r' || (startsLine && each <= ' ');
                }
                return count;
            }
        };
    }

    private boolean toNextObject(JsonParser parser) {
        for (JsonToken token; (token = parser.nextToken()) != null; ) {
            if (token == JsonToken.START_OBJECT) {
                return true;
            } else if (token == JsonToken.END_ARRAY && wrapped) {
                return false;
            } else if (token.isScalarValue()) {
                throw error(parser, "a table in JSON must be an array of objects, one for each row");
            }
        }
        return false;
    }

    private void collectKeys(JsonParser parser) {
        long start = parser.currentLocation().getCharOffset();
        boolean onlyNested = parser.streamReadContext().getParent().inRoot();
        for (String key; (key = parser.nextName()) != null; parser.skipChildren()) {
            columns.putIfAbsent(key, columns.size());
            onlyNested &= parser.nextToken().isStructStart();
            if (columns.size() > MOST_KEYS) {
                throw error(parser, "more than the limit of 20,000 different keys");
            }
        }
        if (parser.currentLocation().getCharOffset() - start > Row.MOST_CHARS) {
            throw error(parser, "this row is past the limit of 8 million characters");
        }
        if (onlyNested) {
            throw error(
                    parser,
                    "a table in JSON must be an array of objects, one for each row; in pandas, use orient=\"records\"");
        }
    }

    @Override
    public boolean next(Row row) throws IOException {
        if (!headerGiven) {
            headerGiven = true;
            row.begin(1);
            columns.keySet().forEach(row::add);
            return true;
        }
        try {
            if (!toNextObject(json)) {
                return false;
            }
            row.begin(json.currentTokenLocation().getLineNr());
            String[] cells = new String[columns.size()];
            Arrays.fill(cells, "");
            for (String key; (key = json.nextName()) != null; ) {
                cells[requireNonNull(columns.get(key))] = cell(json.nextToken());
            }
            for (String cell : cells) {
                row.add(cell);
            }
            return true;
        } catch (JacksonException e) {
            throw unreadable(text, e);
        }
    }

    /** An array or an object within a row stays JSON, as in jsPsych's own CSV. */
    private String cell(JsonToken token) {
        if (!token.isStructStart()) {
            return token == JsonToken.VALUE_NULL ? "" : json.getString();
        }
        var nested = new StringWriter();
        try (JsonGenerator copy = FACTORY.createGenerator(ObjectWriteContext.empty(), nested)) {
            copy.copyCurrentStructure(json);
        }
        return nested.toString();
    }

    private InputException error(JsonParser parser, String message) {
        return new InputException(
                text.file() + " line " + parser.currentTokenLocation().getLineNr() + ": " + message);
    }

    private static InputException unreadable(Text text, JacksonException e) throws IOException {
        if (e.getCause() instanceof IOException cause) {
            throw cause;
        }
        String line = e.getLocation() == null ? "" : " line " + e.getLocation().getLineNr();
        return new InputException(text.file() + line + ": not valid JSON: " + quote(e.getOriginalMessage()), e);
    }

    @Override
    public String format() {
        return "JSON, " + text.charset();
    }

    @Override
    public boolean startsWithHeader() {
        return true;
    }

    @Override
    public void close() {
        json.close();
    }
}
