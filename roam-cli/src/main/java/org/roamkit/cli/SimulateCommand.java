package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.folder.Origin;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;
import org.roamkit.results.Provenance;
import org.roamkit.results.RecordTables;
import org.roamkit.results.SavedFits;
import org.roamkit.study.Study;
import org.roamkit.task.DistanceObserver;
import org.roamkit.task.Phase;
import org.roamkit.task.Procedure;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import org.roamkit.workflow.Population;
import org.roamkit.workflow.Simulate;
import org.roamkit.workflow.SimulateInOrder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "simulate",
        description = {
            "Simulate observers in any of the three tasks.",
            "STUDY is a folder or a table of stimuli, an experiment or design file (.toml), or a built-in design such as experiment2 or rule-based."
        },
        footer = {
            "%nExamples:",
            "  roam simulate experiment2 --model rxm1 --subjects 1 --out my-study",
            "  roam simulate examples/gratings/experiment.toml --model delta",
            "  roam simulate my-study --model gcm --from results/fit --subjects 5",
            "  roam simulate examples/shepard --model sustain --blocks 16 --block-trials 16 --trials 0",
            "  roam simulate my-study --model alcove --from results/learn --order study",
            "  roam simulate experiment1 --set cartoon --task triads --subjects 10"
        })
final class SimulateCommand implements Runnable {
    private static final int SUBJECTS = 10;

    enum Order {
        RANDOM,
        STUDY
    }

    @Spec
    private CommandSpec command;

    @Option(names = "--task", description = "categorization (default), pairs or triads.")
    private @Nullable Task typedTask;

    @Option(
            names = "--model",
            paramLabel = "SPEC",
            description =
                    "How observers categorize. Parameters that the spec does not give, as gcm:c=20 does, are drawn.")
    private @Nullable String model;

    @Option(names = "--from", paramLabel = "RESULTS", description = "Take the parameters from these saved fits.")
    private @Nullable Path from;

    @Option(
            names = "--subjects",
            paramLabel = "N",
            description =
                    "Observers for each set in each condition (default: 10; with --order study, as many as it has).")
    private @Nullable Integer subjects;

    @Option(
            names = "--order",
            description = "random (default), or study: the very trials and feedback that its subjects had.")
    private Order order = Order.RANDOM;

    @Option(
            names = "--blocks",
            paramLabel = "N",
            description =
                    "Train for just so many blocks (default: as the experiment says; for most designs, until one is 85%% correct, at most 10).")
    private @Nullable Integer blocks;

    @Option(names = "--block-trials", paramLabel = "N", description = "The trials in a block (default: 100).")
    private @Nullable Integer blockTrials;

    @Option(
            names = "--trials",
            paramLabel = "N",
            description =
                    "How often the test shows each stimulus (default: 7), pair (3) or triad (1). With 0 there is only training.")
    private @Nullable Integer trials;

    @Option(
            names = "--accuracy",
            paramLabel = "SHARE",
            description = "How often drawn observers are right in training (default: ${DEFAULT-VALUE}).")
    private double accuracy = TypicalObserver.ACCURACY;

    @Option(
            names = "--noise",
            paramLabel = "SHARE",
            description = "Noise in pairs and triads, relative to a typical distance (default: ${DEFAULT-VALUE}).")
    private double noise = DistanceObserver.NOISE;

    @Mixin
    private DesignOptions input;

    @Mixin
    private RunOptions run;

