package org.roamkit.workflow;

import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.table.Column.number;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.results.StimulusTables;
import org.roamkit.results.StudyTables;
import org.roamkit.results.TrialTable;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.TableSink;
import org.roamkit.task.Answer;
import org.roamkit.task.Procedure;
import org.roamkit.task.Schedule;
import org.roamkit.task.Task;

/**
 * Runs simulated observers through a task, by the same code that runs people. Their names are sim01, sim02 and so on
 * through the groups, so the same groups and number of subjects give the same names in every task.
 *
 * @param subjects how many are in each group: a set, in a condition if there are any
 */
public record Simulate(Procedure procedure, Population population, int subjects) {
    /** Roam reads no more. */
    private static final long MOST_ROWS = 50_000_000;

    /** One simulated subject's session. */
    public record Subject(
            String name, String condition, StimulusSet set, Population.Member truth, List<Answer> answers) {}

    /** How many trials were written, and the share of those with feedback that were right; NaN with none. */
    public record Summary(int subjects, long trials, double trainingAccuracy) {}

    public Simulate {
        requireSubjects(subjects);
    }

    static void requireSubjects(int subjects) {
        if (subjects < 1) {
            throw new InputException(Message.of(Setting.SUBJECTS, " must be 1 or more, not " + subjects));
        }
    }

    static void requireRows(double rows) {
        if (rows > MOST_ROWS) {
            throw new InputException(
                    "that would pass the limit of 50 million trial rows; use fewer subjects or trials");
        }
    }

    /** The name of the observer of this number, counted from 0, among so many. */
    static String name(int number, int all) {
        return String.format(
                Locale.ROOT, "sim%0" + Math.max(2, Integer.toString(all).length()) + "d", number + 1);
    }

    /** Hands over each subject in turn. */
    public void run(Executor executor, Consumer<Subject> inOrder) {
        List<Procedure.Group> groups = procedure.groups();
        requireRows(groups.stream()
                        .mapToDouble(each -> each.schedule().fewestTrials())
                        .sum()
                * subjects);
        int all = groups.size() * subjects;

        executor.run(
                "Simulating",
                all,
                number -> {
                    String condition = groups.get(number / subjects).condition();
                    Schedule schedule = groups.get(number / subjects).schedule();
                    Seed ofSet = procedure.seed().with(schedule.set().name());
                    Seed own = (condition.isEmpty() ? ofSet : ofSet.with(condition)).with(number % subjects);
                    Seed session = own.with(procedure.task().toString());
                    Population.Member member = population
                            .taughtWithValidity(schedule.protocol().validity())
                            .member(
                                    schedule.stimuliOf(session),
                                    "",
                                    number % subjects,
                                    own.with("truth").random());
                    return new Subject(
                            name(number, all),
                            condition,
                            schedule.set(),
                            member,
                            schedule.run(member.observer(), session));
                },
                inOrder);
    }

    /** Every file that a simulation of this task writes, for {@link OutputFolder#reserve}. */
    public static List<String> files(Task task) {
        return List.of(StimulusTables.FILE, TrialTable.fileName(task), TruthTable.SCHEMA.fileName());
    }

    /** Writes a whole study and the table truth. A folder is the caller's to commit. */
    public Summary write(Executor executor, TableSink sink) {

        var trials = new AtomicLong();
        var training = new IntSummaryStatistics();
        try (var study = new StudyTables(sink, procedure.sets(), StudyTables.Layout.of(procedure));
                TrialTable responses = study.trials(procedure.task(), List.of(SIMULATED));
                var truth = new TruthTable(sink, List.of())) {
            run(executor, subject -> {
                for (Answer answer : subject.answers) {
                    responses.row(subject.name, subject.condition, subject.set, answer, true);
                    if (answer.trial().hasFeedback()) {
                        training.accept(answer.isCorrect() ? 1 : 0);
                    }
                }
                trials.addAndGet(subject.answers.size());
                truth.add(subject.name, subject.set, subject.truth, List.of());
            });
        }
        return new Summary(
                procedure.groups().size() * subjects,
                trials.get(),
                training.getCount() == 0 ? Double.NaN : training.getAverage());
    }
}
