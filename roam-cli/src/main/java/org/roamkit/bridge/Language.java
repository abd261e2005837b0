package org.roamkit.bridge;

import java.util.List;
import java.util.stream.Collectors;
import org.roamkit.Prose;

/** How a script spells Roam's commands, options and values. */
enum Language {
    PYTHON("roamkit.", "=", "True", "[%s]", "{%s: %s}"),
    R("roam_", " = ", "TRUE", "c(%s)", "list(%s = %s)");

    private final String prefix;
    private final String equals;
    private final String yes;
    private final String list;
    private final String pair;

    Language(String prefix, String equals, String yes, String list, String pair) {
        this.prefix = prefix;
        this.equals = equals;
        this.yes = yes;
        this.list = list;
        this.pair = pair;
    }

    String function(String command) {
        return prefix + command;
    }

    /** From the name of an option, without its first dashes. */
    String argument(String option) {
        return this == PYTHON && option.equals("from") ? "from_" : option.replace('-', '_');
    }

    /** Such as {@code where={"phase": "test"}}, or only the name if there are no values. */
    String giving(String option, String key, List<String> values) {
        if (values.isEmpty()) {
            return argument(option);
        }
        String literals = values.stream().map(Language::literal).collect(Collectors.joining(", "));
        String value = values.size() == 1 ? literals : list.formatted(literals);
        return argument(option) + equals + (key.isEmpty() ? value : pair.formatted(Prose.quote(key), value));
    }

    String switchingOn(String option) {
        return argument(option) + equals + yes;
    }

    private static String literal(String value) {
        return value.matches("-?(0|[1-9]\\d*)(\\.\\d*[1-9])?") ? value : Prose.quote(value);
    }
}
