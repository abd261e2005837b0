package org.roamkit.io;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.io.RowFilter.Verdict;
import org.roamkit.io.UnitTrials.Answer;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Reads a study's tables of responses into units, and keeps count of what it leaves out. */
final class Responses {

    private final Request request;
    private final Catalogue catalogue;
    private final Notes notes;
    private final RowFilter filter;
    private final Map<UnitTrials.Key, UnitTrials> units = new LinkedHashMap<>();
    private final Map<String, Set<Path>> filesOfSubject = new HashMap<>();
    private final Set<String> labelsGiven = new HashSet<>();
    private long rows;
    private long otherPhase;
    private long unwanted;
    private long noStimulus;
    private long missed;
    private boolean simulated;

    Responses(Request request, Catalogue catalogue, Notes notes) {
        this.request = request;
        this.catalogue = catalogue;
        this.notes = notes;
        filter = new RowFilter(request);
    }

    List<Unit> read(List<Path> files) {
        for (Path file : files) {
            try (Table table = Table.open(file, request.options)) {
                Rows reader = new Rows(table);
                long before = rows;
                while (table.next()) {
                    if (++rows == Table.ROWS_BEFORE_COUNTING && files.size() > 1) {
                        Table.refuseTooManyRows(files);
                    }
                    reader.read();
                }
                if (rows == before) {
                    throw new InputException(file + ": the table is empty; it needs a row for each response");
                }
            }
        }
        String source =
                files.getFirst() + (files.size() > 1 ? " and " + Prose.count(files.size() - 1, "other file") : "");
        filter.refuseUnmet(source);
        catalogue.finish(source);
        List<Unit> settled = settle(source);
        checkSubjects(settled);
        checkCategories(settled, source);
        return settled;
    }

    boolean areSimulated() {
        return simulated;
    }

    private List<Unit> settle(String source) {
        Map<String, Long> invalid = new TreeMap<>();
        List<Unit> settled = new ArrayList<>();
        for (UnitTrials each : units.values()) {
            Unit unit = each.settle(
                    catalogue.seenBy(each.key().subject(), each.key().set()), request.skipInvalid, invalid);
            if (unit.trials().rows() > 0) {
                settled.add(unit);
            }
        }
        Notes leftOut = settled.isEmpty() ? new Notes() : notes;
        leftOut.leftOut(unwanted, "row", "by --where");
        leftOut.leftOut(otherPhase, "row", "outside the test phase" + filter.otherPhases());
        leftOut.leftOut(noStimulus, "row", "with no stimulus, such as instructions and breaks");
        leftOut.leftOut(missed, "missed trial", "with a blank or NA response");
        leftOut.leftOut(
                invalid.values().stream().mapToLong(Long::longValue).sum(),
                "invalid response",
                "(" + Prose.list(invalid.keySet().stream().map(Prose::quote).toList()) + ")");
        if (settled.isEmpty()) {
            throw new InputException(
                    (source + ": no responses are left. " + String.join(" ", leftOut.sentences())).strip());
        }
        return settled;
    }

    private void checkSubjects(List<Unit> settled) {
        Set<String> subjects = filesOfSubject.keySet();
        Set<String> kept = settled.stream().map(Unit::subject).collect(Collectors.toSet());
        notes.name(
                "Subjects left out, having no valid response",
                subjects.stream().filter(each -> !request.pool && !each.isEmpty() && !kept.contains(each)));
        notes.name(
                "Subjects whose trials were joined from several files",
                subjects.stream()
                        .filter(each -> requireNonNull(filesOfSubject.get(each)).size() > 1));
        notes.name(
                "Subjects who are kept apart, though their names are nearly the same",
                kept.stream().collect(Collectors.groupingBy(Labels::likeness)).values().stream()
                        .filter(alike -> alike.size() > 1)
                        .flatMap(alike -> alike.stream().map(Prose::quote)));
    }

    /** In a trial file, a label that nobody ever answers with most likely marks the transfer items. */
    private void checkCategories(List<Unit> settled, String source) {
        Set<String> categories = new TreeSet<>();
        settled.forEach(unit -> categories.addAll(unit.set().categories()));
        List<String> given = List.copyOf(labelsGiven);
        List<String> unused = categories.stream()
                .filter(each -> Recoder.indexOf(given, each) < 0)
                .toList();
        categories.removeAll(Set.copyOf(unused));
        if (unused.isEmpty() || categories.size() < 2 || !request.categories.isEmpty()) {
            return;
        }
        String advice = "nobody responded " + Prose.list(unused)
                + "; if that marks transfer items, add --categories "
                + String.join(",", categories.stream().limit(10).toList()) + (categories.size() > 10 ? ",..." : "");
        if (catalogue instanceof ShownStimuli) {
            throw new InputException(source + ": " + advice + "\nIf it is a trained category, list it there too.");
        }
        notes.add("Among the categories, " + advice + ".");
    }

    static int[] join(int[]... columns) {
        return Arrays.stream(columns).flatMapToInt(Arrays::stream).toArray();
    }

