package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Table;

/** The values that a setting allows in a column, or rules out; and some that the column was seen to have. */
final class RowCondition {
    private static final int MOST_REMEMBERED = 200;
    private static final String NUMBER = "-?\\d*\\.?\\d+";
    private static final Pattern RANGE = Pattern.compile("(" + NUMBER + ") *[-–] *(" + NUMBER + ")");
    private static final Pattern ONE_NUMBER = Pattern.compile(NUMBER);

    private record Range(double least, double most) {}

    private final String name;
    private final @Nullable Setting setting;
    private final List<String> wanted = new ArrayList<>();
    private final List<String> excluded = new ArrayList<>();

    /** Those of the values that stand for every number from one to another. */
    private final Map<String, Range> ranges = new HashMap<>();

    private final Set<String> met = new HashSet<>();
    private final Set<String> seen = new TreeSet<>(NaturalOrder.IDS);

    /** Train and train are one phase. */
    private final boolean ignoresCase;

    RowCondition(String name, @Nullable Setting setting, Request request) {
        ignoresCase = request.is(Role.PHASE, name);
        this.name = name;
        this.setting = setting;
    }

    /** Allows this very value. */
    void want(String value) {
        wanted.add(value);
    }

    void add(Selection selection) {
        (selection.isExcluded() ? excluded : wanted).add(selection.value());
        Matcher ends = RANGE.matcher(selection.value());
        if (ends.matches()) {
            ranges.put(
                    selection.value(), new Range(Double.parseDouble(ends.group(1)), Double.parseDouble(ends.group(2))));
        }
    }

    /** A value that the column holds, such as the id 12-1, is no range. */
    void takeAsId(String held) {
        ranges.remove(held);
    }

    /** Looks for such ids before any row is judged, since the first of them may be on the last row. */
    void findIds(List<Path> files, Request request) {
        for (int at = 0; at < files.size() && !ranges.isEmpty(); at++) {
            try (Table table = request.open(files.get(at))) {
                int column = column(table, request);
                Supplier<String> value = table.memo(() -> text(table, request, column), column);
                while (table.next()) {
                    takeAsId(value.get());
                }
            } catch (InputException _) {
                // The file is refused, or left out, when it is read.
            }
        }
    }

    /** The column, or -1 for the file's name. */
    int column(Table table, Request request) {
        return request.columnOrFileName(table, name);
    }

    private static String text(Table table, Request request, int column) {
        return column < 0 ? request.subjectOf(table.file()) : table.text(column);
    }

    boolean admits(Table table, Request request, int column) {
        String value = text(table, request, column);
        return column < 0 ? admits(value) : admits(value, ranges.isEmpty() ? Double.NaN : table.numberOrNaN(column));
    }

    boolean admits(String value) {
        return admits(value, ONE_NUMBER.matcher(value).matches() ? Double.parseDouble(value) : Double.NaN);
    }

    private boolean admits(String value, double number) {
        boolean isWanted = meets(wanted, value, number);
        boolean isExcluded = meets(excluded, value, number);
        if (!isWanted && !isExcluded && seen.size() < MOST_REMEMBERED && !value.isEmpty()) {
            seen.add(Names.withoutExponent(value));
        }
        return (isWanted || wanted.isEmpty()) && !isExcluded;
    }

    private boolean meets(List<String> values, String value, double number) {
        int exact = ignoresCase
                ? Names.indexOf(values.stream().map(RowCondition::lower).toList(), lower(value))
                : Names.indexOf(values, value);
        boolean meetsAny = false;
        for (int at = 0; at < values.size(); at++) {
            Range range = ranges.get(values.get(at));
            if ((exact >= 0 && (at == exact || (ignoresCase && values.get(at).equalsIgnoreCase(value))))
                    || (range != null && range.least <= number && number <= range.most)) {
                met.add(values.get(at));
                meetsAny = true;
            }
        }
        return meetsAny;
    }

    private static String lower(String value) {
        return value.toLowerCase(Locale.ROOT);
    }

    /** The first value that no row has had. */
    Optional<String> unmet() {
        return Stream.concat(wanted.stream(), excluded.stream())
                .filter(value -> !met.contains(value))
                .findFirst();
    }

    /** Some of the values that the setting does not name. */
    Set<String> seen() {
        return seen;
    }

    /** A value that no row has is a slip of the keyboard. */
    void refuseUnmet(String source) {
        unmet().ifPresent(value -> {
            throw new InputException(Message.of(
                    source + ": no row has " + name + " " + quote(value) + ", which ",
                    Objects.requireNonNull(setting),
                    (wanted.contains(value) ? " asks for; " : " leaves out; ") + advice(value)));
        });
    }

    private String advice(String value) {
        if (value.contains(",")) {
            return "for several values, repeat the option";
        }
        Range range = ranges.get(value);
        if (range == null) {
            return Prose.suggest(value, seen);
        }
        return range.least > range.most
                ? "a range begins with its lower end"
                : "a range takes numbers, and the column has " + (seen.isEmpty() ? "no others" : Prose.list(seen));
    }
}
