package org.roamkit.lab;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Phase;
import org.roamkit.task.Procedure;
import org.roamkit.task.Schedule;
import org.roamkit.task.Session;
import org.roamkit.task.Task;

/** One task on some stimulus sets, checked and ready to serve. {@link ExperimentFile} makes one. */
public final class Experiment {
    /** In one phase. At the paper's pace, this is 22 hours. */
    private static final int MOST_TRIALS = 20_000;

    /** What a participant is assigned to. The condition is empty where there are none. */
    record Allocation(String condition, String set, List<String> keys) {}

    private final Procedure procedure;
    private final List<StimulusSet> sets;
    private final Pictures pictures;
    private final Presentation presentation;
    private final ParticipantText wording;
    private final Function<ExperimentFile.Defaults, Experiment> reread;
    private final Map<List<String>, Schedule> schedules = new LinkedHashMap<>();
    private final List<Allocation> allocations = new ArrayList<>();

    Experiment(
            Procedure procedure,
            Pictures pictures,
            Presentation presentation,
            ParticipantText wording,
            Function<ExperimentFile.Defaults, Experiment> reread) {
        this.procedure = procedure;
        this.pictures = pictures;
        this.presentation = presentation;
        this.wording = wording;
        this.reread = reread;
        sets = procedure.sets();
        for (Procedure.Group group : procedure.groups()) {
            Schedule schedule = group.schedule();
            String set = schedule.set().name();
            schedule.protocol().phases().forEach(phase -> requireWithinLimit(schedule.mostTrials(phase)));
            schedules.put(List.of(group.condition(), set), schedule);
            presentation
                    .keyMappings(task(), schedule.set())
                    .forEach(keys -> allocations.add(new Allocation(group.condition(), set, keys)));
        }
    }

    private void requireWithinLimit(long trials) {
        if (trials > MOST_TRIALS) {
            throw new InputException("the " + task() + " task would have " + trials
                    + " trials a participant in one phase, past the limit of " + MOST_TRIALS
                    + "; set sample in an experiment file, or fewer repeats or blocks");
        }
    }

    /** The experiment that the same file gives with other defaults. */
    Experiment with(ExperimentFile.Defaults defaults) {
        return reread.apply(defaults);
    }

    public Task task() {
        return procedure.task();
    }

    /** The name under which a link gives a participant's id. */
    public String idParameter() {
        return wording.idParameters().getFirst();
    }

    /** Sentences for the experimenter on how the stimuli were read. */
    public List<Message> notes() {
        return pictures.notes();
    }

    /** A sentence on what a participant will do, and for how long. */
    public String summary() {
        long conditions =
                allocations.stream().map(Allocation::condition).distinct().count();
        List<String> courses =
                schedules.values().stream().map(this::course).distinct().toList();
        return task() + " on " + (sets.size() == 1 ? "one set" : "one of " + sets.size() + " sets")
                + (procedure.hasConditions() ? ", in one of " + Prose.count(conditions, "condition") : "") + ": "
                + courses.getFirst() + (courses.size() > 1 ? " in the first group" : "") + " ("
                + minutes().stream().distinct().map(String::valueOf).collect(Collectors.joining(" to ")) + " min)";
    }

    private String course(Schedule schedule) {
        return phases(schedule)
                .map(phase -> (task() == Task.CATEGORIZATION ? phase.name() + " of " : "") + length(schedule, phase))
                .collect(Collectors.joining(", then "));
    }

    private static String length(Schedule schedule, Phase phase) {
        return switch (phase.length()) {
            case Phase.Blocks blocks
            when blocks.hasCriterion() ->
                "up to " + Prose.count(blocks.most(), "block") + " of " + phase.blockTrials() + ", until one is "
                        + Math.round(100 * blocks.criterion()) + "% right";
            case Phase.Blocks blocks -> Prose.count(blocks.most(), "block") + " of " + phase.blockTrials();
            case Phase.Passes _ -> schedule.mostTrials(phase) + " trials";
        };
    }

    /** The least and the most that the trials should take anyone. */
    List<Long> minutes() {
        return List.of(
                schedules.values().stream()
                        .mapToLong(each -> minutes(each, Schedule::fewestTrials))
                        .min()
                        .orElseThrow(),
                schedules.values().stream()
                        .mapToLong(each -> minutes(each, Schedule::mostTrials))
                        .max()
                        .orElseThrow());
    }

    private static long minutes(Schedule schedule, ToLongBiFunction<Schedule, Phase> trials) {
        long ms = schedule.protocol().phases().stream()
                .mapToLong(phase ->
                        trials.applyAsLong(schedule, phase) * phase.timing().typicalMs(phase.hasFeedback()))
                .sum();
        return Math.ceilDiv(ms, 60_000);
    }

    private Stream<Phase> phases() {
        return schedules.values().stream().flatMap(Experiment::phases);
    }

    private static Stream<Phase> phases(Schedule schedule) {
        return schedule.protocol().phases().stream().filter(phase -> schedule.mostTrials(phase) > 0);
    }

    /** Whether anyone could get feedback by tone alone. It must be known before they are assigned. */
    boolean needsSound() {
        return phases().anyMatch(phase -> phase.feedback() == FeedbackMode.TONE);
    }

    /** The share of a block that ends this phase, if any does. */
    static Optional<Double> criterion(Phase phase) {
        return phase.length() instanceof Phase.Blocks blocks && blocks.hasCriterion()
                ? Optional.of(blocks.criterion())
                : Optional.empty();
    }

    static boolean hasCriterion(Schedule schedule) {
        return phases(schedule).anyMatch(phase -> criterion(phase).isPresent());
    }

    List<Double> criteria() {
        return phases().flatMap(phase -> criterion(phase).stream()).distinct().toList();
    }

    /** What decides the trials and how they are shown, under the names of the experiment file. */
    Map<String, String> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(procedure.settings());
        settings.put("size_px", presentation.sizePx());
        settings.put("background", presentation.background());
        settings.put("keys", presentation.keys());
        settings.put("needs_keyboard", presentation.needsKeyboard());
        settings.put("too_slow_ms", presentation.tooSlowMs());
        if (task() == Task.CATEGORIZATION) {
            settings.put("counterbalance_keys", presentation.counterbalanceKeys());
            settings.put("right_tone_hz", presentation.rightToneHz());
            settings.put("wrong_tone_hz", presentation.wrongToneHz());
            settings.put("tone_ms", presentation.toneMs());
            // A session is resumed by drawing its order again, which goes by these.
            sets.stream()
                    .filter(StimulusSet::isWeighted)
                    .forEach(set -> settings.put(
                            "shown" + (set.name().isEmpty() ? "" : "." + set.name()),
                            set.stimuli().stream()
                                    .flatMap(each -> each.shown().stream())
                                    .toList()));
        }
        Map<String, String> asText = new LinkedHashMap<>();
        settings.forEach((name, value) -> asText.put(name, value.toString()));
        return asText;
    }

    List<StimulusSet> sets() {
        return sets;
    }

    Schedule schedule(String condition, String set) {
        return Objects.requireNonNull(schedules.get(List.of(condition, set)));
    }

    /** A subject's order depends on nobody else's. */
    Session begin(String subject, String condition, String set) {
        return schedule(condition, set)
                .begin(procedure.seed().with(subject).with(set).with(task().toString()));
    }

    List<Allocation> allocations() {
        return allocations;
    }

    Pictures pictures() {
        return pictures;
    }

    Presentation presentation() {
        return presentation;
    }

    ParticipantText wording() {
        return wording;
    }
}
