package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Table;

/** Applies {@link Setting#WHERE}, and the rule that only the test phase is fitted, to the rows of a study's tables. */
final class RowFilter {
    /** What becomes of a row. */
    enum Fate {
        KEEP,
        /** Not a test trial. It is not scored, but the subject lived through it. */
        OTHER_PHASE,
        /** From a session, phase, block or trial that was not asked for; it too is only not scored. */
        OTHER_TIME,
        /** Not part of the study. */
        EXCLUDED
    }

    static final String TEST = "test";

    /** Choosing by these chooses responses, and does not undo what the subject was taught on the other trials. */
    private static final Set<Role> WITHIN_A_RECORD =
            Set.of(Role.SESSION, Role.PHASE, Role.BLOCK, Role.TRIAL, Role.STIMULUS, Role.RESPONSE, Role.FEEDBACK);

    /** The values that an option allows in a column, and some that the column was seen to have. */
    static final class Condition {
        private static final int MOST_REMEMBERED = 200;

        private final String name;
        private final @Nullable Setting setting;
        private final List<String> wanted = new ArrayList<>();
        private final Set<String> met = new HashSet<>();
        private final Set<String> seen = new TreeSet<>(NaturalOrder.IDS);

        Condition(String name, @Nullable Setting setting) {
            this.name = name;
            this.setting = setting;
        }

        void want(String value) {
            wanted.add(value);
        }

        /** The column, or -1 for the file's name. */
        int column(Table table, Request request) {
            return isFileName(table, request, name) ? -1 : request.column(table, name);
        }

        boolean admits(Table table, Request request, int column) {
            String value = column < 0 ? request.subjectOf(table.file()) : table.text(column);
            // No option asks for the test phase, and it may be written in any case.
            int at = Recoder.indexOf(wanted, setting == null ? value.toLowerCase(Locale.ROOT) : value);
            if (at >= 0) {
                met.add(wanted.get(at));
            } else if (seen.size() < MOST_REMEMBERED && !value.isEmpty()) {
                seen.add(Recoder.spelt(value));
            }
            return at >= 0;
        }

        /** A value that no row has is a slip of the keyboard. */
        void refuseUnmet(String source) {
            for (String value : wanted) {
                if (!met.contains(value)) {
                    throw new InputException(Message.of(
                            source + ": no row has " + name + " " + quote(value) + ", which ",
                            Objects.requireNonNull(setting),
                            " asks for; " + Prose.suggest(value, seen)));
                }
            }
        }
    }

    /** What becomes of the rows that fail a condition. */
    private record Rule(Condition condition, Fate otherwise) {}

    private final Request request;
    private final Map<String, Rule> asked = new LinkedHashMap<>();
    private final Condition test = new Condition(Role.PHASE.label(), null);
    private final boolean everyPhase;

    RowFilter(Request request) {
        this.request = request;
        test.want(TEST);
        for (Map.Entry<String, String> each : request.where) {
            boolean isWithin = request.role(each.getKey())
                    .filter(WITHIN_A_RECORD::contains)
                    .isPresent();
            ask(Setting.WHERE, each.getKey(), each.getValue(), isWithin ? Fate.OTHER_TIME : Fate.EXCLUDED);
        }
        request.score.forEach(each -> ask(Setting.SCORE, each.getKey(), each.getValue(), Fate.OTHER_TIME));
        // A recoding for particular rows leaves none out. It is watched because one that fits no row reverses the keys.
        for (Request.Recoding each : request.recodings) {
            each.values().forEach(value -> ask(Setting.RECODE, each.column(), value, Fate.KEEP));
        }
        everyPhase = request.learning
                || Stream.concat(request.where.stream().map(Map.Entry::getKey), request.by.stream())
                        .anyMatch(name -> request.role(name).equals(Optional.of(Role.PHASE)));
    }

    private void ask(Setting setting, String column, String value, Fate otherwise) {
        String name = request.role(column).map(Role::label).orElse(column.toLowerCase(Locale.ROOT));
        asked.computeIfAbsent(setting.label() + " " + name, _ -> new Rule(new Condition(column, setting), otherwise))
                .condition
                .want(value);
    }

    /** Whether an option that names the subject means the file's name, there being no such column. */
    static boolean isFileName(Table table, Request request, String name) {
        return name.equalsIgnoreCase(Role.SUBJECT.label()) && request.column(table, Role.SUBJECT) < 0;
    }

    Supplier<Fate> bind(Table table) {
        List<Rule> rules = new ArrayList<>(asked.values());
        if (!everyPhase && request.column(table, Role.PHASE) >= 0) {
            rules.add(new Rule(test, Fate.OTHER_PHASE));
        }
        if (rules.isEmpty()) {
            return () -> Fate.KEEP;
        }
        int[] columns = rules.stream()
                .mapToInt(each -> each.condition.column(table, request))
                .toArray();
        return table.memo(() -> judge(table, rules, columns), columns);
    }

    private Fate judge(Table table, List<Rule> rules, int[] columns) {
        Fate fate = Fate.KEEP;
        for (int i = 0; i < columns.length; i++) {
            Rule each = rules.get(i);
            if (!each.condition.admits(table, request, columns[i]) && each.otherwise.compareTo(fate) > 0) {
                fate = each.otherwise;
            }
        }
        return fate;
    }

    void refuseUnmet(String source) {
        asked.values().forEach(each -> each.condition.refuseUnmet(source));
        if (test.met.isEmpty() && !test.seen.isEmpty()) {
            throw new InputException(Message.of(
                    source + ": no row has phase \"test\"; the phases are " + Prose.list(test.seen)
                            + ". Choose with, for example, ",
                    Setting.WHERE.at("phase", test.seen.iterator().next())));
        }
    }

    /** A clause that names the phases that were left out for not being the test. */
    Message otherPhases() {
        return test.seen.isEmpty()
                ? Message.of()
                : Message.of(
                        " (" + Prose.list(test.seen) + ")",
                        Message.hint(Setting.WHERE.at("phase", "NAME"), " chooses another"));
    }
}
