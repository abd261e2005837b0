package org.roamkit.io;

import static org.roamkit.Prose.quote;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.stimulus.Design;
import org.roamkit.stimulus.Distributions;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.stimulus.DrawnSet;
import org.roamkit.stimulus.Feature;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/**
 * What a command's DESIGN argument names: a built-in design, a design file, a table of stimuli, or a study's folder.
 *
 * @param design the means to draw the sets; it has none for a table that was given no kind
 * @param notes sentences for the user
 * @param inputs the files that were read
 */
public record DesignSource(List<StimulusSet> sets, Design design, List<Message> notes, List<Path> inputs) {
    /** As the other {@code open}, for a table that needs no options to be read. */
    public static DesignSource open(String argument, @Nullable DrawingKind kind) {
        return open(argument, kind, new StudyReader(), ReadOptions.DETECT);
    }

    /**
     * Opens a design. A folder that holds a stimuli.csv is taken before a built-in design of the same name.
     *
     * @param kind what a table's rows are to be drawn as, if anything
     */
    public static DesignSource open(
            String argument, @Nullable DrawingKind kind, StudyReader reader, ReadOptions options) {
        Path path = path(argument);
        Optional<Design> builtIn =
                Files.isRegularFile(path.resolve("stimuli.csv")) ? Optional.empty() : Design.builtIn(argument);
        if (builtIn.isEmpty() && !Files.exists(path)) {
            throw new InputException(quote(argument) + " is no file, folder or built-in design; "
                    + Prose.suggest(argument, Design.BUILT_IN));
        }
        if (builtIn.isEmpty() && !argument.toLowerCase(Locale.ROOT).endsWith(".toml")) {
            Study table = reader.withOptions(options).readStimuli(List.of(path));
            return kind == null
                    ? new DesignSource(table.sets(), new Design(List.of()), table.messages(), table.inputs())
                    : drawnAs(kind, table, options);
        }
        if (kind != null) {
            throw new InputException(
                    Message.of(argument + " says what kind its stimuli are; leave out ", Setting.KIND));
        }
        return builtIn.map(DesignSource::of).orElseGet(() -> of(DesignFile.read(path), List.of(path)));
    }

    /** As {@code open}, but an experiment file stands for the stimuli of all its conditions. */
    public static DesignSource ofExperiment(
            String argument, @Nullable DrawingKind kind, StudyReader reader, ReadOptions options) {
        ProcedureFile file = ProcedureFile.open(argument, new ProcedureFile.Choices(null, kind, null));
        return file.isFile()
                ? file.stimuli(source -> open(source, file.kind(), reader, options))
                : open(argument, kind, reader, options);
    }

    public static DesignSource of(Design design) {
        return of(design, List.of());
    }

    private static DesignSource of(Design design, List<Path> inputs) {
        return new DesignSource(design.sets(), design, List.of(), inputs);
    }

    /** Those of a set's categories, if it is a sample of any. */
    public Optional<Distributions> distributions(StimulusSet set) {
        return design.drawn(set.name()).flatMap(DrawnSet::distributions);
    }

    /** The same, with every exemplar taught equally often, as people are taught. */
    public DesignSource evenlyTaught() {
        return new DesignSource(sets.stream().map(StimulusSet::evenlyTaught).toList(), design, notes, inputs);
    }

    static Path path(String argument) {
        try {
            return Path.of(argument);
        } catch (InvalidPathException e) {
            throw new InputException(quote(argument) + " is not a file's name on this computer", e);
        }
    }

    private static DesignSource drawnAs(DrawingKind kind, Study table, ReadOptions options) {
        table.inputs().forEach(file -> checkParameters(file, kind, options));
        List<String> names = kind.parameters().stream().map(Feature::name).toList();
        List<Message> notes = new ArrayList<>(table.messages());
        table.sets().stream()
                .flatMap(set -> set.features().stream())
                .distinct()
                .filter(feature -> kind.parameter(feature).isEmpty())
                .forEach(feature -> notes.add(
                        Message.of("Column " + quote(feature) + " does not change the pictures, since it is no " + kind
                                + " parameter; " + Prose.suggest(feature, names))));
        List<DrawnSet> drawn = new ArrayList<>();
        for (StimulusSet set : table.sets()) {
            if (set.features().stream()
                    .allMatch(feature -> kind.parameter(feature).isEmpty())) {
                throw new InputException(table.inputs().getFirst() + ": no column holds a " + kind + " parameter"
                        + Prose.inSet(set.name()) + "; they are " + Prose.list(names));
            }
            drawn.add(new DrawnSet(set, kind, Map.of()));
        }
        return new DesignSource(table.sets(), new Design(drawn), List.copyOf(notes), table.inputs());
    }

    /** A second look at the rows, which can name the line, and which refuses words where a parameter needs numbers. */
    private static void checkParameters(Path file, DrawingKind kind, ReadOptions options) {
        try (Table table = Table.open(file, options)) {
            int[] columns = kind.parameters().stream()
                    .mapToInt(each -> table.find(each.name()))
                    .toArray();
            while (table.next()) {
                for (int i = 0; i < columns.length; i++) {
                    Feature parameter = kind.parameters().get(i);
                    if (!table.isMissing(columns[i]) && !parameter.allows(table.number(columns[i]))) {
                        throw table.error(parameter.refusal(table.number(columns[i])));
                    }
                }
            }
        }
    }
}
