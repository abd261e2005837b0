package org.roamkit.lab;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;
import org.roamkit.results.StimulusTables;
import org.roamkit.results.StudyTables;
import org.roamkit.results.TrialTable;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Column;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;
import org.roamkit.task.Answer;
import org.roamkit.task.Task;
import org.roamkit.task.Trial;

/** Writes a database's trials as the tables that {@code fit} and {@code scale} read. The server may be running. */
public final class Export {
    private static final Column FINISHED = integer("finished", "1 if the participant finished this task, and 0 if not");
    private static final List<Column> TRIAL_COLUMNS = List.of(
            number("rt_ms", "milliseconds from the stimulus's first frame to the response"),
            number("display_ms", "milliseconds for which it was on the screen; missing if the page closed in between"),
            integer("missed", "1 if no response came in time"),
            integer("focus_lost", "1 if the window was not in front for some of the trial"),
            text("shown_at", "when, by the participant's clock, in UTC and ISO 8601"),
            FINISHED,
            text("input", "how the response was given: key, mouse or touch"),
            integer("size_px", "the side of the square that each picture was fitted into, in CSS pixels"));
    private static final Column FEEDBACK_BY =
            text("feedback_by", "how the feedback was given: screen, tone, both or none");
    private static final String IMAGES = "images/";
    private static final Schema PARTICIPANTS = Schema.of(
            "participants",
            "one participant in one task",
            SUBJECT,
            SET,
            text("task", "the task"),
            text("keys", "their keys, in the order of the categories"),
            FINISHED,
            integer("training_blocks", "the blocks with feedback that they began"),
            integer(
                    "met_criterion",
                    "1 if they met the criterion of training, and 0 if not; missing with no criterion"),
            integer("trials", "the number of their trials"),
            integer("missed", "those in which no response came in time"),
            integer("focus_lost", "those in which the window was not always in front"),
            text("started_at", "when they began, in UTC and ISO 8601"),
            text("last_seen_at", "when they were last heard from, likewise"));

    private final Database database;

    private final StoredDesign design;
    private final List<StimulusSet> sets;
    private final List<Participant> participants;
    private final Map<Task, Map<String, String>> settings;

    private Export(Database database) {
        this.database = database;
        design = new StoredDesign(database);
        sets = new ArrayList<>(design.sets());
        settings = design.settings();
        participants = Participant.all(database);
        if (settings.isEmpty()) {
            throw new InputException(database.file() + ": no experiment has been served from this database");
        }
    }

    /** Writes and commits the folder, and returns sentences on what it holds. */
    public static List<String> write(Path file, OutputFolder folder) {
        return write(file, folder, List.of(file));
    }

    static List<String> write(Path file, OutputFolder folder, List<Path> hashed) {
        Export export;
        try (Database database = Database.openToRead(file)) {
            export = database.snapshot(() ->
                    new Export(database).reserve(folder).writeImages(folder).writeTables(folder));
        }
        Map<String, Object> byTask = new TreeMap<>();
        export.settings.forEach((task, each) -> byTask.put(task.toString(), each));
        String seed = export.settings.values().iterator().next().getOrDefault("seed", "0");
        folder.commit(new Provenance("export", new Seed(Long.parseLong(seed)), byTask, hashed));
        return export.summary();
    }

    private Export reserve(OutputFolder folder) {
        List<String> files = new ArrayList<>(List.of(StimulusTables.FILE, PARTICIPANTS.fileName()));
        if (hasImages()) {
            files.add(IMAGES + "*");
        }
        settings.keySet().forEach(task -> files.add(TrialTable.fileName(task)));
        folder.holdsDataFrom(DatabaseOrigin.of(database, participants));
        folder.reserve("export", files, List.of());
        return this;
    }

    private boolean hasImages() {
        return sets.stream()
                .flatMap(set -> set.stimuli().stream())
                .anyMatch(each -> !each.image().isEmpty());
    }

    /** Copies the photographs into the folder, and points the stimuli at the copies. */
    private Export writeImages(OutputFolder folder) {
        Map<String, String> names = new HashMap<>();
        for (int i = 0; i < sets.size(); i++) {
            StimulusSet set = sets.get(i);
            List<Stimulus> stimuli = new ArrayList<>(set.stimuli());
            for (int position = 0; position < set.size(); position++) {
                String source = stimuli.get(position).image();
                if (source.isEmpty()) {
                    continue;
                }
                if (!names.containsKey(source)) {
                    // The number keeps apart files of one name from different folders.
                    names.put(source, IMAGES + (names.size() + 1) + "-" + FilenameUtils.getName(source));
                    copy(design.photograph(set.name(), position), folder.file(names.get(source)));
                }
                stimuli.set(
                        position,
                        stimuli.get(position)
                                .withImage(
                                        folder.path().resolve(names.get(source)).toString()));
            }
            sets.set(i, new StimulusSet(set.name(), set.features(), set.categories(), stimuli));
        }
        return this;
    }

