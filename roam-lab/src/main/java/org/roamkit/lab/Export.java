package org.roamkit.lab;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.Provenance;
import org.roamkit.io.StimuliFile;
import org.roamkit.io.TrialTable;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.TableWriter;
import org.roamkit.task.Answer;
import org.roamkit.task.Task;
import org.roamkit.task.Trial;

/** Writes a database's trials as the tables that {@code fit} and {@code scale} read. The server may be running. */
public final class Export {
    private static final String PARTICIPANTS = "participants.csv";
    private static final List<String> TRIAL_COLUMNS =
            List.of("rt_ms", "display_ms", "missed", "focus_lost", "shown_at", "finished");
    private static final List<String> PARTICIPANT_COLUMNS = List.of(
            "subject",
            "set",
            "task",
            "keys",
            "finished",
            "training_blocks",
            "met_criterion",
            "trials",
            "missed",
            "focus_lost",
            "started_at",
            "last_seen_at");

    private final Database database;
    private final OutputFolder folder;
    private final List<StimulusSet> sets;
    private final List<Participant> participants;
    private final Map<Task, Map<String, String>> settings;

    private Export(Database database, OutputFolder folder) {
        this.database = database;
        this.folder = folder;
        var design = new StoredDesign(database);
        sets = design.sets();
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
        try (Database database = Database.open(file)) {
            export = database.snapshot(() -> new Export(database, folder).writeTables());
        }
        Map<String, Object> byTask = new TreeMap<>();
        export.settings.forEach((task, each) -> byTask.put(task.toString(), each));
        String seed = export.settings.values().iterator().next().getOrDefault("seed", "0");
        folder.commit(new Provenance("export", new Seed(Long.parseLong(seed)), byTask, hashed));
        return export.summary();
    }

    private Export writeTables() {
        List<String> files = new ArrayList<>(List.of(StimuliFile.FILE, PARTICIPANTS));
        settings.keySet().forEach(task -> files.add(TrialTable.fileName(task)));
        folder.holdsDataFrom(DatabaseOrigin.of(database, participants));
        folder.reserve("export", files, List.of());

        StimuliFile.write(folder, sets);
        Map<String, StimulusSet> byName = sets.stream().collect(Collectors.toMap(StimulusSet::name, set -> set));
        for (Task task : settings.keySet()) {
            try (var table = new TrialTable(folder, task, TRIAL_COLUMNS)) {
                for (Participant each : in(task)) {
                    writeTrials(table, each, Objects.requireNonNull(byName.get(each.set())));
                }
            }
        }
        try (TableWriter table = folder.table(PARTICIPANTS, PARTICIPANT_COLUMNS)) {
            for (Participant each : participants) {
                table.row(
                        each.subject(),
                        each.set(),
                        each.task(),
                        String.join(" ", each.keys()),
                        digit(each.finished()),
                        each.trainingBlocks(),
                        each.trainingBlocks() == 0 ? "" : digit(each.metCriterion()),
                        each.trials(),
                        each.missed(),
                        each.focusLost(),
                        Instant.ofEpochMilli(each.started()),
                        Instant.ofEpochMilli(each.lastSeen()));
            }
        }
        return this;
    }

    private void writeTrials(TrialTable table, Participant participant, StimulusSet set) {
        database.forEach(
                "SELECT phase, block, number, stimuli, category, response, rt_ms, display_ms, focus_lost, shown FROM trial WHERE session = ? ORDER BY number",
                row -> {
                    Trial.Phase phase = Trial.Phase.valueOf(row.getString(1).toUpperCase(Locale.ROOT));
                    var trial = new Trial(
                            phase,
                            row.getInt(2),
                            row.getInt(3),
                            JsonText.read(row.getString(4), int[].class),
                            row.getInt(5));
                    var answer = new Answer(trial, row.getInt(6));
                    table.row(
                            participant.subject(),
                            set,
                            answer,
                            duration(row, 7),
                            duration(row, 8),
                            digit(answer.isMissed()),
                            row.getInt(9),
                            Instant.ofEpochMilli(row.getLong(10)),
                            digit(participant.finished()));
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
                    .filter(each -> each.trainingBlocks() > 0 && each.tested() > 0 && !each.metCriterion())
                    .map(Participant::subject)
                    .toList();
            if (!untrained.isEmpty()) {
                lines.add("  Tested without meeting the criterion: " + Prose.list(untrained) + ".");
            }
        }
        return lines;
    }
}
