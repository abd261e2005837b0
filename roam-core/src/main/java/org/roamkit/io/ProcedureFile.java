package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.SettingsFile;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Procedure;
import org.roamkit.task.Protocol;
import org.roamkit.task.Schedule;
import org.roamkit.task.Task;

/**
 * What an experiment file says of the stimuli, the conditions and the trials. Stimuli alone count as such a file with
 * every default.
 */
public final class ProcedureFile {
    /** For the browser alone; whoever serves the experiment reads them. */
    private static final List<String> OF_THE_WHOLE_PAGE = List.of("background", "id_parameter", "folders");

    /** The same, but these may also stand in a task's own table. */
    private static final List<String> OF_THE_PAGE = List.of(
            "size_px",
            "keys",
            "counterbalance_keys",
            "right_tone_hz",
            "wrong_tone_hz",
            "tone_ms",
            "needs_keyboard",
            "too_slow_ms",
            "pause_after_misses",
            "completion_link",
            "completion_code",
            "text");

    private static final List<String> OF_THE_FILE =
            List.of("stimuli", "kind", "sets", "task", "seed", "conditions", "categorization", "pairs", "triads");

    private static final int MOST_CONDITIONS = 100;

    /** What the command line says; null leaves the choice to the file. */
    public record Choices(
            @Nullable Task task,
            @Nullable DrawingKind kind,
            @Nullable Long seed) {}

    private final String argument;
    private final SettingsFile top;
    private final boolean isFile;
    private final Choices choices;
    private final Task task;

    private ProcedureFile(String argument, Optional<SettingsFile> file, Choices choices) {
        this.argument = argument;
        this.choices = choices;
        isFile = file.isPresent();
        top = file.orElseGet(() -> SettingsFile.empty(argument))
                .allowOnly(all(OF_THE_FILE, OF_THE_WHOLE_PAGE, ProtocolSettings.KEYS, OF_THE_PAGE));
        task = Objects.requireNonNullElse(choices.task(), top.choice("task", Task.CATEGORIZATION));
        for (Task each : Task.values()) {
            top.table(each.toString()).allowOnly(all(ProtocolSettings.KEYS, OF_THE_PAGE));
        }
    }

    /** Opens an experiment file, or takes anything else for the name of stimuli. */
    public static ProcedureFile open(String argument, Choices choices) {
        Optional<SettingsFile> file = argument.toLowerCase(Locale.ROOT).endsWith(".toml")
                ? Optional.of(SettingsFile.read(DesignSource.path(argument))).filter(read -> !DesignFile.isDesign(read))
                : Optional.empty();
        return new ProcedureFile(argument, file, choices);
    }

