package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.Names;
import org.roamkit.table.Table;

/** Which rows had feedback: as the user says, or a column does, or else the name of the phase. */
final class Feedback {
    /** What is known of a row's feedback. */
    enum Given {
        NO,
        /** An option or a column says so. */
        STATED,
        /** Its phase is named like training. */
        NAMED,
        /** Nothing says otherwise. */
        PRESUMED
    }

    private static final Pattern TEST =
            Pattern.compile("(?i)test|transfer|generali[sz]|probe|no[ ._-]?(feedback|fb)|^gen$");
    private static final Pattern TRAINING = Pattern.compile("(?i)train|learn|acqui");
    private static final Pattern NONE = Pattern.compile("0|F|N|(?i:false|no|off|none|absent|no[ ._-]?(feedback|fb))");
    private static final Pattern YES = Pattern.compile("(?i)1|t|y|true|yes|on|(in)?correct!?|right!?|wrong!?");

    private static final Pattern PRELIMINARY = Pattern.compile("(?i)^pre|base|pract|warm|demo|instr");

    private final Request request;
    private final Map<String, RowCondition> asked = new LinkedHashMap<>();

    /** The column that was taken to mark feedback for its name alone, if any was. */
    private String unconfirmed = "";

    Feedback(Request request) {
        this.request = request;
        for (Selection each : request.feedback) {
            asked.computeIfAbsent(
                            each.column().toLowerCase(Locale.ROOT),
                            _ -> new RowCondition(each.column(), Setting.FEEDBACK, request))
                    .add(each);
        }
    }

    /** To be called before any row is judged. */
    void findIds(List<Path> files) {
        asked.values().forEach(each -> each.findIds(files, request));
    }

    /** The columns that {@link #bind} reads. */
    int[] columns(Table table) {
        return asked.isEmpty()
                ? new int[] {request.column(table, Role.FEEDBACK), request.column(table, Role.PHASE)}
                : asked.values().stream()
                        .mapToInt(each -> each.column(table, request))
                        .toArray();
    }

    Supplier<Given> bind(Table table) {
        int[] columns = columns(table);
        if (!asked.isEmpty()) {
            List<RowCondition> conditions = List.copyOf(asked.values());
            return () -> IntStream.range(0, columns.length)
                                    .filter(i -> !conditions.get(i).admits(table, request, columns[i]))
                                    .count()
                            == 0
                    ? Given.STATED
                    : Given.NO;
        }
        int marks = columns[0];
        if (marks < 0) {
            return () -> ofPhase(table.text(columns[1]));
        }
        unconfirmed = request.columns.containsKey(Role.FEEDBACK)
                ? ""
                : table.columns().get(marks);
        boolean isConfirmed = unconfirmed.isEmpty();
        return () -> {
            String mark = Names.plain(table.text(marks));
            // A test often shows a neutral word, such as OK, where training shows the answer.
            boolean isNeutral =
                    !isConfirmed && !YES.matcher(mark).matches() && ofPhase(table.text(columns[1])) == Given.NO;
            return table.isMissing(marks) || NONE.matcher(mark).matches() || isNeutral ? Given.NO : Given.STATED;
        };
    }

    private static Given ofPhase(String name) {
        boolean isTest = TEST.matcher(name).find();
        return isTest == TRAINING.matcher(name).find() ? Given.PRESUMED : isTest ? Given.NO : Given.NAMED;
    }

    /**
     * Where a column says which rows had feedback: the one phase that had none, which is a test by another name if it
     * follows training, or all if all had it. Where that leaves any doubt, there are none.
     */
    static List<String> phasesToFit(Collection<SubjectRows> people) {
        Map<String, Boolean> teaches = new TreeMap<>();
        people.forEach(person -> person.rows()
                .mapToObj(row -> person.occasion[row])
                .forEach(now -> teaches.merge(now.phase(), now.feedback() == Given.STATED, Boolean::logicalOr)));
        List<String> tests = teaches.keySet().stream()
                .filter(phase -> !teaches.getOrDefault(phase, true))
                .toList();
        List<String> phases = tests.isEmpty() ? List.copyOf(teaches.keySet()) : tests;
        return !teaches.containsValue(true)
                        || tests.size() > 1
                        || people.stream().anyMatch(person -> comesBeforeTraining(person, tests))
                        || phases.stream()
                                .anyMatch(phase -> phase.isEmpty()
                                        || PRELIMINARY.matcher(phase).find())
                ? List.of()
                : phases;
    }

    /** Such a phase is a baseline, whatever its name. To tell, this puts the rows in order. */
    private static boolean comesBeforeTraining(SubjectRows person, List<String> phases) {
        TrialOrder.impose(person);
        return person.rows().anyMatch(row -> person.occasion[row].hasFeedback())
                && person.rows()
                        .takeWhile(row -> !person.occasion[row].hasFeedback())
                        .anyMatch(row -> phases.contains(person.occasion[row].phase()));
    }

