package org.roamkit.cli;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.roamkit.InputException;
import picocli.CommandLine.Option;

/** The options of every command that reads trials: which rows, whose, and in which columns. */
final class RowOptions {
    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description =
                    "Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for more values or more columns.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--pool", description = "Treat all subjects as one.")
    private boolean pool;

    @Option(
            names = "--column",
            paramLabel = "ROLE=NAME",
            description =
                    "A column has another name than Roam's own, as in subject=participant; with no header, as in response=5.")
    private List<String> columns = new ArrayList<>();

    List<Map.Entry<String, String>> where() {
        return where.stream()
                .map(typed -> sides(typed, "--where", "COLUMN=VALUE"))
                .toList();
    }

    boolean pool() {
        return pool;
    }

    /** The name of the column for each role. */
    Map<String, String> columns() {
        Map<String, String> roles = new LinkedHashMap<>();
        pairs(columns, "--column", "ROLE=NAME").forEach((role, name) -> {
            if (roles.put(role.toLowerCase(Locale.ROOT), name) != null) {
                throw new InputException("--column has " + quote(role) + " twice");
            }
        });
        return roles;
    }

    /** Each COLUMN=VALUE,VALUE as a column with each of its values. */
    static List<Map.Entry<String, String>> values(List<String> typed, String option) {
        return typed.stream()
                .map(each -> sides(each, option, "COLUMN=VALUES"))
                .flatMap(sides ->
                        Stream.of(sides.getValue().split(",", -1)).map(value -> Map.entry(sides.getKey(), value)))
                .toList();
    }

    /** A comma parts two pairs only after an equals sign and before another, so that it can be a key itself. */
    static Map<String, String> pairs(List<String> typed, String option, String form) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String list : typed) {
            for (String pair : list.split("(?<=[^,]),(?=[^=]+=)", -1)) {
                Map.Entry<String, String> sides = sides(pair, option, form);
                if (pairs.put(sides.getKey(), sides.getValue()) != null) {
                    throw new InputException(option + " has " + quote(sides.getKey()) + " twice");
                }
            }
        }
        return pairs;
    }

    private static Map.Entry<String, String> sides(String pair, String option, String form) {
        int equals = pair.indexOf('=', 1);
        if (equals < 0) {
            throw new InputException(option + " takes " + form + ", not " + quote(pair));
        }
        return Map.entry(
                pair.substring(0, equals).strip(), pair.substring(equals + 1).strip());
    }
}
