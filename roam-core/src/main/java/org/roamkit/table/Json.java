package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Small JSON documents as plain maps and lists. It streams, since Jackson's object mapper takes longer to start than a fit. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /** Writes maps, collections, numbers and booleans as such, and anything else as its text. */
    public static void write(Path file, Map<String, ?> document) {
        var indented = new ObjectWriteContext.Base() {
            @Override
            public DefaultPrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter();
            }
        };
        try (JsonGenerator json = FACTORY.createGenerator(indented, file, JsonEncoding.UTF8)) {
            write(json, document);
            json.writeRaw('\n');
        }
    }

    private static void write(JsonGenerator json, Object value) {
        switch (value) {
            case Map<?, ?> map -> {
                json.writeStartObject();
                map.forEach((name, entry) -> write(json.writeName(name.toString()), entry));
                json.writeEndObject();
            }
            case Collection<?> list -> {
                json.writeStartArray();
                list.forEach(entry -> write(json, entry));
                json.writeEndArray();
            }
            case Number number -> json.writeNumber(number.toString());
            case Boolean truth -> json.writeBoolean(truth);
            default -> json.writeString(value.toString());
        }
    }

    /** Reads an object as maps and lists, with every other value as its text. */
    public static Map<String, Object> read(Path file) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), file)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new InputException(file + ": not a JSON object");
            }
            return readObject(json);
        } catch (JacksonException e) {
            throw new InputException(file + ": not readable as JSON: " + quote(e.getOriginalMessage()), e);
        }
    }

    private static Map<String, Object> readObject(JsonParser json) {
        Map<String, Object> map = new LinkedHashMap<>();
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = json.currentName();
            json.nextToken();
            map.put(name, readValue(json));
        }
        return map;
    }

    private static Object readValue(JsonParser json) {
        if (json.isExpectedStartObjectToken()) {
            return readObject(json);
        }
        if (!json.isExpectedStartArrayToken()) {
            return json.getString();
        }
        List<Object> list = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            list.add(readValue(json));
        }
        return list;
    }
}
