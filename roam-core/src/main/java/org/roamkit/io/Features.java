package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.MissingColumnException;
import org.roamkit.table.Table;

/**
 * The columns that the user names as features: one by one, as a numbered series ({@code x1-x9}), as the columns from one
 * to another ({@code x1:y9}), or by a pattern ({@code unit*}). A column of that very name comes before any of these.
 */
final class Features {
    private static final Pattern SERIES = Pattern.compile("(.*?)(\\d{1,6}) *[-–] *(?i:\\1)?(\\d{1,6})");

    private Features() {}

    /** The features' names, each of which the table can find. */
    static List<String> in(Table table, Request request, Notes notes) {
        Map<Integer, String> found = new LinkedHashMap<>();
        for (String typed : request.features) {
            boolean isOne = table.find(typed) >= 0;
            List<String> names = isOne ? List.of(typed) : several(table, request, typed);
            for (String name : names) {
                if (found.put(
                                table.require(name),
                                Table.isColumnNumber(name) ? table.columns().get(table.require(name)) : name)
                        != null) {
                    throw new InputException(
                            Message.of(table.file() + ": ", Setting.FEATURES, " has " + quote(name) + " twice"));
                }
            }
            if (!isOne) {
                refuseAnswers(table, request, typed, names);
                notes.add("The features " + typed + " are " + Prose.count(names.size(), "column") + ": "
                        + Prose.list(names) + ".");
            }
        }
        return List.copyOf(found.values());
    }

    static boolean areIn(Table table, Request request) {
        try {
            in(table, request, new Notes());
            return true;
        } catch (MissingColumnException _) {
            return false;
        }
    }

    /** Whether a table has even one of them. */
    static boolean anyIn(Table table, Request request) {
        return request.features.stream()
                .anyMatch(typed -> table.find(typed) >= 0
                        || several(table, request, typed).stream().anyMatch(name -> table.find(name) >= 0));
    }

    /** What results call a feature. A bare number would read as a value. */
    static String title(Table table, String name) {
        return table.isNumbered() ? "column" + name : name;
    }

    /** What it stands for or, if that is nothing, itself, which is then reported as missing. */
    private static List<String> several(Table table, Request request, String typed) {
        Matcher series = SERIES.matcher(typed);
        List<String> names = typed.contains("*") || typed.contains("?")
                ? matching(table, request, typed)
                : series.matches() ? series(table, series) : between(table, typed);
        return names.isEmpty() ? List.of(typed) : names;
    }

    /** A pattern passes over the columns that have a role, so that s* is not also the subject. */
    private static List<String> matching(Table table, Request request, String pattern) {
        Set<Integer> roles = Role.OF_CATEGORIZATION.stream()
                .map(role -> request.sharedColumn(table, role))
                .collect(Collectors.toSet());
        return IntStream.range(0, table.columns().size())
                .filter(column -> !roles.contains(column))
                .mapToObj(table.columns()::get)
                .filter(name -> !name.isEmpty() && FilenameUtils.wildcardMatch(name, pattern, IOCase.INSENSITIVE))
                .sorted(NaturalOrder.IDS)
                .toList();
    }

    /** It stops at the first that the table lacks, since that is an error, however long the series. */
    private static List<String> series(Table table, Matcher ends) {
        List<String> names = new ArrayList<>();
        for (int n = Integer.parseInt(ends.group(2)); n <= Integer.parseInt(ends.group(3)); n++) {
            String digits = Integer.toString(n);
            names.add(ends.group(1) + "0".repeat(Math.max(0, ends.group(2).length() - digits.length())) + digits);
            if (table.find(names.getLast()) < 0) {
                break;
            }
        }
        return names;
    }

    private static List<String> between(Table table, String typed) {
        for (int at = 1; at < typed.length() - 1; at++) {
            if (":-–".indexOf(typed.charAt(at)) >= 0) {
                int first = table.find(typed.substring(0, at).strip());
                int last = table.find(typed.substring(at + 1).strip());
                if (first >= 0 && last >= 0) {
                    return table.columns().subList(Math.min(first, last), Math.max(first, last) + 1);
                }
            }
        }
        return List.of();
    }

    /** A range that is one too long would let every model see the answer. */
    private static void refuseAnswers(Table table, Request request, String typed, List<String> names) {
        Set<Integer> columns = names.stream().map(table::find).collect(Collectors.toSet());
        for (Role role : List.of(Role.CATEGORY, Role.RESPONSE)) {
            if (columns.contains(request.sharedColumn(table, role))) {
                throw new InputException(Message.of(
                        table.file() + ": ",
                        Setting.FEATURES.to(typed),
                        " takes in the " + role.label() + " column; end the range before it, or give two"));
            }
        }
    }
}
