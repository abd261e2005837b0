package org.roamkit.lab;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Task;
import tools.jackson.core.type.TypeReference;

/** The stimuli and settings in a database. With them an export needs no other file, and no two experiments get mixed. */
final class StoredDesign {
    /** Among a task's stored settings, this marks one that 0.1.0 began. */
    private static final String DEFAULTS = "defaults";

    private final Database database;

    StoredDesign(Database database) {
        this.database = database;
    }

    /** Whether participants have begun this task with the defaults of 0.1.0, which must then stay. */
    boolean keepsFirstDefaults(Task task) {
        return isBegun(task) && settings().getOrDefault(task, Map.of()).containsKey(DEFAULTS);
    }

    private boolean isBegun(Task task) {
        return database.count("SELECT count(*) FROM session WHERE task = ?", task.toString()) > 0;
    }

    /** Stores an experiment, or checks that it is the one stored, and returns the code of its participants' link. */
    String admit(Experiment experiment) {
        return database.change(() -> {
            admitStimuli(experiment);
            experiment.sets().forEach(set -> keepPhotographs(set, experiment.pictures()));
            String task = experiment.task().toString();
            if (isBegun(experiment.task())) {
                requireSameSettings(experiment);
            } else {
                database.update(
                        "INSERT INTO task VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings",
                        task,
                        Secrets.linkCode(),
                        JsonText.of(experiment.settings()));
            }
            return database.first("SELECT link_code FROM task WHERE name = ?", row -> row.getString(1), task)
                    .orElseThrow();
        });
    }

    private void admitStimuli(Experiment experiment) {
        List<StimulusSet> stored = sets();
        if (stored.isEmpty()) {
            experiment.sets().forEach(set -> store(set, pictureHashes(experiment, set)));
            return;
        }
        List<String> names = stored.stream().map(StimulusSet::name).sorted().toList();
        if (!names.equals(
                experiment.sets().stream().map(StimulusSet::name).sorted().toList())) {
            throw anotherExperiment(names.equals(List.of("")) ? "it has no sets" : "its sets are " + Prose.list(names));
        }
        for (StimulusSet was : stored) {
            StimulusSet now = experiment.sets().stream()
                    .filter(set -> set.name().equals(was.name()))
                    .findFirst()
                    .orElseThrow();
            if (!content(was).equals(content(now))) {
                throw anotherExperiment("its stimuli have other ids, categories or features");
            }
            List<String> hashes = database.list(
                    "SELECT picture_sha256 FROM stimulus WHERE set_name = ? ORDER BY position",
                    row -> row.getString(1),
                    was.name());
            if (!hashes.equals(pictureHashes(experiment, now))) {
                throw anotherExperiment("its stimuli have other pictures");
            }
        }
    }

    private static List<String> pictureHashes(Experiment experiment, StimulusSet set) {
        return experiment.pictures().of(set.name()).stream()
                .map(picture -> DigestUtils.sha256Hex(picture.bytes()))
                .toList();
    }

    /** An export then has them wherever the database goes. */
    private void keepPhotographs(StimulusSet set, Pictures pictures) {
        if (pictures.isDrawn(set.name())) {
            return;
        }
        for (int position = 0; position < set.size(); position++) {
            byte[] bytes = pictures.of(set.name()).get(position).bytes();
            database.update("INSERT OR IGNORE INTO photograph VALUES (?, ?)", DigestUtils.sha256Hex(bytes), bytes);
            database.update(
                    "UPDATE stimulus SET image = ? WHERE set_name = ? AND position = ?",
                    Path.of(set.stimuli().get(position).image())
                            .toAbsolutePath()
                            .normalize()
                            .toString(),
                    set.name(),
                    position);
        }
    }

    byte[] photograph(String set, int position) {
        return database.first(
                        "SELECT bytes FROM photograph JOIN stimulus ON sha256 = picture_sha256 WHERE set_name = ? AND position = ?",
                        row -> row.getBytes(1),
                        set,
                        position)
                .orElseThrow();
    }

    /** All of a set but where its image files are, since a folder may move. */
    private static String content(StimulusSet set) {
        return JsonText.of(List.of(
                set.features(),
                set.categories(),
                set.stimuli().stream()
                        .map(each -> List.of(each.id(), each.categories(), each.features()))
                        .toList()));
    }

    private InputException anotherExperiment(String difference) {
        return new InputException(database.file() + ": this database is from another experiment (" + difference
                + "); name a new one with --db");
    }

    private void store(StimulusSet set, List<String> pictureHashes) {
        database.update(
                "INSERT INTO stimulus_set VALUES (?, ?, ?)",
                set.name(),
                JsonText.of(set.features()),
                JsonText.of(set.categories()));
        for (int position = 0; position < set.size(); position++) {
            Stimulus stimulus = set.stimuli().get(position);
            database.update(
                    "INSERT INTO stimulus (set_name, position, id, categories, features, picture_sha256) VALUES (?, ?, ?, ?, ?, ?)",
                    set.name(),
                    position,
                    stimulus.id(),
                    JsonText.of(stimulus.categories()),
                    JsonText.of(stimulus.features()),
                    pictureHashes.get(position));
        }
    }

    private void requireSameSettings(Experiment experiment) {
        Map<String, String> now = experiment.settings();
        Map<String, String> then = settings().getOrDefault(experiment.task(), Map.of());
        // Most settings are listed only where they depart from the usual, so either side may lack one.
        for (String name :
                Stream.concat(then.keySet().stream(), now.keySet().stream()).toList()) {
            if (!name.equals(DEFAULTS) && !Objects.equals(then.get(name), now.get(name))) {
                throw new InputException(database.file() + ": participants have begun " + experiment.task() + " with "
                        + (then.containsKey(name) ? name + " = " + then.get(name) : "no " + name) + ", not "
                        + now.getOrDefault(name, "without it") + "; set it back, or name a new database with --db");
            }
        }
    }

    /** The settings of each task that has been served. */
    Map<Task, Map<String, String>> settings() {
        Map<Task, Map<String, String>> settings = new LinkedHashMap<>();
        database.forEach(
                "SELECT name, settings FROM task ORDER BY name",
                row -> settings.put(
                        Task.valueOf(row.getString(1).toUpperCase(Locale.ROOT)),
                        JsonText.MAPPER.readValue(row.getString(2), new TypeReference<Map<String, String>>() {})));
        return settings;
    }

    List<StimulusSet> sets() {
        return database.list(
                "SELECT name, features, categories FROM stimulus_set ORDER BY rowid",
                row -> new StimulusSet(
                        row.getString(1),
                        JsonText.strings(row.getString(2)),
                        JsonText.strings(row.getString(3)),
                        stimuli(row.getString(1))));
    }

    private List<Stimulus> stimuli(String set) {
        return database.list(
                "SELECT id, categories, features, image FROM stimulus WHERE set_name = ? ORDER BY position",
                row -> new Stimulus(
                        row.getString(1),
                        JsonText.strings(row.getString(2)),
                        JsonText.read(row.getString(3), double[].class),
                        row.getString(4)),
                set);
    }
}
