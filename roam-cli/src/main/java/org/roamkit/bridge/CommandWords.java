package org.roamkit.bridge;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.bridge.Argument.Kind;
import org.roamkit.table.Csv;
import tools.jackson.databind.JsonNode;

/**
 * Turns a script's arguments into the words of a command, so that both take one path and give the same numbers.
 *
 * @param folder the script's working folder, which this process does not share
 * @param home what ~ stands for
 */
record CommandWords(Signature signature, Path folder, Path home) {
    /** The key of an object that stands for a data frame or a result, which the script has put in the scratch folder. */
    private static final String WRITTEN = "written as";

    /** The command, its options, and then what it takes by position. */
    List<String> of(JsonNode given, List<String> furtherOptions) {
        List<String> words = new ArrayList<>(List.of(signature.command()));
        List<String> byPosition = new ArrayList<>();
        for (Argument argument : signature.arguments()) {
            List<String> values =
                    values(argument, given.path(signature.language().argument(argument.name())));
            check(argument, values);
            if (!argument.isOption()) {
                byPosition.addAll(values);
            } else if (argument.kind() == Kind.SWITCH) {
                words.addAll(values.equals(List.of("true")) ? List.of("--" + argument.name()) : List.of());
            } else if (!argument.equals(Signature.OWN_MODELS)) {
                values.forEach(value -> words.add("--" + argument.name() + "=" + value));
            }
        }
        if (byPosition.isEmpty()) {
            throw error(signature.arguments().getFirst(), "is missing; give a data frame or a path");
        }
        furtherOptions.stream().filter(each -> !words.contains(each)).toList().forEach(words::add);
        if (words.contains("--save") && given.findValue(WRITTEN) != null) {
            throw new InputException("`save` keeps the options in the folder of the data, and a data frame has none");
        }
        words.add("--");
        words.addAll(byPosition);
        return words;
    }

    private void check(Argument argument, List<String> values) {
        if (values.isEmpty() && argument.isRequired()) {
            throw error(argument, "is missing");
        } else if (values.size() > 1 && !argument.takesSeveral()) {
            throw error(argument, "takes one value, not " + values.size());
        } else if (argument.kind() == Kind.SWITCH && !Set.of("true", "false").containsAll(values)) {
            throw error(argument, "must be true or false, not " + Prose.quote(values.getFirst()));
        }
    }

    private List<String> values(Argument argument, JsonNode given) {
        if (given.isMissingNode() || given.isNull()) {
            return List.of();
        } else if (given.isArray()) {
            return given.valueStream()
                    .flatMap(each -> element(argument, each).stream())
                    .toList();
        } else if (given.has(WRITTEN)) {
            if (argument.kind() != Kind.DATA) {
                throw error(argument, "cannot be a data frame or a result");
            }
            return List.of(given.path(WRITTEN).asString());
        } else if (given.isObject()) {
            // Elsewhere the names of a list, which R's vectors often have, mean nothing.
            return given.propertyStream()
                    .flatMap(entry -> element(argument, entry.getValue()).stream()
                            .map(value -> argument.kind() == Kind.PAIRS ? entry.getKey() + "=" + value : value))
                    .toList();
        }
        String text = given.isFloatingPointNumber() ? Csv.format(given.asDouble()) : given.asString();
        return List.of(
                switch (argument.kind()) {
                    case DATA, FOLDER -> path(argument, text);
                    case SWITCH -> text.toLowerCase(Locale.ROOT);
                    default -> text;
                });
    }

    private List<String> element(Argument argument, JsonNode given) {
        if (given.isNull()) {
            throw error(argument, "has a missing value in it");
        }
        return values(argument, given);
    }

    /** What names no file is left as it is, since it may be a built-in design. */
    private String path(Argument argument, String typed) {
        try {
            Path path = typed.startsWith("~/") ? home.resolve(typed.substring(2)) : folder.resolve(typed);
            return argument.kind() == Kind.FOLDER || Files.exists(path) ? path.toString() : typed;
        } catch (InvalidPathException _) {
            throw error(argument, "cannot be " + Prose.quote(typed) + ", which is not a file's name on this computer");
        }
    }

    private InputException error(Argument argument, String fault) {
        return new InputException("`" + signature.language().argument(argument.name()) + "` " + fault);
    }
}