    @Override
    public void run() {
        DesignOptions.Experiment experiment =
                order == Order.STUDY ? null : input.readExperiment(typedTask, run.typedSeed());
        Task task = experiment != null
                ? experiment.procedure().task()
                : Objects.requireNonNullElse(typedTask, Task.CATEGORIZATION);
        refuseIdleOptions(task);
        Study design = experiment == null ? input.readInOrder(new ScoreOption()) : experiment.stimuli();
        Seed seed = experiment == null ? run.seed() : experiment.procedure().seed();
        List<Path> inputs = new ArrayList<>(design.inputs());
        List<Message> notes = new ArrayList<>(order == Order.STUDY ? notesOnOrder(design) : design.messages());
        Map<String, Object> settings = new HashMap<>(Map.of("task", task, "simulated", true));
        Population source;
        if (task == Task.CATEGORIZATION) {
            source = categorizers(settings, inputs);
        } else {
            if (model != null || from != null) {
                notes.add(Message.of(
                        "The model plays no part in the " + task + " task, where observers judge by distance."));
            }
            settings.put("noise", noise);
            source = Population.judges(noise);
        }
        Function<OutputFolder, Simulate.Summary> simulation = experiment == null
                ? inOrder(design, source, settings)
                : inRandomOrder(experiment.procedure(), source, settings);
        try (OutputFolder folder = run.openFolder()) {
            folder.holdsDataFrom(Origin.named("simulated " + task));
            folder.reserve("simulate", Simulate.files(task), inputs);
            Simulate.Summary summary = simulation.apply(folder);
            folder.commit(new Provenance("simulate", seed, settings, inputs));
            PrintWriter out = command.commandLine().getOut();
            Roam.caller().note(notes, out);
            double right = summary.trainingAccuracy();
            out.println("Simulated " + Prose.count(summary.subjects(), "observer")
                    + " in the " + task + " task: " + summary.trials() + " trials"
                    + (Double.isNaN(right) ? "." : ", " + Math.round(100 * right) + "% correct in training."));
            Roam.caller().sayWhere("The simulated study, and truth.csv, are in " + folder.path(), out);
        }
    }

    private void refuseIdleOptions(Task task) {
        if (task != Task.CATEGORIZATION && (order == Order.STUDY || blocks != null)) {
            throw new InputException(
                    "--blocks and --order study are for categorization, not for the " + task + " task");
        }
        if (order == Order.STUDY && (trials != null || blocks != null || blockTrials != null)) {
            throw new InputException(
                    "with --order study the trials are the study's own; leave out --trials, --blocks and --block-trials");
        }
    }

    private static List<Message> notesOnOrder(Study study) {
        List<Message> notes =
                new ArrayList<>(List.of(Message.of("Each observer has one subject's trials, feedback and misses.")));
        List<String> features = RecordTables.featuresOnRows(study);
        if (!features.isEmpty()) {
            notes.add(Message.of(
                    "The subjects met different stimuli, so each row has its own coordinates. Read the simulated study with ",
                    Setting.FEATURES.to(features),
                    "."));
        }
        return notes;
    }

    private Function<OutputFolder, Simulate.Summary> inOrder(
            Study study, Population source, Map<String, Object> settings) {
        var job = new SimulateInOrder(
                study, source, subjects == null ? OptionalInt.empty() : OptionalInt.of(subjects), run.seed());
        settings.put("order", "study");
        job.subjects().ifPresent(count -> settings.put("subjects", count));
        return folder -> job.write(run.threads(), folder);
    }

    private Function<OutputFolder, Simulate.Summary> inRandomOrder(
            Procedure procedure, Population source, Map<String, Object> settings) {
        var job = new Simulate(procedure.changing(this::asTyped), source, subjects == null ? SUBJECTS : subjects);
        settings.put("subjects", job.subjects());

        Optional.ofNullable(blockTrials).ifPresent(count -> settings.put("block_trials", count));
        Optional.ofNullable(blocks).ifPresent(count -> settings.put("blocks", count));
        job.procedure().groups().getFirst().schedule().protocol().phases().stream()
                .map(Phase::length)
                .filter(Phase.Passes.class::isInstance)
                .findFirst()
                .ifPresent(test -> settings.put("trials", ((Phase.Passes) test).repeats()));
        return folder -> job.write(run.threads(), folder);
    }

    private Protocol asTyped(Protocol given) {
        Protocol protocol = blockTrials == null ? given : given.withBlockTrials(blockTrials);
        protocol = blocks == null ? protocol : protocol.withFixedBlocks(blocks);
        if (trials != null && protocol.phases().stream().noneMatch(phase -> phase.length() instanceof Phase.Passes)) {
            throw new InputException(
                    "--trials sets the repeats of a test, but no phase of this experiment has repeats");
        }
        return trials == null ? protocol : protocol.withRepeats(trials);
    }

    private Population categorizers(Map<String, Object> settings, List<Path> inputs) {
        if (model == null) {
            throw new InputException(
                    "say how the observers categorize, as in --model gcm; roam models lists the choices");
        }
        settings.put("model", model);
        if (from == null) {
            settings.put("accuracy", accuracy);
            return Population.drawn(Model.parse(model), accuracy);
        }
        inputs.add(SavedFits.fileIn(from));
        return Population.fitted(Model.parse(model), SavedFits.read(from));
    }
}
