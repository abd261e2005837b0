package org.roamkit.io;

import static org.roamkit.InputException.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.roamkit.InputException;
import org.roamkit.io.RowFilter.Verdict;
import org.roamkit.io.UnitTrials.Answer;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Reads a study's tables of responses into units, and keeps count of what it leaves out. */
final class Responses {
    private static final long MOST_ROWS = 50_000_000;
    private static final Set<String> TRUE = Set.of("true", "t", "1", "yes");

    private final Request request;
    private final Catalogue catalogue;
    private final Notes notes;
    private final RowFilter filter;
    private final Map<UnitTrials.Key, UnitTrials> units = new LinkedHashMap<>();
    private final Map<String, Set<Path>> filesOfSubject = new TreeMap<>(NaturalOrder.IDS);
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
                while (table.next()) {
                    if (++rows > MOST_ROWS) {
                        throw table.error("past the limit of 50 million rows; sum the trials into a count column");
                    }
                    reader.read();
                }
            }
        }
        String source =
                files.getFirst() + (files.size() > 1 ? " and " + Notes.counted(files.size() - 1, "other file") : "");
        if (rows == 0) {
            throw new InputException(source + ": the table is empty; it needs a row for each response");
        }
        filter.refuseUnmet(source);
        catalogue.finish(source);
        return settle(source);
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
            if (unit.trials().total() > 0) {
                settled.add(unit);
                filesOfSubject.computeIfPresent(unit.subject(), (_, files) -> files.size() > 1 ? files : null);
            }
        }
        Notes leftOut = settled.isEmpty() ? new Notes() : notes;
        leftOut.leftOut(unwanted, "row", filter.reason(Verdict.EXCLUDED));
        leftOut.leftOut(otherPhase, "row", filter.reason(Verdict.OTHER_PHASE));
        leftOut.leftOut(noStimulus, "row", "with no stimulus, such as instructions and breaks");
        leftOut.leftOut(missed, "missed trial", "with a blank or NA response");
        leftOut.leftOut(
                invalid.values().stream().mapToLong(Long::longValue).sum(),
                "invalid response",
                "("
                        + InputException.list(invalid.keySet().stream()
                                .map(InputException::quote)
                                .toList()) + ")");
        if (settled.isEmpty()) {
            throw new InputException(
                    (source + ": no responses are left to fit. " + String.join(" ", leftOut.sentences())).strip());
        }
        return settled;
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
        private final Supplier<Verdict> verdict;
        private final int[] by;
        private final int[] unitColumns;
        private final int simulatedColumn;
        private final int countColumn;
        private final int[] wide;
        private final List<Supplier<Optional<Answer>>> answers = new ArrayList<>();

        Rows(Table table) {
            this.table = table;
            subject = new SubjectColumn(table, request.column(table, Role.SUBJECT), request.pool);
            recoder = new Recoder(table, request);
            stimuli = catalogue.bind(table, subject, recoder);
            verdict = filter.bind(table);
            by = request.by.stream()
                    .mapToInt(name -> request.column(table, name))
                    .toArray();
            simulatedColumn = request.column(table, Role.SIMULATED);
            countColumn = request.column(table, Role.COUNT);
            unitColumns =
                    join(new int[] {subject.column(), simulatedColumn}, stimuli.setColumns(), by, recoder.columns());
            boolean isWide = request.column(table, Role.RESPONSE) < 0
                    && stimuli.categories().stream().anyMatch(recoder::hasColumnForEach);
            wide = isWide
                    ? recoder.columnsCounting(
                            stimuli.categories().stream().flatMap(List::stream).toList())
                    : new int[0];
            for (int column : wide) {
                answers.add(table.memo(() -> answer(heading(column)), unitColumns));
            }
            if (!isWide) {
                int response = Advice.require(table, request, Role.RESPONSE);
                answers.add(table.memo(
                        () -> answer(isMiss(response) ? "" : table.text(response)),
                        join(unitColumns, new int[] {response})));
            }
        }

        /** A wide table's heading, spelt as the category is, since headers may be in any case. */
        private String heading(int column) {
            String name = table.columns().get(column);
            List<String> labels =
                    stimuli.categories().stream().flatMap(List::stream).toList();
            return labels.contains(name)
                    ? name
                    : labels.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
        }

        /** A word such as None means a miss, unless it is a label or is recoded to one. */
        private boolean isMiss(int column) {
            String given = table.text(column);
            return table.isMissing(column)
                    && recoder.response(given).equals(given)
                    && stimuli.categories().stream().noneMatch(labels -> labels.contains(given));
        }

        void read() {
            Verdict fate = verdict.get();
            if (fate != Verdict.KEEP) {
                leaveOut(fate);
                return;
            }
            int stimulus = stimuli.stimulus().get();
            if (stimulus == Catalogue.NO_STIMULUS) {
                noStimulus++;
            } else if (wide.length == 0) {
                add(stimulus, answers.getFirst(), countColumn < 0 ? 1 : count(countColumn));
            } else {
                for (int i = 0; i < wide.length; i++) {
                    if (!table.isMissing(wide[i])) {
                        add(stimulus, answers.get(i), count(wide[i]));
                    }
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
                var _ = stimuli.stimulus().get(); // Records the exemplar.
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
            simulated |= TRUE.contains(table.text(simulatedColumn).toLowerCase(Locale.ROOT));
            filesOfSubject.computeIfAbsent(subject.own(), _ -> new HashSet<>()).add(table.file());
            String label = recoder.response(given);
            if (label.isEmpty()) {
                return Optional.empty();
            }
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
