package org.roamkit.lab;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.Phase;
import org.roamkit.task.Procedure;
import org.roamkit.task.Protocol;
import org.roamkit.task.Schedule;
import org.roamkit.task.Session;
import org.roamkit.task.Task;

/** One task on some stimulus sets, checked and ready to serve. {@link ExperimentFile} makes one. */
public final class Experiment {
    /** In either phase. At the paper's pace, this is 22 hours. */
    private static final int MOST_TRIALS = 20_000;

    /** What a participant is assigned to. */
    record Allocation(String set, List<String> keys) {}

    private final Map<String, Schedule> schedules = new LinkedHashMap<>();
    private final Map<String, List<Picture>> pictures;
    private final List<Allocation> conditions;
    private final Procedure procedure;
    private final Protocol protocol;
    private final Presentation presentation;
    private final ParticipantText wording;
    private final Seed seed;
    private final List<Message> notes;

    Experiment(Stimuli stimuli, Procedure procedure, Presentation presentation, ParticipantText wording) {
        List<StimulusSet> sets = stimuli.sets();
        this.procedure = procedure;
        protocol = procedure.groups().getFirst().schedule().protocol();
        this.presentation = presentation;
        this.wording = wording;
        seed = procedure.seed();
        procedure.groups().forEach(group -> schedules.put(group.schedule().set().name(), group.schedule()));
        conditions = sets.stream()
                .flatMap(set ->
                        presentation.keyMappings(task(), set).stream().map(keys -> new Allocation(set.name(), keys)))
                .toList();
        if (Math.max(mostTestTrials(), mostTrainingTrials()) > MOST_TRIALS) {
            throw new InputException("the " + task() + " task would have "
                    + Math.max(mostTestTrials(), mostTrainingTrials()) + " trials a participant, past the limit of "
                    + MOST_TRIALS + "; set sample in an experiment file, or fewer repeats or blocks");
        }
        pictures = stimuli.pictures();
        notes = new ArrayList<>(stimuli.notes());
        if (task() == Task.CATEGORIZATION && sets.stream().anyMatch(StimulusSet::isWeighted)) {
            notes.add(
                    Message.of("The column shown plays no part here: people are shown every exemplar equally often."));
        }
    }

    public Task task() {
        return protocol.task();
    }

    /** The name under which a link gives a participant's id. */
    public String idParameter() {
        return wording.idParameters().getFirst();
    }

    /** Sentences for the experimenter on how the stimuli were read. */
    public List<Message> notes() {
        return notes;
    }

    /** A sentence on what a participant will do, and for how long. */
    public String summary() {
        double minutesPerTrial = (presentation.stimulusMs() + presentation.blankMs()) / 60_000.0;
        String training = protocol.phases().getFirst().length() instanceof Phase.Blocks blocks && blocks.most() > 0
                ? "training in blocks of " + blockTrials() + " until " + Math.round(100 * blocks.criterion())
                        + "% are right (at most " + blocks.most() + "), then "
                : "";
        return task() + " on " + (schedules.size() == 1 ? "one set" : "one of " + schedules.size() + " sets") + ": "
                + training + mostTestTrials() + " trials (" + (int) Math.ceil(mostTestTrials() * minutesPerTrial)
                + " min)";
    }

    private int mostTestTrials() {
        return schedules.values().stream()
                .mapToInt(Experiment::testTrials)
                .max()
                .orElse(0);
    }

    static int testTrials(Schedule schedule) {
        return (int) schedule.mostTrials(schedule.protocol().phases().getLast());
    }

    int blockTrials() {
        return protocol.phases().getFirst().blockTrials();
    }

    private int mostTrainingTrials() {
        Schedule schedule = procedure.groups().getFirst().schedule();
        return (int) (schedule.mostTrials() - testTrials(schedule));
    }

    /** What decides the trials and how they are shown, under the names of the experiment file. */
    Map<String, String> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(procedure.settings());
        settings.put("size_px", presentation.sizePx());
        settings.put("background", presentation.background());
        settings.put("keys", presentation.keys());
        if (task() == Task.CATEGORIZATION) {

            settings.put("counterbalance_keys", presentation.counterbalanceKeys());
            settings.put("right_tone_hz", presentation.rightToneHz());
            settings.put("wrong_tone_hz", presentation.wrongToneHz());
            settings.put("tone_ms", presentation.toneMs());
        }
        Map<String, String> asText = new LinkedHashMap<>();
        settings.forEach((name, value) -> asText.put(name, value.toString()));
        return asText;
    }

    List<StimulusSet> sets() {
        return schedules.values().stream().map(Schedule::set).toList();
    }

    Schedule schedule(String set) {
        return Objects.requireNonNull(schedules.get(set));
    }

    /** A subject's order depends on nobody else's. */
    Session begin(String subject, String set) {
        return schedule(set).begin(seed.with(subject).with(set).with(task().toString()));
    }

    List<Picture> pictures(String set) {
        return pictures.getOrDefault(set, List.of());
    }

    List<Allocation> conditions() {
        return conditions;
    }

    Presentation presentation() {
        return presentation;
    }

    ParticipantText wording() {
        return wording;
    }
}
