package org.roamkit.cli;

import static org.roamkit.cli.TextTable.number;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.inference.Components;
import org.roamkit.inference.Confusion;
import org.roamkit.inference.Recovery;
import org.roamkit.inference.RecoveryPlan;
import org.roamkit.io.OutputFolder;
import org.roamkit.report.RecoveryReport;
import org.roamkit.results.RecoveryTables;
import org.roamkit.study.Study;
import org.roamkit.workflow.RecoverModels;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "recover",
        description = {
            "Test by simulation whether a design tells the models apart.",
            "Each model simulates observers, and every model is fitted to each. Their parameters come from fits to the"
                    + " study's subjects or, given only stimuli or a design, are drawn at random."
        },
        footer = {
            "%nExamples:",
            "  roam recover examples/experiment2 --models gcm,pbi,rxm1 --simulations 100",
            "  roam recover experiment2 --set rot15 --models gcm,wpsm,pbi --trials 5,10,20",
            "  roam recover examples/shepard --models learners --simulations 20"
        })
final class RecoverCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--simulations",
            paramLabel = "N",
            description = "Observers simulated from each model (default: ${DEFAULT-VALUE}).")
    private int simulations = 100;

    @Option(
            names = "--trials",
            split = ",",
            paramLabel = "N",
            description =
                    "How often each stimulus is shown. Give several numbers to see how many trials you need (default: as in the study,"
                            + " or 7; 16 if a model learns; 1 if each trial has a new stimulus).")
    private List<Integer> trials = new ArrayList<>();

    @Mixin
    private ScoreOption score;

    @Option(
            names = "--accuracy",
            paramLabel = "SHARE",
            description =
                    "The share correct in training of observers with random parameters (default: ${DEFAULT-VALUE}).")
    private double accuracy = TypicalObserver.ACCURACY;

    @Mixin
    private SearchOptions search;

    @Mixin
    private DesignOptions input;

    @Mixin
    private ComponentsOption components;

    @Mixin
    private RunOptions run;

    @Mixin
    private LongRunOptions longRun;

    @Mixin
    private ReportOption report;

    @Override
    public void run() {
        Optional<Study> drawn = input.readNewStimuli(run.seed());
        var plan = new RecoveryPlan(
                search.models(),
                search.search(run.seed()),
                simulations,
                trials.isEmpty() && drawn.isPresent() ? List.of(1) : trials,
                accuracy);
        Study study =
                drawn.orElseGet(() -> plan.hasLearners() ? input.readInOrder(score) : input.readWithAnyResponses());
        if (score.isGiven() && !(study.isSequence() && trials.isEmpty())) {
            throw new InputException("--score chooses among a study's own trials, for models that learn;"
                    + " it needs responses, a learner in --models, and no --trials");
        }
        try (OutputFolder folder = run.openFolder();
                var executor = longRun.executor(command.name(), run.threads(), folder)) {
            folder.reserve("recover", report.filesWith(RecoveryTables.FILES), study.inputs());
            Recovery recovery =
                    new RecoverModels(new Components(components.count()).of(study), plan).run(executor, folder);

            report.write(folder, into -> RecoveryReport.write(recovery, into));
            folder.commit(RecoveryTables.provenance(recovery));

            PrintWriter out = command.commandLine().getOut();
            Roam.caller().note(recovery.notes(), out);
            out.println("Simulated " + simulations + " observers from each model, with parameters "
                    + (study.units().isEmpty() ? "drawn at random." : "from the study's own fits."));
            recovery.confusions().forEach(confusion -> print(confusion, out));
            report.sayWhere(folder, out);
        }
    }

    private static void print(Confusion confusion, PrintWriter out) {
        List<String> models = confusion.models();
        var table = new TextTable(TextTable.labelled("true \\ best by AIC", models));
        for (int generating = 0; generating < models.size(); generating++) {
            int row = generating;
            table.row(
                    confusion.titles().get(row),
                    IntStream.range(0, models.size())
                            .mapToObj(m -> number(confusion.share(row, m), 2))
                            .toList());
        }
        out.println();
        table.print(out);
        Roam.caller().conclude(confusion.verdict(), out);
    }
}
