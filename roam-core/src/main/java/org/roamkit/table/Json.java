package org.roamkit.table;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import org.roamkit.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.jr.ob.JSON;

/** Small JSON documents as plain maps and lists. Jackson's object mapper would take longer to start than a fit. */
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

    /** Reads an object as maps, lists, text, numbers and booleans. */
    public static Map<String, Object> read(Path file) {
        try {
            Map<String, Object> object = JSON.std.mapFrom(file.toFile());
            if (object == null) {
                throw new InputException(file + ": not a JSON object");
            }
            return object;
        } catch (JacksonException e) {
            throw new InputException(file + ": not readable as JSON: " + quote(e.getOriginalMessage()), e);
        }
    }
}