    /** The rows of one table. A long table has one response on a row; a wide one has a count for each category. */
    private final class Rows {
        private final Table table;
        private final SubjectColumn subject;
        private final Recoder recoder;
        private final Catalogue.Binding stimuli;
        private final List<String> labels;
        private final Supplier<Verdict> verdict;
        private final int[] by;
        private final int simulatedColumn;
        private final int countColumn;
        /** The columns of counts in a wide table; none in a long one. */
        private final int[] wide;
        /** What each of those columns counts, or else what the response column says; empty for a miss. */
        private final List<Supplier<Optional<Answer>>> answers = new ArrayList<>();

        Rows(Table table) {
            this.table = table;
            subject = new SubjectColumn(table, request);
            recoder = new Recoder(table, request);
            stimuli = catalogue.bind(table, subject, recoder);
            labels = stimuli.categories().stream()
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
            verdict = filter.bind(table);
            by = request.by.stream()
                    .mapToInt(name -> request.column(table, name))
                    .toArray();
            simulatedColumn = request.column(table, Role.SIMULATED);
            countColumn = request.column(table, Role.COUNT);
            Stream.of(Role.BLOCK, Role.TRIAL, Role.RT_MS)
                    .filter(request.columns::containsKey)
                    .forEach(role -> request.column(table, role));
            int[] unitColumns =
                    join(subject.columns(), stimuli.setColumns(), by, recoder.columns(), new int[] {simulatedColumn});
            boolean isWide = request.column(table, Role.RESPONSE) < 0
                    && stimuli.categories().stream().anyMatch(recoder::hasColumnForEach);
            wide = isWide ? recoder.columnsCounting(labels) : new int[0];
            for (int column : wide) {
                String heading = heading(column);
                answers.add(table.memo(() -> answer(heading), unitColumns));
            }
            if (!isWide) {
                int response = Advice.require(table, request, Role.RESPONSE);
                answers.add(table.memo(
                        () -> answer(isMiss(response) ? "" : table.text(response)),
                        join(unitColumns, new int[] {response})));
                noteOverlookedCounts();
            }
        }

        private void noteOverlookedCounts() {
            if (countColumn < 0 && !request.columns.containsKey(Role.COUNT)) {
                Advice.likely(table, Role.COUNT).stream()
                        .filter(name -> !request.features.contains(name))
                        .forEach(name -> notes.add("Each row is one trial; if column " + quote(name)
                                + " counts trials, add --column count=" + name + "."));
            }
        }

        /** A wide table's heading, spelt as the category is, since headers may be in any case. */
        private String heading(int column) {
            String name = table.columns().get(column);
            return labels.contains(name)
                    ? name
                    : labels.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
        }

        /** A word such as None means a miss, unless it is a label or is recoded to one. */
        private boolean isMiss(int column) {
            String given = table.text(column);
            return table.isMissing(column) && recoder.response(given).equals(given) && !labels.contains(given);
        }

        void read() {
            Verdict fate = verdict.get();
            if (fate != Verdict.KEEP) {
                leaveOut(fate);
                return;
            }
            int stimulus = stimuli.stimulus().getAsInt();
            if (stimulus == Catalogue.NO_STIMULUS) {
                noStimulus++;
            } else if (wide.length == 0) {
                add(stimulus, answers.getFirst(), countColumn < 0 ? 1 : count(countColumn));
            } else {
                for (int i = 0; i < wide.length; i++) {
                    add(stimulus, answers.get(i), table.isMissing(wide[i]) ? 0 : count(wide[i]));
                }
            }
        }

        private void leaveOut(Verdict fate) {
            if (fate == Verdict.OTHER_PHASE) {
                otherPhase++;
            } else {
                unwanted++;
            }
            if (fate != Verdict.EXCLUDED && catalogue instanceof ShownStimuli) {
                var _ = stimuli.stimulus().getAsInt(); // Records the exemplar.
            }
        }

        private void add(int stimulus, Supplier<Optional<Answer>> source, int count) {
            if (count == 0) {
                return;
            }
            Optional<Answer> answer = source.get();
            if (answer.isEmpty()) {
                missed += count;
            } else {
                answer.get().unit().add(stimulus, answer.get().code(), count);
            }
        }

        private Optional<Answer> answer(String given) {
            simulated |= table.isTrue(simulatedColumn);
            filesOfSubject.computeIfAbsent(subject.own(), _ -> new HashSet<>()).add(table.file());
            String label = recoder.response(given);
            if (label.isEmpty()) {
                return Optional.empty();
            }
            labelsGiven.add(label);
            var key = new UnitTrials.Key(
                    subject.owner(),
                    stimuli.set().get(),
                    Arrays.stream(by).mapToObj(table::text).toList());
            return Optional.of(units.computeIfAbsent(key, UnitTrials::new).answer(table, given, label));
        }

        private int count(int column) {
            double count = table.numberOrNaN(column);
            if (count < 0 || count != (int) count) {
                throw table.error(table.columns().get(column) + " " + quote(table.text(column))
                        + " is not a count; it must be a whole number from 0 to 2 billion");
            }
            return (int) count;
        }
    }
}
