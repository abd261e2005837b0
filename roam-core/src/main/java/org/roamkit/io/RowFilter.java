package org.roamkit.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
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
    private static final Set<Role> WITHIN_A_RECORD = Set.of(
            Role.SESSION, Role.PHASE, Role.BLOCK, Role.TRIAL, Role.STIMULUS, Role.RESPONSE, Role.FEEDBACK, Role.RT_MS);

    /** What becomes of the rows that fail a condition. */
    private record Rule(RowCondition condition, Fate otherwise) {}

    private final Request request;
    private final Map<String, Rule> asked = new LinkedHashMap<>();
    private final RowCondition test;
    private final boolean everyPhase;

    RowFilter(Request request) {
        this.request = request;
        test = new RowCondition(Role.PHASE.label(), null, request);
        request.testPhases.forEach(test::want);
        for (Selection each : request.where) {
            boolean isWithin = request.role(each.column())
                    .filter(WITHIN_A_RECORD::contains)
                    .isPresent();
            ask(Setting.WHERE, each, isWithin ? Fate.OTHER_TIME : Fate.EXCLUDED);
        }
        request.score.forEach(each -> ask(Setting.SCORE, each, Fate.OTHER_TIME));
        // A recoding for particular rows leaves none out. It is watched because one that fits no row reverses the keys.
        for (Request.Recoding each : request.recodings) {
            each.values()
                    .forEach(value ->
                            condition(Setting.RECODE, each.column(), Fate.KEEP).want(value));
        }
        everyPhase = request.learning
                || Stream.concat(request.where.stream().map(Selection::column), request.by.stream())
                        .anyMatch(name -> request.is(Role.PHASE, name));
    }

    private void ask(Setting setting, Selection selection, Fate otherwise) {
        if (!request.isCutBlock(selection.column())) {
            condition(setting, selection.column(), otherwise).add(selection);
        }
    }

    private RowCondition condition(Setting setting, String column, Fate otherwise) {
        String name = request.role(column).map(Role::label).orElse(column.toLowerCase(Locale.ROOT));
        return asked.computeIfAbsent(
                        setting.label() + " " + name,
                        _ -> new Rule(new RowCondition(column, setting, request), otherwise))
                .condition;
    }

    /** To be called before any row is judged. */
    void findIds(List<Path> files) {
        asked.values().forEach(each -> each.condition.findIds(files, request));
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

    /** An option may name a subject whose file was left out, as a list of those with reversed keys does. */
    void excuse(Path file) {
        List<String> subjects = new ArrayList<>(List.of(request.subjectOf(file)));
        try (Table table = request.open(file)) {
            int column = request.sharedColumn(table, Role.SUBJECT);
            if (column >= 0 && table.next()) {
                subjects.add(table.text(column));
            }
        } catch (InputException _) {
            // An empty file has only its name.
        }
        asked.forEach((key, rule) -> {
            if (key.endsWith(" " + Role.SUBJECT.label())) {
                subjects.forEach(rule.condition::admits);
            }
        });
    }

    void refuseUnmet(String source) {
        asked.values().forEach(each -> each.condition.refuseUnmet(source));
    }

    /** Whether the test phase was wanted, but the rows have only phases of other names. */
    boolean lacksTheTest() {
        return test.unmet().filter(TEST::equals).isPresent() && !test.seen().isEmpty();
    }

    void refuseWithoutTest(String source) {
        if (lacksTheTest()) {
            throw new InputException(Message.of(
                    source + ": no row has phase \"test\"; the phases are " + Prose.list(test.seen())
                            + ". Choose with, for example, ",
                    Setting.WHERE.at("phase", test.seen().iterator().next())));
        }
    }

    /** Whether it chose the test phase without being asked to. */
    boolean choseTheTestPhase() {
        return !everyPhase && test.unmet().isEmpty();
    }

    /** A clause that names the phases that were left out for not being the test. */
    Message otherPhases() {
        return test.seen().isEmpty()
                ? Message.of()
                : Message.of(
                        " (" + Prose.list(test.seen()) + ")",
                        Message.hint(Setting.WHERE.at("phase", "NAME"), " chooses another"));
    }
}