    private static void copy(byte[] bytes, Path file) {
        try {
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Export writeTables(TableSink sink) {
        Map<String, StimulusSet> byName = sets.stream().collect(Collectors.toMap(StimulusSet::name, set -> set));
        var layout = StudyTables.Layout.of(settings.values());
        try (var study = new StudyTables(sink, sets, layout)) {
            for (Task task : settings.keySet()) {
                List<Column> columns = new ArrayList<>(TRIAL_COLUMNS);
                if (task == Task.CATEGORIZATION) {
                    columns.add(FEEDBACK_BY);
                }
                try (TrialTable table = study.trials(task, columns)) {
                    for (Participant each : in(task)) {
                        writeTrials(table, task, each, Objects.requireNonNull(byName.get(each.set())));
                    }
                }
            }
        }
        writeParticipants(sink, layout.hasConditions());
        return this;
    }

    private void writeParticipants(TableSink sink, boolean hasConditions) {
        try (TableWriter table = sink.table(PARTICIPANTS.andIf(hasConditions, text("condition", "their condition")))) {
            for (Participant each : participants) {
                table.row(
                        each.subject(),
                        each.set(),
                        each.task(),
                        String.join(" ", each.keys()),
                        digit(each.finished()),
                        each.blocks().size(),
                        each.hasCriterion() && !each.blocks().isEmpty()
                                ? Optional.of(digit(each.metCriterion()))
                                : Optional.empty(),
                        each.trials(),
                        each.missed(),
                        each.focusLost(),
                        Instant.ofEpochMilli(each.started()).toString(),
                        Instant.ofEpochMilli(each.lastSeen()).toString(),
                        hasConditions ? List.of(each.condition()) : List.of());
            }
        }
    }

    private void writeTrials(TrialTable table, Task task, Participant participant, StimulusSet set) {
        database.forEach(
                """
                SELECT phase, block, number, stimuli, category, true_category, drawn, response,
                  rt_ms, display_ms, focus_lost, shown, input, size_px, feedback
                FROM trial WHERE session = ? ORDER BY number""",
                row -> {
                    var trial = new Trial(
                            row.getString(1),
                            row.getInt(2),
                            row.getInt(3),
                            JsonText.read(row.getString(4), int[].class),
                            row.getInt(5),
                            row.getInt(6),
                            JsonText.read(row.getString(7), double[].class));
                    var answer = new Answer(trial, row.getInt(8));
                    table.row(
                            participant.subject(),
                            participant.condition(),
                            set,
                            answer,
                            duration(row, 9),
                            duration(row, 10),
                            digit(answer.isMissed()),
                            row.getInt(11),
                            Instant.ofEpochMilli(row.getLong(12)).toString(),
                            digit(participant.finished()),
                            Optional.ofNullable(row.getString(13)),
                            Optional.ofNullable(row.getObject(14)),
                            task == Task.CATEGORIZATION ? List.of(row.getString(15)) : List.of());
                },
                participant.session());
    }

    private static double duration(ResultSet row, int column) throws SQLException {
        double ms = row.getDouble(column);
        return row.wasNull() ? Double.NaN : ms;
    }

    /** R, Python and Excel each spell true in their own way, but all can sum a 1. */
    private static int digit(boolean truth) {
        return truth ? 1 : 0;
    }

    private List<Participant> in(Task task) {
        return participants.stream()
                .filter(each -> each.task().equals(task.toString()))
                .toList();
    }

    private List<String> summary() {
        List<String> lines = new ArrayList<>();
        for (Task task : settings.keySet()) {
            List<Participant> all = in(task);
            long people = all.stream().map(Participant::subject).distinct().count();
            lines.add(String.format(
                    Locale.ROOT,
                    "%s: %,d trials (%,d missed) from %s.",
                    TrialTable.fileName(task),
                    all.stream().mapToLong(Participant::trials).sum(),
                    all.stream().mapToLong(Participant::missed).sum(),
                    Prose.count(people, "participant")));
            List<String> unfinished = all.stream()
                    .filter(each -> !each.finished())
                    .map(Participant::subject)
                    .toList();
            if (!unfinished.isEmpty()) {
                lines.add("  Did not finish: " + Prose.list(unfinished)
                        + ". To leave them out of an analysis, add --where finished=1.");
            }
            List<String> untrained = all.stream()
                    .filter(Participant::missedCriterion)
                    .map(Participant::subject)
                    .toList();
            if (!untrained.isEmpty()) {
                lines.add("  Tested without meeting the criterion: " + Prose.list(untrained) + ".");
            }
        }
        if (!hasImages() && sets.stream().allMatch(set -> set.features().isEmpty())) {
            lines.add(
                    "This database does not hold its images yet. Start roam serve on it once more, and then export again.");
        }
        return lines;
    }
}
