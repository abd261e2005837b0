package org.roamkit.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roamkit.Message;
import org.roamkit.io.DesignSource;
import org.roamkit.io.ProcedureFile;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Reading;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.task.FeedbackMode;
import org.roamkit.task.Procedure;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of the commands that simulate, which take a design as well as a study. */
final class DesignOptions {
    @Option(names = "--set", split = ",", paramLabel = "NAME", description = "Use only these sets.")
    private List<String> sets = new ArrayList<>();

    @Mixin
    private StudyOptions study;

    /** The stimuli, and what subjects go through with them. */
    record Experiment(Study stimuli, Procedure procedure) {}

    /** As an experiment file has it or, for anything else, with every default. */
    Experiment readExperiment(@Nullable Task task, @Nullable Long seed) {
        if (!isDesign()) {
            Study stimuli = readStimuli();
            return new Experiment(
                    stimuli,
                    Procedure.of(
                            stimuli.sets(),
                            Protocol.of(task == null ? Task.CATEGORIZATION : task),
                            seed == null ? Seed.DEFAULT : new Seed(seed)));
        }
        Path path = study.paths().getFirst();
        ProcedureFile file = ProcedureFile.open(path.toString(), new ProcedureFile.Choices(task, null, seed));
        Map<String, DesignSource> opened = new HashMap<>();
        Function<String, DesignSource> open = source -> opened.computeIfAbsent(
                source, _ -> DesignSource.open(source, file.kind()).evenlyTaught());
        DesignSource design = file.stimuli(open);
        Study stimuli = chosen(new Study(design.sets(), List.of(), List.of(), design.inputs(), false, design.notes())
                .readWith(Reading.ofDesign(String.valueOf(path.getFileName()))));
        Procedure procedure = file.procedure(open, FeedbackMode.BOTH);
        return new Experiment(stimuli, sets.isEmpty() ? procedure : procedure.only(sets));
    }

    /** Where each trial has a new stimulus: those of one subject on each set. */
    Optional<Study> readNewStimuli(Seed seed) {
        if (!isDesign()) {
            return Optional.empty();
        }
        Experiment experiment = readExperiment(Task.CATEGORIZATION, null);
        if (!experiment.procedure.groups().stream()
                .allMatch(group -> group.schedule().drawsStimuli())) {
            return Optional.empty();
        }
        Study design = experiment.stimuli;
        List<Message> notes = new ArrayList<>(design.messages());
        notes.add(Message.of("Each trial has a new stimulus, so the observers are shown those of one whole session."));
        List<StimulusSet> shown = experiment.procedure.stimuliOfOneSubject(seed);
        return Optional.of(
                new Study(shown, List.of(), List.of(), design.inputs(), false, notes).readWith(design.reading()));
    }

    Study readWithAnyResponses() {
        return read(!isDesign() && study.hasResponses());
    }

    /** With any responses in their order. */
    Study readInOrder(ScoreOption score) {
        return isDesign() || !study.hasResponses()
                ? read(false)
                : chosen(score.inOrder(study.reader()).read(study.paths()));
    }

    /** Trial files have no table of stimuli, so theirs come from the trials. */
    Study readStimuli() {
        return read(!isDesign() && !study.paths().stream().allMatch(Files::isDirectory) && study.hasResponses());
    }

    private Study read(boolean withResponses) {
        return isDesign()
                ? readExperiment(Task.CATEGORIZATION, null).stimuli()
                : chosen(withResponses ? study.read() : study.readStimuli());
    }

    private Study chosen(Study whole) {
        return sets.isEmpty() ? whole : whole.only(sets);
    }

    boolean isDesign() {
        Path first = study.paths().getFirst();
        return study.paths().size() == 1
                && (!Files.exists(first)
                        || first.toString().toLowerCase(Locale.ROOT).endsWith(".toml"));
    }
}
