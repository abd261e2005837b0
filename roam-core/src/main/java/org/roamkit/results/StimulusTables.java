package org.roamkit.results;

import static org.roamkit.Prose.quote;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Space;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/** The tables that describe and place stimuli, which Roam reads as well as writes. */
public final class StimulusTables {
    public static final String FILE = "stimuli.csv";

    private StimulusTables() {}

    /** Writes the table stimuli. In a folder, the paths of its images are relative to the folder. */
    public static void writeStimuli(TableSink sink, List<StimulusSet> sets) {
        try (var table = new Writer(sink, sets, false)) {
            sets.forEach(set -> set.stimuli().forEach(each -> table.row(set, each, "")));
        }
    }

    /** The table stimuli, with the columns that some sets need. */
    static final class Writer implements AutoCloseable {
        private final TableSink sink;
        private final boolean hasSets;
        private final boolean hasImages;
        private final boolean hasWeights;
        private final boolean hasOwners;
        private final List<String> features;
        private final TableWriter table;

        Writer(TableSink sink, List<StimulusSet> sets, boolean hasOwners) {
            this.sink = sink;
            this.hasOwners = hasOwners;
            hasSets = sets.stream().anyMatch(set -> !set.name().isEmpty());
            hasImages = sets.stream()
                    .flatMap(set -> set.stimuli().stream())
                    .anyMatch(each -> !each.image().isEmpty());
            hasWeights = sets.stream().anyMatch(StimulusSet::isWeighted);
            features = sets.stream()
                    .flatMap(set -> set.features().stream())
                    .distinct()
                    .toList();
            table = sink.table(Schema.of("stimuli", "one stimulus")
                    .andIf(hasSets, SET)
                    .and(STIMULUS, text("category", "the category that it is taught as; empty for a transfer stimulus"))
                    .andIf(hasWeights, number("shown", "how often it is shown in training"))
                    .andIf(hasImages, text("image", "the path of its picture"))
                    .andIf(hasOwners, text("drawn_for", "the one subject who saw it; empty if it is everyone's"))
                    .and(features.stream()
                            .map(each -> number(each, "a feature; missing where a set lacks it"))
                            .toList()));
        }

        void row(StimulusSet set, Stimulus stimulus, String drawnFor) {
            table.row(
                    only(hasSets, set.name()),
                    stimulus.id(),
                    soleCategory(stimulus),
                    hasWeights ? List.of(stimulus.isTrained() ? stimulus.shown().getFirst() : 0) : List.of(),
                    only(hasImages, stimulus.image().isEmpty() ? "" : sink.reference(Path.of(stimulus.image()))),
                    only(hasOwners, drawnFor),
                    spread(stimulus.features(), set.features(), features));
        }

        @Override
        public void close() {
            table.close();
        }
    }

    /** Writes space.csv. A configuration's cells are blank under the dimensions that it lacks. */
    public static void writeSpace(TableSink sink, Space space) {
        space(
                        "space",
                        space.configurations(),
                        List.of(),
                        Collections.nCopies(space.configurations().size(), List.of()))
                .writeTo(sink);
    }

    /** The columns that split a study stand between set and stimulus, where no reader takes them for dimensions. */
    static ResultTable space(
            String name, List<Space.Configuration> all, List<String> groupColumns, List<List<String>> groups) {
        boolean hasSubjects = all.stream().anyMatch(each -> !each.subject().isEmpty());
        List<String> dimensions = all.stream()
                .flatMap(each -> each.dimensions().stream())
                .distinct()
                .toList();
        Schema owner = Schema.of(name, "one stimulus's place in a space")
                .andIf(hasSubjects, text("subject", "whose space it is; empty if it is everyone's"))
                .and(SET);
        Schema schema = new KeyColumns(
                        false,
                        groupColumns.stream()
                                .map(each ->
                                        each.equals(STIMULUS.name()) || dimensions.contains(each) ? "by_" + each : each)
                                .toList(),
                        false)
                .after(owner)
                .and(STIMULUS)
                .and(dimensions.stream()
                        .map(each -> number(each, "a coordinate; missing where a set lacks this dimension"))
                        .toList());
        return new ResultTable(schema, table -> {
            for (int at = 0; at < all.size(); at++) {
                Space.Configuration each = all.get(at);
                List<String> group = groups.get(at);
                each.points().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(NaturalOrder.IDS))
                        .forEach(point -> table.row(
                                only(hasSubjects, each.subject()),
                                each.set(),
                                group,
                                point.getKey(),
                                spread(point.getValue(), each.dimensions(), dimensions)));
            }
        });
    }

    static List<String> only(boolean wanted, String cell) {
        return wanted ? List.of(cell) : List.of();
    }

    private static String soleCategory(Stimulus stimulus) {
        if (stimulus.categories().size() > 1) {
            throw new InputException("stimulus " + quote(stimulus.id()) + " was shown as "
                    + Prose.list(stimulus.categories()) + ", but stimuli.csv holds one category for each");
        }
        return String.join("", stimulus.categories());
    }

    /** A point's values under the columns of a table that also serves other points; NaN where it has none. */
    static double[] spread(double[] point, List<String> own, List<String> all) {
        return own.equals(all)
                ? point
                : all.stream()
                        .mapToInt(own::indexOf)
                        .mapToDouble(at -> at < 0 ? Double.NaN : point[at])
                        .toArray();
    }
}
