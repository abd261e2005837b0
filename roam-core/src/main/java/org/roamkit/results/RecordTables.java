package org.roamkit.results;

import static java.util.Objects.requireNonNull;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.results.StimulusTables.only;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/**
 * Writes simulated responses to a study's own trials, so that reading them gives the same stimuli, order and feedback.
 * Where the study's subjects met different stimuli, each row has its coordinates, and there is no table of stimuli.
 */
public final class RecordTables implements AutoCloseable {
    private final boolean hasBlocks;
    private final boolean hasPhases;

    /** Those that the rows hold. */
    private final List<String> features;

    private final TableWriter table;

    public RecordTables(TableSink sink, Study study) {
        List<Timeline> timelines =
                study.units().stream().map(unit -> unit.trials().timeline()).toList();
        hasBlocks = timelines.stream().anyMatch(each -> each.block().length > 0);
        hasPhases = timelines.stream().anyMatch(each -> !each.phases().isEmpty());
        features = featuresOnRows(study);
        if (features.isEmpty()) {
            StimulusTables.writeStimuli(sink, listed(study));
        }
        table = sink.table(Schema.of("responses", "one trial", SUBJECT, SET)
                .andIf(hasBlocks, Column.integer("block", "the block's number"))
                .and(Column.integer("trial", "the trial's number, in the order of showing"))
                .andIf(hasPhases, Column.text("phase", "as the study names it"))
                .and(
                        STIMULUS,
                        Column.text("category", "the one that counts as correct; missing where none does"),
                        Column.integer("feedback", "1 if the observer was told that category, and 0 if not"),
                        Column.text(
                                "response", "the category that was chosen; missing where the subject missed the trial"),
                        Column.integer("correct", "1 if it was right and 0 if not; missing where no category is"),
                        SIMULATED)
                .and(features.stream()
                        .map(each -> Column.number(each, "a feature; missing where a set lacks it"))
                        .toList()));
    }

    /** The features that stand on every row, and must be named to read them; none if there is a table of stimuli. */
    public static List<String> featuresOnRows(Study study) {
        return allUnits(study, (own, set) -> Arrays.deepEquals(own.points(), set.points()))
                ? List.of()
                : study.sets().stream()
                        .flatMap(set -> set.features().stream())
                        .distinct()
                        .toList();
    }

    /** A table says only what held for every subject, and leaves the rest to the rows. */
    private static List<StimulusSet> listed(Study study) {
        List<StimulusSet> sets = study.sets();
        if (sets.stream()
                .flatMap(set -> set.stimuli().stream())
                .anyMatch(each -> each.categories().size() > 1)) {
            return sets.stream()
                    .map(set -> set.taught(new double[set.size()][0]))
                    .toList();
        }
        return allUnits(study, (own, set) -> own.stimuli().equals(set.stimuli()))
                ? sets
                : sets.stream().map(StimulusSet::evenlyTaught).toList();
    }

    /** Whether each unit's own set, and the study's of that name, pass this test. */
    private static boolean allUnits(Study study, BiPredicate<StimulusSet, StimulusSet> test) {
        Map<String, StimulusSet> byName =
                study.sets().stream().collect(Collectors.toMap(StimulusSet::name, set -> set));
        return study.units().stream()
                .map(Unit::set)
                .allMatch(own -> test.test(own, requireNonNull(byName.get(own.name()))));
    }

    public void add(Unit unit) {
        StimulusSet set = unit.set();
        Trials trials = unit.trials();
        Timeline timeline = trials.timeline();
        for (int row = 0; row < trials.rows(); row++) {
            Stimulus stimulus = set.stimuli().get(trials.stimulus()[row]);
            int label = trials.label()[row];
            int response = trials.response()[row];
            table.row(
                    unit.subject(),
                    set.name(),
                    hasBlocks ? block(timeline, row) : List.of(),
                    timeline.trial()[row],
                    only(hasPhases, timeline.phase(row)),
                    stimulus.id(),
                    category(set, label),
                    trials.feedback().get(row) ? 1 : 0,
                    category(set, response),
                    label == Trials.NONE ? Optional.empty() : Optional.of(response == label ? 1 : 0),
                    true,
                    StimulusTables.spread(stimulus.features(), set.features(), features));
        }
    }

    private static Optional<Integer> block(Timeline timeline, int row) {
        return timeline.block().length == 0 ? Optional.empty() : Optional.of(timeline.block()[row]);
    }

    private static Optional<String> category(StimulusSet set, int position) {
        return position == Trials.NONE
                ? Optional.empty()
                : Optional.of(set.categories().get(position));
    }

    @Override
    public void close() {
        table.close();
    }
}
