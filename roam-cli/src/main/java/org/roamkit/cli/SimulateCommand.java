package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.Origin;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.Provenance;
import org.roamkit.io.SavedFits;
import org.roamkit.model.Model;
import org.roamkit.study.Study;
import org.roamkit.task.DistanceObserver;
import org.roamkit.task.Protocol;
import org.roamkit.task.Task;
import org.roamkit.workflow.ObserverSource;
import org.roamkit.workflow.Simulate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "simulate",
        description = {
            "Simulate observers in any of the three tasks.",
            "STUDY is a folder or a table of stimuli, a design file, experiment1 or experiment2."
        },
        footer = {
            "%nExamples:",
            "  roam simulate experiment2 --model rxm1 --subjects 1 --out my-study",
            "  roam simulate my-study --model gcm --from results/fit --subjects 5",
            "  roam simulate experiment1 --set cartoon --task triads --subjects 10"
        })
final class SimulateCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(names = "--task", description = "categorization (default), pairs or triads.")
    private Task task = Task.CATEGORIZATION;

    @Option(
            names = "--model",
            paramLabel = "SPEC",
            description =
                    "How observers categorize. Parameters that the spec does not give, as gcm:c=20 does, are drawn.")
    private @Nullable String model;

    @Option(names = "--from", paramLabel = "RESULTS", description = "Take the parameters from these saved fits.")
    private @Nullable Path from;

    @Option(names = "--subjects", paramLabel = "N", description = "Observers for each set (default: ${DEFAULT-VALUE}).")
    private int subjects = 10;

    @Option(
            names = "--trials",
            paramLabel = "N",
            description = "How often the test shows each stimulus (default: 7), pair (3) or triad (1).")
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
        Study design = input.readStimuli();
        List<Path> inputs = new ArrayList<>(design.inputs());
        List<String> notes = new ArrayList<>(design.notes());
        Protocol protocol =
                trials == null ? Protocol.of(task) : Protocol.of(task).withRepeats(trials);
        Map<String, Object> settings = new HashMap<>(
                Map.of("task", task, "subjects", subjects, "trials", protocol.repeats(), "simulated", true));
        ObserverSource population;
        if (task == Task.CATEGORIZATION) {
            population = categorizers(settings, inputs);
        } else {
            if (model != null || from != null) {
                notes.add("The model plays no part in the " + task + " task, where observers judge by distance.");
            }
            settings.put("noise", noise);
            population = ObserverSource.judges(noise);
        }
        try (OutputFolder folder = run.openFolder()) {
            folder.holdsDataFrom(Origin.named("simulated " + task));
            folder.reserve("simulate", Simulate.files(task), inputs);
            Simulate.Summary summary = new Simulate(design.sets(), protocol, population, subjects, run.seed())
                    .write(run.threads(), folder);
            folder.commit(new Provenance("simulate", run.seed(), settings, inputs));
            PrintWriter out = command.commandLine().getOut();
            notes.forEach(out::println);
            double right = summary.trainingAccuracy();
            out.println("Simulated " + Prose.count(summary.subjects(), "observer")
                    + " in the " + task + " task: " + summary.trials() + " trials"
                    + (Double.isNaN(right) ? "." : ", " + Math.round(100 * right) + "% correct in training."));
            out.println("The simulated study, and truth.csv, are in " + folder.path());
        }
    }

    private ObserverSource categorizers(Map<String, Object> settings, List<Path> inputs) {
        if (model == null) {
            throw new InputException(
                    "say how the observers categorize, as in --model gcm; roam models lists the choices");
        }
        settings.put("model", model);
        if (from == null) {
            settings.put("accuracy", accuracy);
            return ObserverSource.drawn(Model.parse(model), accuracy);
        }
        inputs.add(SavedFits.fileIn(from));
        return ObserverSource.fitted(Model.parse(model), SavedFits.read(from));
    }
}
