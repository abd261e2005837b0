package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.roamkit.Setting;
import org.roamkit.io.RowFilter.Fate;
import org.roamkit.io.SubjectRows.Answer;
import org.roamkit.study.Names;
import org.roamkit.table.Table;

/** The rows of one table of responses. A long table has one on a row; a wide one has a count for each category. */
final class ResponseTable {
    /** Whose a row is, and when. */
    private record Slot(SubjectRows rows, Occasion occasion) {}

    /** How many of its rows so far are trials of the study, scored or not. */
    long trials;

    private final Table table;
    private final Request request;
    private final Responses study;
    private final SubjectColumn subject;
    private final Recoder recoder;
    private final Catalogue.Binding stimuli;
    private final List<String> labels;
    private final Supplier<Fate> fateOfRow;
    private final Supplier<Optional<Slot>> scoredSlot;
    private final Supplier<Optional<Slot>> unscoredSlot;
    private final int countColumn;
    private final int trialColumn;

    /** The columns of counts in a wide table; none in a long one. */
    private final int[] wide;

    /** What each of those columns counts, or else what the response column says. */
    private final List<Supplier<Answer>> answers = new ArrayList<>();

    ResponseTable(Table table, Request request, Responses study) {
        this.table = table;
        this.request = request;
        this.study = study;
        subject = new SubjectColumn(table, request, study.subjectIds);
        recoder = new Recoder(table, request, study.recodings);
        stimuli = study.catalogue.bind(table, recoder);
        labels = stimuli.categories().stream().flatMap(List::stream).distinct().toList();
        fateOfRow = study.filter.bind(table);
        countColumn = request.column(table, Role.COUNT);
        trialColumn = request.column(table, Role.TRIAL);
        request.column(table, Role.RT_MS); // Refuses a name that is not there.
        scoredSlot = slots(true);
        unscoredSlot = slots(false);
        boolean isWide = request.column(table, Role.RESPONSE) < 0
                && stimuli.categories().stream().anyMatch(recoder::hasColumnForEach);
        wide = isWide ? recoder.columnsCounting(labels) : new int[0];
        for (int column : wide) {
            String heading = heading(column);
            answers.add(table.memo(() -> answer(heading, false), recoder.columns()));
        }
        if (!isWide) {
            Advice.refuseOtherLayouts(table, request, labels);
            int response = Advice.require(table, request, Role.RESPONSE);
            answers.add(table.memo(
                    () -> answer(table.text(response), isMiss(response)),
                    Responses.join(recoder.columns(), subject.columns(), new int[] {response})));
            noteOverlookedCounts();
        }
    }

    private Supplier<Optional<Slot>> slots(boolean areScored) {
        int[] by = request.by.stream()
                .mapToInt(name -> request.isCutBlock(name) ? -1 : request.column(table, name))
                .toArray();
        int simulated = request.column(table, Role.SIMULATED);
        int session = request.column(table, Role.SESSION);
        int phase = request.column(table, Role.PHASE);
        int block = request.column(table, Role.BLOCK);
        Supplier<Feedback.Given> feedback = study.feedback.bind(table);
        Map<Occasion.Stage, Occasion.Stage> stages = new HashMap<>();
        return table.memo(
                () -> {
                    if (!areScored && subject.isBlank()) {
                        return Optional.empty();
                    }
                    var stage = new Occasion.Stage(
                            table.file(), Names.plain(table.text(session)), study.phase(table.text(phase)));
                    var occasion = new Occasion(
                            stages.computeIfAbsent(stage, _ -> stage),
                            table.ordinal(session),
                            table.ordinal(block),
                            feedback.get(),
                            areScored,
                            IntStream.range(0, by.length)
                                    .mapToObj(g -> by[g] == phase
                                            ? study.phase(table.text(phase))
                                            : study.group(g, table.text(by[g])))
                                    .toList());
                    if (areScored) {
                        study.meet(subject.own(), table.file(), table.isTrue(simulated));
                    }
                    var key = new SubjectRows.Key(
                            subject.owner(), subject.person(), stimuli.set().get());
                    return Optional.of(new Slot(study.rowsOf(key, table.file()), occasion));
                },
                Responses.join(subject.columns(), stimuli.setColumns(), by, study.feedback.columns(table), new int[] {
                    simulated, session, phase, block
                }));
    }

    private void noteOverlookedCounts() {
        if (countColumn < 0 && !request.columns.containsKey(Role.COUNT)) {
            Advice.likely(table, Role.COUNT).stream()
                    .filter(name -> !request.features.contains(name))
                    .forEach(name -> study.notes.add(
                            "Each row is one trial; if column " + quote(name) + " counts trials, add ",
                            Setting.COLUMN.at("count", name),
                            "."));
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
        return table.isMissing(column)
                && recoder.response(given).equals(given)
                && !labels.contains(given)
                && !request.wordsThatAreLabels.contains(given);
    }

    private Answer answer(String given, boolean isMiss) {
        return new Answer(given, recoder.response(isMiss ? "" : given), table.place(table.line()));
    }

    /**
     * Whether a row that is cut short is still a trial: it has its response, and does not break off in another cell that
     * matters, where 10.5 may have become 1, or subject p12 become p1.
     */
    boolean survivesTheCut() {
        if (wide.length > 0) {
            return true;
        }
        int response = request.sharedColumn(table, Role.RESPONSE);
        int cut = table.cutColumn();
        return !table.text(response).isEmpty() && (cut < 0 || cut == response);
    }

    /** Whether the word Total at the start of this row may be a stimulus that was answered. */
    boolean mayShowThatWord() {
        return request.sharedColumn(table, Role.STIMULUS) == 0
                && (wide.length > 0 || !table.isMissing(request.sharedColumn(table, Role.RESPONSE)));
    }

    /** Takes in the table's current row. */
    void read() {
        Fate fate = fateOfRow.get();
        boolean isScored = fate == Fate.KEEP;
        if (!isScored) {
            study.leaveOut(fate);
            if (fate == Fate.EXCLUDED || !stimuli.isKnown().get()) {
                return;
            }
        }
        Optional<Showing> showing = stimuli.showing().get();
        if (showing.isEmpty()) {
            study.noStimulus += isScored ? 1 : 0;
            return;
        }
        Optional<Slot> slot = (isScored ? scoredSlot : unscoredSlot).get();
        if (slot.isEmpty()) {
            return;
        }
        if (wide.length == 0) {
            add(slot.get(), showing.get(), answers.getFirst(), countColumn < 0 ? 1 : count(countColumn));
        }
        for (int i = 0; i < wide.length; i++) {
            add(slot.get(), showing.get(), answers.get(i), table.isMissing(wide[i]) ? 0 : count(wide[i]));
            slot.get().rows.areCounts = true;
        }
    }

    /** A stimulus with a count of 0 is still in the set. */
    private void add(Slot slot, Showing showing, Supplier<Answer> source, int count) {
        trials++;
        Answer answer = count == 0 ? Answer.NONE : source.get();
        slot.rows.add(showing, answer, slot.occasion, table.ordinal(trialColumn), count);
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
