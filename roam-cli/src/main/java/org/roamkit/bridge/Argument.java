package org.roamkit.bridge;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;
import org.roamkit.Setting;
import picocli.CommandLine.Model.ArgSpec;

/**
 * One argument of a function in R or Python, which is an option of the command of that name.
 *
 * @param name as an option has it, without the first dashes
 * @param isOption false for what a command takes by position
 * @param choices the words that it may be, or none if it may be any
 */
record Argument(
        String name,
        Kind kind,
        boolean isOption,
        boolean isRequired,
        boolean takesSeveral,
        List<String> choices,
        String description) {
    enum Kind {
        SWITCH,
        INTEGER,
        NUMBER,
        TEXT,
        /** KEY=VALUE, which a script gives as a mapping. */
        PAIRS,
        MODEL,
        /** A path, a data frame, or an earlier result. */
        DATA,
        /** A folder to write. */
        FOLDER
    }

    private static final Set<String> LABELS_OF_DATA = Set.of("FILE", "DESIGN");

    static Argument of(String name, ArgSpec spec) {
        Class<?> type = spec.auxiliaryTypes()[0];
        List<String> choices = type.isEnum()
                ? Arrays.stream(type.getEnumConstants())
                        .map(each -> each.toString().toLowerCase(Locale.ROOT))
                        .toList()
                : List.of();
        return new Argument(
                name,
                kind(name, ClassUtils.primitiveToWrapper(type), spec.paramLabel()),
                spec.isOption(),
                spec.required(),
                spec.isMultiValue(),
                choices,
                String.join(" ", spec.description()));
    }

    private static Kind kind(String name, Class<?> type, String label) {
        if (type == Boolean.class) {
            return Kind.SWITCH;
        } else if (type == Integer.class || type == Long.class) {
            return Kind.INTEGER;
        } else if (type == Double.class) {
            return Kind.NUMBER;
        } else if (type == Path.class || LABELS_OF_DATA.contains(label)) {
            return name.equals(Setting.OUT.label()) ? Kind.FOLDER : Kind.DATA;
        }
        return label.equals("SPEC") ? Kind.MODEL : label.contains("=") ? Kind.PAIRS : Kind.TEXT;
    }

    Argument described(String words) {
        return new Argument(name, kind, isOption, isRequired, takesSeveral, choices, words);
    }

    Argument optional() {
        return new Argument(name, kind, isOption, false, takesSeveral, choices, description);
    }
}