    /** Refuses options that no row meets, and a column called feedback that holds something else. */
    void finish(String source, Collection<SubjectRows> people) {
        asked.values().forEach(each -> each.refuseUnmet(source));
        if (unconfirmed.isEmpty()) {
            return;
        }
        // Of the rows that the column marks as having feedback.
        long marked = 0;
        boolean allRight = true;
        Set<String> labels = new HashSet<>();
        Set<String> allLabels = new HashSet<>();
        long wrong = 0;
        // A phase that is never marked is a test, where wrong answers say nothing of what the column means.
        Set<String> markedPhases = new HashSet<>();
        people.forEach(person -> person.rows()
                .filter(row -> person.occasion[row].hasFeedback())
                .forEach(row -> markedPhases.add(person.occasion[row].phase())));
        for (SubjectRows person : people) {
            for (int row = 0; row < person.size; row++) {
                String label = person.showing[row].label;
                boolean isWrong = person.isWrong(row);
                if (person.occasion[row].hasFeedback() && !label.isEmpty()) {
                    marked++;
                    allRight &= !isWrong;
                    labels.add(label);
                } else if (markedPhases.contains(person.occasion[row].phase())) {
                    wrong += isWrong ? 1 : 0;
                    allLabels.add(label);
                }
            }
        }
        allLabels.removeAll(labels);
        allLabels.remove("");
        // A few marked trials may all be right by luck.
        boolean marksAccuracy = allRight && wrong > 0 && marked >= 20;
        if (marked > 0 && (marksAccuracy || !allLabels.isEmpty())) {
            throw new InputException(Message.of(
                    source + ": column " + quote(unconfirmed) + " is blank, 0 or false on every "
                            + (marksAccuracy
                                    ? "wrong answer"
                                    : "trial of category " + quote(Collections.min(allLabels)))
                            + ", so it may say what the feedback was, and not whether there was any"
                            + "\nIf it does, add ",
                    Setting.COLUMN.at("feedback", ""),
                    " (with nothing after it); if those trials had none, add ",
                    Setting.COLUMN.at("feedback", unconfirmed),
                    "."));
        }
    }

    /**
     * A later phase with new labelled stimuli may be more training, or a test whose rows carry the category by which
     * they are scored. Its name is all that could tell, so where that does not, the user must.
     */
    void refuseDoubt(SubjectRows rows) {
        List<String> teaching = new ArrayList<>();
        Map<Integer, Occasion> firstTaught = new HashMap<>();
        if (IntStream.iterate(0, row -> row < rows.size, rows::endOfOccasion)
                .noneMatch(row -> isInLaterUnknownPhase(rows, row) && rows.occasion[row].isScored())) {
            return;
        }
        for (int row = 0; row < rows.size; row++) {
            Occasion now = rows.occasion[row];
            if (!now.hasFeedback() || rows.showing[row].label.isEmpty()) {
                continue;
            }
            if (!teaching.contains(now.phase())) {
                teaching.add(now.phase());
            }
            Occasion first = firstTaught.computeIfAbsent(rows.showing[row].rank, _ -> now);
            int place = teaching.indexOf(first.phase());
            if (now.isScored() && now.feedback() == Given.PRESUMED && first.feedback() == Given.PRESUMED && place > 0) {
                String phase = request.name(Role.PHASE);
                throw new InputException(Message.of(
                        rows.place(row) + ": phase " + quote(first.phase())
                                + " labels stimuli that no earlier phase did, and Roam cannot tell whether it gave feedback"
                                + "\nIf it was a test, add ",
                        Setting.FEEDBACK.at(phase, teaching.subList(0, place)),
                        "; if it was more training, ",
                        Setting.FEEDBACK.at(phase, teaching),
                        "."));
            }
        }
    }

    private static boolean isInLaterUnknownPhase(SubjectRows rows, int row) {
        return rows.occasion[row].feedback() == Given.PRESUMED
                && !rows.occasion[row].phase().equals(rows.occasion[0].phase());
    }

    /**
     * Whether these rows hold the training itself. Where nothing says that they had feedback, counts are taken for the
     * summary of a test, and a phase with transfer items in it for a test.
     */
    static boolean showTraining(SubjectRows rows) {
        Set<String> presumed = new HashSet<>();
        Set<String> tests = new HashSet<>();
        for (int row = 0; row < rows.size; row++) {
            Occasion now = rows.occasion[row];
            if (now.feedback() == Given.STATED || now.feedback() == Given.NAMED) {
                return true;
            }
            if (now.hasFeedback() && rows.isNewOccasion(row)) {
                presumed.add(now.phase());
            }
            if (rows.showing[row].label.isEmpty()) {
                tests.add(now.phase());
            }
        }
        return !rows.areCounts && !tests.containsAll(presumed);
    }
}
