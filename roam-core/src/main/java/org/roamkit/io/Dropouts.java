package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.study.Screening.Incomplete;
import org.roamkit.table.Ending;
import org.roamkit.table.Table;

/**
 * Leaves out, by name, the files and the people of sessions that were stopped. It does so only where the rest of the study
 * shows that nothing is lost: a file that may hold trials under other names is an error.
 */
final class Dropouts {
    private static final String NO_ROWS = "with no rows";
    private static final String NO_TRIALS = "with no trials";

    /** A file that cannot be read as the others are, and what would be said if it were the only one. */
    private record Doubt(
            InputException problem,
            Set<String> columns,
            boolean hasRows,
            boolean lacksResponse,
            boolean lacksStimuli) {}

    private final Request request;

    /** Whether stimuli are found by their ids, and not by their features. */
    private final boolean needsIds;

    private final Function<Path, String> name;
    private final Map<Path, Doubt> doubts = new LinkedHashMap<>();
    private final Map<Path, Long> withoutTrials = new LinkedHashMap<>();
    private final List<Incomplete> leftOut = new ArrayList<>();
    private final Map<String, Set<String>> spellings = new HashMap<>();
    /** The places of the rows that only end their files, by the words for such rows. */
    private final Map<String, List<String>> endings = new LinkedHashMap<>();

    /** Of the files that have trials. */
    private final List<Long> lengths = new ArrayList<>();

    private final Set<String> usualColumns = new HashSet<>();
    private boolean othersHaveResponses;

    Dropouts(Request request, StudyFiles files) {
        this.request = request;
        name = files.shortNames();
        needsIds = !files.stimuli().isEmpty() || request.features.isEmpty();
        files.skipped().forEach(file -> leftOut.add(new Incomplete("file", name.apply(file), "by name")));
    }

    void isEmpty(Path file, Set<String> columns, InputException problem) {
        doubts.put(file, new Doubt(problem, columns, false, true, true));
    }

    void lacksColumns(Table table, InputException problem) {
        boolean lacksResponse = request.sharedColumn(table, Role.RESPONSE) < 0;
        boolean lacksStimuli =
                needsIds ? request.sharedColumn(table, Role.STIMULUS) < 0 : !Features.anyIn(table, request);
        doubts.put(
                table.file(), new Doubt(problem, columns(table), rowsUpTo(table, 1) > 0, lacksResponse, lacksStimuli));
    }

