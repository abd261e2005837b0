package org.roamkit.io;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.TableWriter;
import org.roamkit.task.Answer;
import org.roamkit.task.Task;
import org.roamkit.task.Trial;

/**
 * Writes a task's trials as the table that {@code fit} or {@code scale} reads: responses.csv, pairs.csv or triads.csv.
 * Stimulus a was on the left and b on the right. A missed trial has a blank response.
 */
public final class TrialTable implements AutoCloseable {
    private final Task task;
    private final TableWriter table;

    /** The extra columns are the caller's own, and follow the task's. */
    public TrialTable(OutputFolder folder, Task task, List<String> extraColumns) {
        this.task = task;
        List<String> columns = new ArrayList<>(List.of("subject", "set", "block", "trial"));
        columns.addAll(
                switch (task) {
                    case CATEGORIZATION -> List.of("phase", "stimulus", "response", "correct");
                    case PAIRS -> List.of("a", "b", "rating");
                    case TRIADS -> List.of("anchor", "a", "b", "choice");
                });
        columns.addAll(extraColumns);
        table = folder.table(fileName(task), columns);
    }

    public static String fileName(Task task) {
        return task == Task.CATEGORIZATION ? "responses.csv" : task + ".csv";
    }

    /** Writes one trial, with a cell for each extra column. */
    public void row(String subject, StimulusSet set, Answer answer, Object... extraCells) {
        Trial trial = answer.trial();
        table.row(subject, set.name(), trial.block(), trial.number(), cells(set, answer), List.of(extraCells));
    }

    private List<Object> cells(StimulusSet set, Answer answer) {
        Trial trial = answer.trial();
        int[] shown = trial.stimuli();
        int response = answer.response();
        String left = id(set, shown[0]);
        String right = id(set, shown[shown.length - 1]);
        return switch (task) {
            case CATEGORIZATION -> {
                String category = answer.isMissed() ? "" : set.categories().get(response);
                Object correct = trial.category() == Trial.NO_FEEDBACK ? "" : answer.isCorrect() ? 1 : 0;
                yield List.of(trial.phase(), left, category, correct);
            }
            case PAIRS -> List.of(left, right, answer.isMissed() ? "" : response);
            case TRIADS ->
                List.of(id(set, shown[1]), left, right, answer.isMissed() ? "" : response == Task.LEFT ? left : right);
        };
    }

    private static String id(StimulusSet set, int stimulus) {
        return set.stimuli().get(stimulus).id();
    }

    @Override
    public void close() {
        table.close();
    }
}
