package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.SettingsFile;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;

/** Makes an experiment from a TOML file, or from stimuli alone with the paper's settings. */
public final class ExperimentFile {
    private static final List<String> WHOLE_FILE = List.of(
            "stimuli",
            "kind",
            "sets",
            "task",
            "seed",
            "background",
            "id_parameter",
            "categorization",
            "pairs",
            "triads");

    /** These may also stand in a task's own table, which then prevails. */
    private static final List<String> PER_TASK = List.of(
            "stimulus_ms",
            "blank_ms",
            "size_px",
            "keys",
            "counterbalance_keys",
            "right_tone_hz",
            "wrong_tone_hz",
            "tone_ms",
            "block_trials",
            "criterion",
            "max_training_blocks",
            "repeats",
            "triad_share",
            "sample",
            "completion_link",
            "text");

    /** As browsers name them. The space bar is taken: it starts a block. */
    private static final Pattern KEY = Pattern.compile("[^\\s\\p{Cc}]|arrow(left|right|up|down)");

    private static final int LONGEST_MS = 600_000;

    private enum Background {
        BLACK,
        WHITE
    }

    /** What the command line says; null leaves the choice to the file. */
    public record Choices(
            @Nullable Task task,
            @Nullable DrawingKind kind,
            @Nullable Long seed,
            ReadOptions readOptions) {}

    private final SettingsFile file;
    private final Choices choices;
    private final Task task;

    private ExperimentFile(SettingsFile file, Choices choices) {
        List<String> known = new ArrayList<>(WHOLE_FILE);
        known.addAll(PER_TASK);
        this.file = file.allowOnly(known);
        this.choices = choices;
        Task named = file.choice("task", Task.CATEGORIZATION);
        task = Objects.requireNonNullElse(choices.task(), named);
        for (Task each : Task.values()) {
            file.table(each.toString())
                    .allowOnly(PER_TASK)
                    .table("text")
                    .allowOnly(ParticipantText.standardText(each).keySet());
        }
        file.table("text")
                .allowOnly(ParticipantText.standardText(Task.CATEGORIZATION).keySet());
    }

    /** Opens an experiment file, a built-in design, a design file, a table of stimuli, or a folder of images. */
    public static Experiment open(String argument, Choices choices) {
        try {
            if (argument.toLowerCase(Locale.ROOT).endsWith(".toml")) {
                Path path = Path.of(argument);
                SettingsFile file = SettingsFile.read(path);
                if (!file.has("grid")) {
                    var experiment = new ExperimentFile(file, choices);
                    return experiment.on(experiment.stimuliBeside(path));
                }
            }
            return new ExperimentFile(SettingsFile.parse(argument, ""), choices).on(argument);
        } catch (InvalidPathException e) {
            throw new InputException(quote(e.getInput()) + " is not a file's name on this computer", e);
        }
    }

    private String stimuliBeside(Path path) {
        String name = file.text("stimuli").strip();
        Path beside = path.resolveSibling(name.replace('\\', '/'));
        if (Design.BUILT_IN.contains(name) && !Files.exists(beside.resolve("stimuli.csv"))) {
            return name;
        }
        if (name.isEmpty() || !Files.exists(beside)) {
            throw file.error(
                    "stimuli",
                    "stimuli " + quote(name) + " is no file or folder beside this file, and no built-in design ("
                            + Prose.list(Design.BUILT_IN) + ")");
        }
        return beside.toString();
    }

    private Experiment on(String source) {
        Presentation presentation = presentation();
        Protocol protocol = protocol();
        ParticipantText wording = wording();
        DrawingKind kind =
                choices.kind() == null && file.has("kind") ? file.choice("kind", DrawingKind.BRUNSWIK) : choices.kind();
        Stimuli stimuli = Stimuli.open(
                source, kind, choices.readOptions(), presentation.background().equals("white"));
        long seed = Objects.requireNonNullElse(choices.seed(), (long) file.integer("seed", (int) Seed.DEFAULT.value()));
        return new Experiment(
                stimuli.only(chosenSets(stimuli.names())), protocol, presentation, wording, new Seed(seed));
    }

