package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.StudyReader;
import org.roamkit.results.Provenance;
import org.roamkit.results.SavedFits;
import org.roamkit.study.Study;
import org.roamkit.workflow.Predict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "predict",
        description = "Predict responses to new stimuli from saved fits.",
        footer = {"%nExample:", "  roam predict results/fit --stimuli examples/experiment2/stimuli.csv"})
final class PredictCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "RESULTS", description = "A folder that roam fit or roam learn wrote.")
    private Path results;

    @Option(
            names = "--stimuli",
            required = true,
            paramLabel = "FILE",
            description = "A table with the columns stimulus, optionally set, and the fitted features.")
    private Path stimuli = Path.of("");

    @Mixin
    private FileOptions files;

    @Mixin
    private RunOptions run;

    @Override
    public void run() {
        SavedFits fits = SavedFits.read(results);
        Study shown = new StudyReader()
                .withOptions(files.readOptions())
                .withNominal(fits.nominal())
                .readStimuli(List.of(stimuli));
        List<Path> inputs = new ArrayList<>(shown.inputs());
        inputs.add(SavedFits.fileIn(results));
        try (OutputFolder folder = run.openFolder()) {
            folder.reserve("predict", Predict.FILES, inputs);
            Predict.Summary summary = new Predict(fits, shown.sets()).run(folder);
            folder.commit(new Provenance("predict", run.seed(), Map.of("notes", summary.notes()), inputs));
            PrintWriter out = command.commandLine().getOut();
            Roam.caller().note(summary.notes(), out);
            Roam.caller()
                    .sayWhere(
                            "The predictions of " + summary.fits() + " fits are in "
                                    + folder.path().resolve("predictions.csv"),
                            out);
        }
    }
}
