package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ProcedureFile;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.SettingsFile;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Procedure;
import org.roamkit.task.Task;
import org.roamkit.task.Timing;

/** Makes an experiment from a TOML file, or from stimuli alone with the paper's settings. */
public final class ExperimentFile {

    /** As browsers name them. The space bar is taken: it starts a block. */
    private static final Pattern KEY = Pattern.compile("[^\\s\\p{Cc}]|arrow(left|right|up|down)");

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

    private final ProcedureFile procedureFile;
    private final SettingsFile file;
    private final Task task;

    private ExperimentFile(ProcedureFile procedureFile) {
        this.procedureFile = procedureFile;
        file = procedureFile.top();
        task = procedureFile.task();
        for (Task each : Task.values()) {
            file.table(each.toString())
                    .table("text")
                    .allowOnly(ParticipantText.standardText(each).keySet());
        }
        file.table("text")
                .allowOnly(ParticipantText.standardText(Task.CATEGORIZATION).keySet());
    }

    /** Opens an experiment file, a built-in design, a design file, a table of stimuli, or a folder of images. */
    public static Experiment open(String argument, Choices choices) {
        return new ExperimentFile(ProcedureFile.open(
                        argument, new ProcedureFile.Choices(choices.task(), choices.kind(), choices.seed())))
                .read(choices.readOptions());
    }

    private Experiment read(ReadOptions options) {
        boolean onWhite = file.choice("background", Background.BLACK) == Background.WHITE;
        ParticipantText wording = wording();
        List<Stimuli> opened = new ArrayList<>();
        Procedure procedure = procedureFile.procedure(
                source -> {
                    opened.add(Stimuli.open(source, procedureFile.kind(), options, onWhite));
                    // A stored session is resumed by drawing its order again, and the database keeps no frequencies to
                    // draw it by.
                    return new DesignSource(opened.getLast().sets(), new Design(List.of()), List.of(), List.of())
                            .evenlyTaught();
                },
                FeedbackMode.TONE);
        List<String> sets = procedure.sets().stream().map(StimulusSet::name).toList();
        Timing timing = procedure
                .groups()
                .getFirst()
                .schedule()
                .protocol()
                .phases()
                .getFirst()
                .timing();
        return new Experiment(opened.getFirst().only(sets), procedure, presentation(timing), wording);
    }

    /** The table that decides a setting. */
    private SettingsFile holding(String key) {
        return procedureFile.holding(key);
    }

    private int integer(String key, int standard, int least, int most) {
        return holding(key).integer(key, standard, least, most);
    }

    private Presentation presentation(Timing timing) {
        return new Presentation(
                timing.stimulusMs(),
                timing.blankMs(),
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
