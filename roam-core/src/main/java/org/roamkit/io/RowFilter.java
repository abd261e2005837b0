package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;
import org.roamkit.table.Table;

/** Applies {@code --where}, and the rule that only the test phase is fitted, to the rows of a study's tables. */
final class RowFilter {
    enum Verdict {
        KEEP,
        /** Not a test trial. In a trial file its stimulus is still an exemplar. */
        OTHER_PHASE,
        /** From a phase, block or trial that was not asked for; its stimulus, too, is still an exemplar. */
        OTHER_TIME,
        /** Not part of the study. */
        EXCLUDED
    }

    private static final int MOST_REMEMBERED = 200;
    private static final Set<Role> TIMES = Set.of(Role.PHASE, Role.BLOCK, Role.TRIAL);

    /** The values that a column may have, and some that it was seen to have. */
    private record Condition(String name, List<String> wanted, Verdict otherwise, Set<String> met, Set<String> seen) {
        Condition(String name, Verdict otherwise) {
            this(name, new ArrayList<>(), otherwise, new HashSet<>(), new TreeSet<>(NaturalOrder.IDS));
        }

        boolean admits(String value) {
            int at = Recoder.indexOf(wanted, otherwise == Verdict.OTHER_PHASE ? value.toLowerCase(Locale.ROOT) : value);
            if (at >= 0) {
                met.add(wanted.get(at));
            } else if (seen.size() < MOST_REMEMBERED && !value.isEmpty()) {
                seen.add(value);
            }
            return at >= 0;
        }
    }

    private final Request request;
    private final Map<String, Condition> asked = new LinkedHashMap<>();
    private final Condition test = new Condition(Role.PHASE.label(), Verdict.OTHER_PHASE);
    private final boolean everyPhase;

    RowFilter(Request request) {
        this.request = request;
        test.wanted.add("test");
        for (Map.Entry<String, String> each : request.where) {
            Optional<Role> role = request.role(each.getKey());
            Verdict otherwise = role.filter(TIMES::contains).isPresent() ? Verdict.OTHER_TIME : Verdict.EXCLUDED;
            asked.computeIfAbsent(
                            role.map(Role::label).orElse(each.getKey().toLowerCase(Locale.ROOT)),
                            _ -> new Condition(each.getKey(), otherwise))
                    .wanted
                    .add(each.getValue());
        }
        // A recoding for particular rows leaves none out. It is watched because one that fits no row reverses the keys.
        for (Request.Recoding each : request.recodings) {
            if (!each.column().isEmpty()) {
                asked.computeIfAbsent("--recode " + each.column(), _ -> new Condition(each.column(), Verdict.KEEP))
                        .wanted
                        .addAll(each.values());
            }
        }
        everyPhase = asked.containsKey(Role.PHASE.label())
                || request.by.stream().anyMatch(name -> request.role(name).equals(Optional.of(Role.PHASE)));
    }

    /** Whether an option that names the subject means the file's name, there being no such column. */
    static boolean isFileName(Table table, Request request, String name) {
        return name.equalsIgnoreCase(Role.SUBJECT.label()) && request.column(table, Role.SUBJECT) < 0;
    }

    Supplier<Verdict> bind(Table table) {
        List<Condition> conditions = new ArrayList<>(asked.values());
        if (!everyPhase && request.column(table, Role.PHASE) >= 0) {
            conditions.add(test);
        }
        if (conditions.isEmpty()) {
            return () -> Verdict.KEEP;
        }
        int[] columns = conditions.stream()
                .mapToInt(each -> isFileName(table, request, each.name) ? -1 : request.column(table, each.name))
                .toArray();
        return table.memo(() -> judge(table, conditions, columns), columns);
    }

    private Verdict judge(Table table, List<Condition> conditions, int[] columns) {
        Verdict verdict = Verdict.KEEP;
        for (int i = 0; i < columns.length; i++) {
            Condition each = conditions.get(i);
            boolean admitted = each.admits(columns[i] < 0 ? request.subjectOf(table.file()) : table.text(columns[i]));
            if (!admitted && each.otherwise.compareTo(verdict) > 0) {
                verdict = each.otherwise;
            }
        }
        return verdict;
    }

    /** A value that no row has is a slip of the keyboard. */
    void refuseUnmet(String source) {
        for (Condition each : asked.values()) {
            for (String value : each.wanted) {
                if (!each.met.contains(value)) {
                    throw new InputException(source + ": no row has " + each.name + " " + quote(value) + ", which "
                            + (each.otherwise == Verdict.KEEP ? "--recode" : "--where") + " asks for; "
                            + Prose.suggest(value, each.seen));
                }
            }
        }
        if (test.met.isEmpty() && !test.seen.isEmpty()) {
            throw new InputException(source + ": no row has phase \"test\"; the phases are "
                    + Prose.list(test.seen) + ". Choose with, for example, --where phase="
                    + test.seen.iterator().next());
        }
    }

    /** A clause that names the phases that were left out for not being the test. */
    String otherPhases() {
        return test.seen.isEmpty() ? "" : " (" + Prose.list(test.seen) + "); --where phase=NAME chooses another";
    }
}
