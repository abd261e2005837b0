package org.roamkit.results;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.text;

import java.util.List;
import java.util.Optional;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Column;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;
import org.roamkit.task.Answer;
import org.roamkit.task.Task;
import org.roamkit.task.Trial;

/**
 * Writes a task's trials as the table that {@code fit} or {@code scale} reads: responses.csv, pairs.csv or triads.csv.
 * Stimulus a was on the left and b on the right. A missed trial has a blank response.
 */
public final class TrialTable implements AutoCloseable {
    private static final Column LEFT = text("a", "the stimulus on the left");
    private static final Column RIGHT = text("b", "the stimulus on the right");

    private final StudyTables study;
    private final Task task;
    private final TableWriter table;

    TrialTable(TableSink sink, StudyTables study, Task task, List<Column> extraColumns) {
        this.study = study;
        this.task = task;
        table = sink.table(schema(task, study.layout()).and(extraColumns));
    }

    private static Schema schema(Task task, StudyTables.Layout layout) {
        Schema common = Schema.of(
                        task == Task.CATEGORIZATION ? "responses" : task.toString(), "one trial", SUBJECT, SET)
                .andIf(layout.hasConditions(), text("condition", "the subject's condition"))
                .and(
                        integer("block", "the block's number"),
                        integer("trial", "the trial's number, in the order of showing"));
        return switch (task) {
            case CATEGORIZATION ->
                common.and(
                                text("phase", "training, test, or as the experiment file names it"),
                                STIMULUS,
                                text("response", "the category that was chosen; missing for a missed trial"),
                                integer(
                                        "correct",
                                        "1 if it was right and 0 if not; missing where no category counts as correct"),
                                text(
                                        "category",
                                        "the one that counts as correct: as feedback had it, if there was any"),
                                integer("feedback", "1 if the subject was told whether they were right, and 0 if not"))
                        .andIf(
                                layout.isProbabilistic(),
                                text("true_category", "the one that the stimulus came from, whatever feedback said"));
            case PAIRS ->
                common.and(LEFT, RIGHT, integer("rating", "the rating of the pair; missing for a missed trial"));
            case TRIADS ->
                common.and(
                        text("anchor", "the stimulus that the two were compared with"),
                        LEFT,
                        RIGHT,
                        text("choice", "the one that was chosen as more like it; missing for a missed trial"));
        };
    }

    public static String fileName(Task task) {
        return schema(task, StudyTables.Layout.PLAIN).fileName();
    }

    /** Writes one trial, with a cell for each extra column. */
    public void row(String subject, String condition, StimulusSet set, Answer answer, Object... extraCells) {
        Trial trial = answer.trial();
        table.row(
                subject,
                set.name(),
                StimulusTables.only(study.layout().hasConditions(), condition),
                trial.block(),
                trial.number(),
                cells(subject, set, answer),
                List.of(extraCells));
    }

    private List<Object> cells(String subject, StimulusSet set, Answer answer) {
        Trial trial = answer.trial();
        String left = study.id(subject, set, trial, 0);
        String right = task == Task.CATEGORIZATION ? left : study.id(subject, set, trial, trial.stimuli().length - 1);
        Optional<Integer> given = answer.isMissed() ? Optional.empty() : Optional.of(answer.response());
        return switch (task) {
            case CATEGORIZATION ->
                List.of(
                        trial.phase(),
                        left,
                        given.map(set.categories()::get),
                        trial.correct() == Trial.NONE ? Optional.empty() : Optional.of(answer.isCorrect() ? 1 : 0),
                        label(set, trial.correct()),
                        trial.hasFeedback() && !answer.isMissed() ? 1 : 0,
                        StimulusTables.only(study.layout().isProbabilistic(), label(set, trial.trueCategory())));
            case PAIRS -> List.of(left, right, given);
            case TRIADS ->
                List.of(
                        study.id(subject, set, trial, 1),
                        left,
                        right,
                        given.map(side -> side == Task.LEFT ? left : right));
        };
    }

    private static String label(StimulusSet set, int category) {
        return category == Trial.NONE ? "" : set.categories().get(category);
    }

    @Override
    public void close() {
        table.close();
    }
}
