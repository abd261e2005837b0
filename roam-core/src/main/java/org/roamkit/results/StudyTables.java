package org.roamkit.results;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Column;
import org.roamkit.table.TableSink;
import org.roamkit.task.Procedure;
import org.roamkit.task.Task;
import org.roamkit.task.Trial;

/** Writes an experiment as a study that needs no options to be read: stimuli.csv, and a table of trials for each task. */
public final class StudyTables implements AutoCloseable {
    /** What an experiment has that calls for further columns. */
    public record Layout(boolean hasConditions, boolean drawsStimuli, boolean isProbabilistic) {
        public static final Layout PLAIN = new Layout(false, false, false);

        public static Layout of(Procedure procedure) {
            return new Layout(procedure.hasConditions(), procedure.drawsStimuli(), procedure.isProbabilistic());
        }

        /** From the {@link Procedure#settings} of each of a study's tasks. */
        public static Layout of(Collection<Map<String, String>> settings) {
            List<String> keys =
                    settings.stream().flatMap(each -> each.keySet().stream()).toList();
            return new Layout(
                    keys.contains("conditions"),
                    keys.stream().anyMatch(key -> key.endsWith("new_stimuli")),
                    keys.stream().anyMatch(key -> key.endsWith("feedback_validity")));
        }
    }

    private final TableSink sink;
    private final List<StimulusSet> sets;
    private final Layout layout;
    private final StimulusTables.Writer stimuli;
    private final Set<String> setsDrawnFrom = new HashSet<>();
    private final Set<String> setsShown = new HashSet<>();

    public StudyTables(TableSink sink, List<StimulusSet> sets, Layout layout) {
        this.sink = sink;
        this.sets = sets;
        this.layout = layout;
        stimuli = new StimulusTables.Writer(sink, sets, layout.drawsStimuli);
    }

    /** The extra columns are the caller's own, and follow the task's. */
    public TrialTable trials(Task task, List<Column> extraColumns) {
        return new TrialTable(sink, this, task, extraColumns);
    }

    Layout layout() {
        return layout;
    }

    /** The id of a trial's stimulus, counted from the left. One that was drawn for the trial joins the table of stimuli. */
    String id(String subject, StimulusSet set, Trial trial, int place) {
        if (!trial.isDrawn()) {
            setsShown.add(set.name());
            return set.stimuli().get(trial.stimuli()[place]).id();
        }
        setsDrawnFrom.add(set.name());
        String id = subject + "-" + trial.number();
        String taught = trial.hasFeedback() ? set.categories().get(trial.category()) : "";
        add(set, Stimulus.of(id, taught, trial.drawn()), subject);
        return id;
    }

    /** Under probabilistic feedback a stimulus has no one label, so the trials alone say what was taught. */
    private void add(StimulusSet set, Stimulus stimulus, String drawnFor) {
        stimuli.row(set, layout.isProbabilistic ? stimulus.taught(List.of()) : stimulus, drawnFor);
    }

    @Override
    public void close() {
        try (stimuli) {
            for (StimulusSet set : sets) {
                if (setsShown.contains(set.name()) || !setsDrawnFrom.contains(set.name())) {
                    set.stimuli().forEach(each -> add(set, each, ""));
                }
            }
        }
    }
}