    static Set<String> columns(Table table) {
        return table.columns().stream()
                .map(column -> column.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    /** A file was read to its end. Rows that an option excludes may be why it gave no trials. */
    void wasRead(Table table, long rows, boolean gaveTrials, boolean hadExcluded) {
        if (gaveTrials) {
            lengths.add(rows);
            usualColumns.addAll(columns(table));
            othersHaveResponses |= request.sharedColumn(table, Role.RESPONSE) >= 0;
        } else {
            withoutTrials.put(table.file(), hadExcluded ? rows : 0);
            lengths.addAll(hadExcluded ? List.of(rows) : List.of());
            usualColumns.addAll(hadExcluded ? columns(table) : Set.of());
        }
    }

    void padding(Table table) {
        ending("the rows of zeros at the end of", table, "from line " + table.line());
    }

    void cutLine(Table table) {
        ending("the last line, which is cut short, of", table, table.lineInWords(table.line()));
    }

    void totals(Table table) {
        ending("the row of totals at the end of", table, table.lineInWords(table.line()));
    }

    private void ending(String what, Table table, String where) {
        endings.computeIfAbsent(what, _ -> new ArrayList<>()).add(name.apply(table.file()) + " (" + where + ")");
    }

    /** Judges the files once all are read, and returns those that it leaves out. */
    List<Path> settleFiles() {
        if (lengths.isEmpty() && !doubts.isEmpty()) {
            // The advice on columns is of most use for a file that has them all.
            throw Collections.max(
                            doubts.values(),
                            Comparator.comparing(Doubt::hasRows).thenComparingInt(doubt -> doubt.columns.size()))
                    .problem;
        }
        long usual = usual(lengths);
        List<Path> gone = new ArrayList<>();
        doubts.forEach((file, doubt) -> {
            if (!holdsNoTrials(file, doubt, usual)) {
                throw new InputException(
                        Message.of(
                                doubt.problem.message(),
                                " If this file is no part of the study, add ",
                                Setting.SKIP_FILES.to(name.apply(file)),
                                "."),
                        doubt.problem);
            }
            gone.add(file);
            leftOut.add(new Incomplete("file", name.apply(file), doubt.hasRows ? NO_TRIALS : NO_ROWS));
        });
        withoutTrials.forEach((file, rows) -> {
            if (2 * rows < usual) {
                gone.add(file);
                leftOut.add(new Incomplete("file", name.apply(file), NO_TRIALS));
            }
        });
        return gone;
    }

    /** The length of a whole session, even if half of the sessions were stopped. */
    private static long usual(List<Long> lengths) {
        return lengths.stream()
                .sorted()
                .skip(Math.ceilDiv(3 * Math.max(0, lengths.size() - 1), 4))
                .findFirst()
                .orElse(0L);
    }

    /** Programs such as PsychoPy write a column only once it has a value, so a session that stops early lacks some. */
    private boolean holdsNoTrials(Path file, Doubt doubt, long usual) {
        if (!doubt.hasRows) {
            // Far more columns than the others have would be rows that lost their line breaks.
            return doubt.columns.size() <= 2 * usualColumns.size() + 10;
        }
        long rows;
        try (Table table = request.open(file)) {
            rows = rowsUpTo(table, usual);
        }
        boolean lacksResponse = doubt.lacksResponse && othersHaveResponses;
        if (usualColumns.containsAll(doubt.columns)) {
            return rows < usual && (lacksResponse || doubt.lacksStimuli);
        }
        // A column that no other file has could be a missing one under another name.
        return 2 * rows < usual
                && doubt.lacksStimuli
                && (StudyFiles.jatosRun(file.toAbsolutePath()).isPresent()
                        || (lacksResponse && !Collections.disjoint(usualColumns, doubt.columns)));
    }

    /** A file whose rows cannot be told apart may hold any number. */
    private static long rowsUpTo(Table table, long most) {
        long rows = 0;
        try {
            while (rows < most && table.next()) {
                rows++;
            }
            return rows;
        } catch (InputException _) {
            return most;
        }
    }

    /**
     * Leaves out those who have no trial to fit, and those who stopped before they had seen the categories, which only
     * their own trials give. A whole session with one category is an error, and is left to be reported.
     */
    void settlePeople(Collection<SubjectRows> people, Catalogue catalogue) {
        refuseTotals(people);
        if (request.pool) {
            return;
        }
        long usual = usual(people.stream().map(person -> (long) person.size).toList());
        List<SubjectRows> brief = people.stream()
                .filter(person -> 2L * person.size < usual
                        && catalogue
                                .listing(person.key)
                                .filter(listed -> !listed.set().categories().isEmpty() && !listed.isPersonal())
                                .isEmpty())
                .toList();
        Map<String, Set<String>> labelsOfSet = new HashMap<>();
        if (!brief.isEmpty()) {
            people.forEach(person -> labelsOfSet
                    .computeIfAbsent(person.key.set(), _ -> new HashSet<>())
                    .addAll(labels(person)));
        }
        Set<SubjectRows> gone = new HashSet<>();
        for (SubjectRows person : brief) {
            Set<String> own = labels(person);
            Set<String> all = labelsOfSet.getOrDefault(person.key.set(), own);
            if ((own.size() < 2 && all.size() > 1)
                    || person.rows()
                            .mapToObj(row -> Names.plain(person.answer[row].label()))
                            .anyMatch(answer -> all.contains(answer) && !own.contains(answer))) {
                refuseSlip(person, people);
                gone.add(person);
                leaveOut(
                        person.key.person(),
                        "who stopped before seeing every category" + Prose.inSet(person.key.set()));
            }
        }
        people.removeIf(gone::contains);
    }

    /** Sums over the other subjects would be fitted as one more person, or pooled with them and so count twice. */
    private static void refuseTotals(Collection<SubjectRows> people) {
        List<SubjectRows> totals = people.stream()
                .filter(person -> Ending.meansTotals(person.key.person()))
                .toList();
        if (!totals.isEmpty() && totals.size() < people.size()) {
            throw new InputException(Message.of(
                    totals.getFirst().place(0) + ": looks like the totals of the other subjects; leave it out with ",
                    Setting.WHERE.at("subject!", totals.getFirst().key.person()),
                    " or, if it is a person, rename it"));
        }
    }

    /** A row of Anna's that says anna is a slip to be mended, and no session. */
    private void refuseSlip(SubjectRows person, Collection<SubjectRows> people) {
        if (spellings.isEmpty()) {
            people.forEach(each -> spellings
                    .computeIfAbsent(Names.likeness(each.key.person()), _ -> new TreeSet<>())
                    .add(each.key.person()));
        }
        for (String other : spellings.getOrDefault(Names.likeness(person.key.person()), Set.of())) {
            if (!other.equals(person.key.person())) {
                throw new InputException(person.place(0) + ": has only " + Prose.count(person.size, "row")
                        + ", and is nearly " + quote(other) + "; spell them alike or, if they are two, rename one");
            }
        }
    }

    private static Set<String> labels(SubjectRows person) {
        return person.rows()
                .mapToObj(row -> person.showing[row].label)
                .distinct()
                .filter(label -> !label.isEmpty())
                .map(Names::plain)
                .collect(Collectors.toSet());
    }

    void leaveOut(String subject, String reason) {
        leftOut.add(new Incomplete("subject", subject, reason));
    }

    List<Incomplete> leftOut() {
        return leftOut;
    }

    /** Every name is given, however many there are. */
    void explain(Notes notes) {
        Incomplete.phrases(leftOut).forEach(phrase -> notes.add("Left out " + phrase + "."));
        endings.forEach((what, places) -> notes.add("Left out " + what + " " + Prose.listAll(places) + "."));
    }
}
