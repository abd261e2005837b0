package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ProcedureFile;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.SettingsFile;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Procedure;
import org.roamkit.task.Task;

/** Makes an experiment from a TOML file, or from stimuli alone. {@link ProcedureFile} reads the trials, and this the page. */
public final class ExperimentFile {
    /** As browsers name them. The space bar is taken: it starts a block. */
    private static final Pattern KEY = Pattern.compile("[^\\s\\p{Cc}]|arrow(left|right|up|down)");

    /** What the command line says; null leaves the choice to the file. */
    public record Choices(
            @Nullable Task task,
            @Nullable DrawingKind kind,
            @Nullable Long seed,
            ReadOptions readOptions) {}

    /** What holds where the file says nothing. A study keeps the defaults that it was begun with. */
    enum Defaults {
        CURRENT(FeedbackMode.BOTH, 1000, false, null, true),
        OF_0_1_0(FeedbackMode.TONE, 0, true, Background.BLACK, false);

        private final FeedbackMode feedback;
        private final int tooSlowMs;
        private final boolean needsKeyboard;
        private final @Nullable Background background;
        private final boolean followsShown;

        Defaults(
                FeedbackMode feedback,
                int tooSlowMs,
                boolean needsKeyboard,
                @Nullable Background background,
                boolean followsShown) {
            this.feedback = feedback;
            this.tooSlowMs = tooSlowMs;
            this.needsKeyboard = needsKeyboard;
            this.background = background;
            this.followsShown = followsShown;
        }
    }

    private final ProcedureFile file;
    private final SettingsFile top;
    private final Task task;
    private final ReadOptions readOptions;

    private ExperimentFile(ProcedureFile file, ReadOptions readOptions) {
        this.file = file;
        this.readOptions = readOptions;
        top = file.top();
        task = file.task();
        for (Task each : Task.values()) {
            top.table(each.toString())
                    .table("text")
                    .allowOnly(ParticipantText.standardText(each).keySet());
        }
        top.table("text")
                .allowOnly(ParticipantText.standardText(Task.CATEGORIZATION).keySet());
    }

    /** Opens an experiment file, a built-in design, a design file, a table of stimuli, or a folder of images. */
    public static Experiment open(String argument, Choices choices) {
        var file =
                ProcedureFile.open(argument, new ProcedureFile.Choices(choices.task(), choices.kind(), choices.seed()));
        return new ExperimentFile(file, choices.readOptions()).read(Defaults.CURRENT);
    }

    private Experiment read(Defaults defaults) {
        ParticipantText wording = wording();
        var stimuli = new Stimuli(
                file.kind(),
                readOptions,
                top.choice("folders", task == Task.CATEGORIZATION ? Stimuli.Folders.CATEGORIES : Stimuli.Folders.SETS));
        List<DesignSource> sources = new ArrayList<>();
        Procedure procedure = file.procedure(
                name -> {
                    DesignSource source = stimuli.open(name);
                    sources.add(defaults.followsShown ? source : source.evenlyTaught());
                    return sources.getLast();
                },
                defaults.feedback);
        Background chosen = top.has("background") ? top.choice("background", Background.BLACK) : defaults.background;
        var pictures = new Pictures(procedure.sets(), sources, Optional.ofNullable(chosen));
        return new Experiment(procedure, pictures, presentation(pictures.background(), defaults), wording, this::read);
    }

    private int integer(String key, int standard, int least, int most) {
        return file.holding(key).integer(key, standard, least, most);
    }

    private boolean flag(String key, boolean standard) {
        return file.holding(key).flag(key, standard);
    }

    private Presentation presentation(Background background, Defaults defaults) {
        int tooSlowMs = integer("too_slow_ms", defaults.tooSlowMs, 0, 60_000);
        return new Presentation(
                integer("size_px", 280, 16, 4096),
                background.toString(),
                integer("right_tone_hz", 880, 20, 20_000),
                integer("wrong_tone_hz", 220, 20, 20_000),
                integer("tone_ms", 200, 20, 5000),
                keys(),
                flag("counterbalance_keys", true),
                flag("needs_keyboard", defaults.needsKeyboard),
                // Anything but 0 must be long enough to see, which refuses seconds typed for milliseconds.
                tooSlowMs == 0 ? 0 : integer("too_slow_ms", tooSlowMs, 10, 60_000),
                integer("pause_after_misses", 3, 0, 20_000));
    }

    private List<String> keys() {
        SettingsFile table = file.holding("keys");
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
                List.of(top.table("text"), top.table(task.toString()).table("text"))) {
            table.keys().forEach(name -> text.put(name, table.text(name)));
        }
        String link =
                file.holding("completion_link").text("completion_link", "").strip();
        if (!link.isEmpty() && Address.webAddress(link.replace("{id}", "id")).isEmpty()) {
            throw file.holding("completion_link")
                    .error(
                            "completion_link",
                            "completion_link " + quote(link)
                                    + " is not an address that begins with https:// or http://");
        }
        String idParameter = top.text("id_parameter", "").strip();
        return new ParticipantText(
                text,
                idParameter.isEmpty() ? ParticipantText.ID_PARAMETERS : List.of(idParameter),
                link,
                file.holding("completion_code").text("completion_code", "").strip());
    }
}