    private List<String> chosenSets(List<String> all) {
        List<String> chosen = file.texts("sets", all);
        if (chosen.isEmpty()) {
            throw file.error("sets", "sets is empty; name at least one, or leave the line out for all");
        }
        for (String name : chosen) {
            if (!all.contains(name)) {
                throw file.error("sets", "no set " + quote(name) + "; " + Prose.suggest(name, all));
            }
        }
        return chosen;
    }

    /** The table that decides a setting. */
    private SettingsFile holding(String key) {
        SettingsFile own = file.table(task.toString());
        return own.has(key) ? own : file;
    }

    private int integer(String key, int standard, int least, int most) {
        return holding(key).integer(key, standard, least, most);
    }

    private double share(String key, double standard, boolean mayBeZero) {
        double share = holding(key).number(key, standard);
        if (share < 0 || share > 1 || (share == 0 && !mayBeZero)) {
            throw holding(key)
                    .error(
                            key,
                            key + " is a share " + (mayBeZero ? "from 0" : "above 0 and up") + " to 1, such as "
                                    + standard + ", not " + share);
        }
        return share;
    }

    private Protocol protocol() {
        Protocol paper = Protocol.of(task);
        return new Protocol(
                task,
                integer("block_trials", paper.blockTrials(), 1, 10_000),
                share("criterion", paper.criterion(), true),
                integer("max_training_blocks", paper.mostTrainingBlocks(), 0, 1000),
                integer("repeats", paper.repeats(), 1, 10_000),
                share("triad_share", paper.triadShare(), false),
                integer("sample", paper.sample(), 0, Protocol.MOST_TRIALS));
    }

    private Presentation presentation() {
        return new Presentation(
                // A screen cannot show less than a frame, and this refuses seconds typed for milliseconds.
                integer("stimulus_ms", 2000, 10, LONGEST_MS),
                integer("blank_ms", 2000, 0, LONGEST_MS),
                integer("size_px", 280, 16, 4096),
                file.choice("background", Background.BLACK).name().toLowerCase(Locale.ROOT),
                integer("right_tone_hz", 880, 20, 20_000),
                integer("wrong_tone_hz", 220, 20, 20_000),
                integer("tone_ms", 200, 20, 5000),
                keys(),
                holding("counterbalance_keys").flag("counterbalance_keys", true));
    }

    private List<String> keys() {
        SettingsFile table = holding("keys");
        List<String> keys = new ArrayList<>();
        for (String typed : table.texts("keys", List.of())) {
            String key = typed.toLowerCase(Locale.ROOT);
            if (!KEY.matcher(key).matches() || keys.contains(key)) {
                throw table.error(
                        "keys",
                        "key " + quote(typed)
                                + (keys.contains(key)
                                        ? " is listed twice"
                                        : " is not one character, ArrowLeft, ArrowRight, ArrowUp or ArrowDown"));
            }
            keys.add(key);
        }
        return List.copyOf(keys);
    }

    private ParticipantText wording() {
        Map<String, String> text = ParticipantText.standardText(task);
        for (SettingsFile table :
                List.of(file.table("text"), file.table(task.toString()).table("text"))) {
            table.keys().forEach(name -> text.put(name, table.text(name)));
        }
        String link = holding("completion_link").text("completion_link", "").strip();
        if (!link.isEmpty() && Address.webAddress(link.replace("{id}", "id")).isEmpty()) {
            throw holding("completion_link")
                    .error(
                            "completion_link",
                            "completion_link " + quote(link)
                                    + " is not an address that begins with https:// or http://");
        }
        String idParameter = file.text("id_parameter", "").strip();
        return new ParticipantText(
                text, idParameter.isEmpty() ? ParticipantText.ID_PARAMETERS : List.of(idParameter), link);
    }
}
