package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.paper.Finding;
import org.roamkit.paper.PaperData;
import org.roamkit.paper.Reproduce;
import org.roamkit.paper.Reproduction;
import org.roamkit.report.ReproduceReport;
import org.roamkit.workflow.Threads;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "reproduce",
        description = {
            "Run the whole of Peters, Gabbiani & Koch (2003), beside its published numbers.",
            "Its raw data are not public, so the observers are simulated unless you give your own."
        },
        footer = {
            "%nExamples:",
            "  roam reproduce",
            "  roam reproduce --model rxm1 --out results/roaming",
            "  roam reproduce --data my-replication"
        })
final class ReproduceCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Your own data: a study's folder, or one that holds any of experiment1/, experiment2/,"
                    + " pairs/ and triads/.")
    private @Nullable Path data;

    @Option(names = "--model", paramLabel = "SPEC", description = "How simulated observers categorize (default: gcm).")
    private @Nullable String model;

    @Mixin
    private FileOptions files;

    @Mixin
    private RunOptions run;

    @Mixin
    private ReportOption report;

    @Override
    public void run() {
        if (data != null && model != null) {
            throw new InputException("--model is for simulated observers, and --data replaces them; give only one");
        }
        Threads threads = run.threads();
        Optional<PaperData> given = Optional.ofNullable(data).map(path -> PaperData.read(path, files.readOptions()));
        try (OutputFolder folder = run.openFolder()) {
            folder.reserve(
                    "reproduce",
                    Reproduce.files(given.isEmpty(), report.filesWith(List.of())),
                    given.map(PaperData::inputs).orElse(List.of()));
            PaperData responses = given.orElseGet(
                    () -> PaperData.simulate(Model.parse(model == null ? "gcm" : model), run.seed(), threads, folder));
            Reproduce.Extras reports = report.isWanted() ? ReproduceReport.OF_EACH_STEP : Reproduce.Extras.NONE;
            Reproduction result = Reproduce.run(responses, run.seed(), threads, folder, reports);
            if (report.isWanted()) {
                ReproduceReport.write(result, folder);
            }
            folder.commit(result.provenance());
            print("Checked without human data", result.checks(), "reproduced");
            print("From " + result.observers(), result.findings(), "same pattern");
            PrintWriter out = command.commandLine().getOut();
            Roam.caller().note(result.notes(), out);
            report.sayWhere(folder, out);
        }
    }

    private void print(String heading, List<Finding> findings, String question) {
        if (!findings.isEmpty()) {
            var table = new TextTable(List.of(heading, "paper", "Roam", question));
            findings.forEach(each -> table.row(
                    "  " + each.claim(), List.of(each.published(), each.ours(), each.agrees() ? "yes" : "NO")));
            PrintWriter out = command.commandLine().getOut();
            table.print(out);
            out.println();
        }
    }
}