    @SafeVarargs
    private static List<String> all(List<String>... lists) {
        List<String> all = new ArrayList<>();
        for (List<String> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    /** Whether there is an experiment file, and not only stimuli. */
    public boolean isFile() {
        return isFile;
    }

    public Task task() {
        return task;
    }

    /** What a table's rows are drawn as, if anything says. */
    public @Nullable DrawingKind kind() {
        return choices.kind() == null && top.has("kind") ? top.choice("kind", DrawingKind.BRUNSWIK) : choices.kind();
    }

    public SettingsFile top() {
        return top;
    }

    /** The table that decides a setting: the task's own, if it has the key. */
    public SettingsFile holding(String key) {
        SettingsFile own = top.table(task.toString());
        return own.has(key) ? own : top;
    }

    /**
     * The groups of subjects, and what each goes through.
     *
     * @param open opens the stimuli that a built-in design's name or a path stands for; it is asked once for each
     * @param usual the feedback where the file does not say
     */
    public Procedure procedure(Function<String, DesignSource> open, FeedbackMode usual) {
        var seed = new Seed(Objects.requireNonNullElse(
                choices.seed(), (long) top.integer("seed", (int) Seed.DEFAULT.value())));
        Map<String, String> settings = new LinkedHashMap<>(Map.of("seed", Long.toString(seed.value())));
        Map<String, DesignSource> opened = new HashMap<>();
        Map<String, String> sourceOfSet = new HashMap<>();
        List<Procedure.Group> groups = new ArrayList<>();
        conditions().forEach((name, own) -> {
            SettingsFile naming = own.has("stimuli") ? own : top;
            String source = isFile ? stimuliBeside(naming) : argument;
            DesignSource design = opened.computeIfAbsent(source, open);
            List<StimulusSet> sets = chosenSets(own.has("sets") || own.has("stimuli") ? own : top, design.sets());
            var reader = new ProtocolSettings(
                    task,
                    List.of(own, top.table(task.toString()), top),
                    sets.stream().anyMatch(set -> design.distributions(set).isPresent()),
                    usual);
            Protocol protocol = reader.protocol();
            String prefix = name.isEmpty() ? "" : "conditions." + name + ".";
            reader.settings().forEach((key, value) -> settings.put(prefix + key, value));
            if (!name.isEmpty()) {
                settings.merge("conditions", name, (others, _) -> others + ", " + name);
                settings.put(
                        prefix + "sets",
                        sets.stream().map(StimulusSet::name).toList().toString());
            }
            for (StimulusSet set : sets) {
                if (!sourceOfSet.computeIfAbsent(set.name(), _ -> source).equals(source)) {
                    throw naming.error(
                            "stimuli",
                            "these stimuli and another condition's "
                                    + (set.name().isEmpty() ? "have no name" : "both have the set " + quote(set.name()))
                                    + "; give each its own, with name = \"...\" in a design file or a column set in a table");
                }
                var schedule = new Schedule(set, design.distributions(set), protocol, seed);
                if (schedule.drawsStimuli()) {
                    settings.put(
                            prefix + "new_stimuli",
                            design.distributions(set).orElseThrow().toString());
                }
                groups.add(new Procedure.Group(name, schedule));
            }
        });
        return new Procedure(task, seed, List.copyOf(groups), Collections.unmodifiableMap(settings));
    }

    /** The stimuli of all its conditions together. */
    public DesignSource stimuli(Function<String, DesignSource> open) {
        List<DesignSource> opened = new ArrayList<>();
        List<StimulusSet> sets = procedure(
                        source -> {
                            opened.add(open.apply(source));
                            return opened.getLast();
                        },
                        FeedbackMode.BOTH)
                .sets();
        return new DesignSource(
                sets,
                new Design(opened.stream()
                        .flatMap(each -> each.design().drawnSets().stream().filter(drawn -> sets.contains(drawn.set())))
                        .toList()),
                opened.stream().flatMap(each -> each.notes().stream()).toList(),
                Stream.concat(
                                Stream.of(argument).filter(_ -> isFile).map(Path::of),
                                opened.stream().flatMap(each -> each.inputs().stream()))
                        .distinct()
                        .toList());
    }

    /** With none in the file, there is one with no name and no settings. */
    private Map<String, SettingsFile> conditions() {
        SettingsFile table = top.table("conditions");
        if (table.keys().size() > MOST_CONDITIONS) {
            throw table.error("more than " + MOST_CONDITIONS + " conditions, which is the limit");
        }
        Map<String, SettingsFile> conditions = new TreeMap<>(NaturalOrder.IDS);
        for (String name : table.keys()) {
            ProtocolSettings.requireName(table, name, name);
            conditions.put(name, table.table(name).allowOnly(all(List.of("stimuli", "sets"), ProtocolSettings.KEYS)));
        }
        return conditions.isEmpty() ? Map.of("", table) : conditions;
    }

    private String stimuliBeside(SettingsFile table) {
        String name = table.text("stimuli").strip();
        Path beside = Path.of(argument).resolveSibling(DesignSource.path(name.replace('\\', '/')));
        if (Design.BUILT_IN.contains(name) && !Files.exists(beside.resolve("stimuli.csv"))) {
            return name;
        }
        if (name.isEmpty() || !Files.exists(beside)) {
            throw table.error(
                    "stimuli",
                    "stimuli " + quote(name) + " is no file or folder beside this file, and no built-in design ("
                            + Prose.list(Design.BUILT_IN) + ")");
        }
        return beside.toString();
    }

    private static List<StimulusSet> chosenSets(SettingsFile table, List<StimulusSet> sets) {
        List<String> all = sets.stream().map(StimulusSet::name).toList();
        List<String> chosen = table.texts("sets", all);
        if (chosen.isEmpty()) {
            throw table.error("sets", "sets is empty; name at least one, or leave the line out for all");
        }
        for (String name : chosen) {
            if (!all.contains(name)) {
                throw table.error("sets", "no set " + quote(name) + "; " + Prose.suggest(name, all));
            }
        }
        return sets.stream().filter(set -> chosen.contains(set.name())).toList();
    }
}
