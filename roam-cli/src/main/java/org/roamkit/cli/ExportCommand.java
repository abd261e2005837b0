package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.roamkit.io.OutputFolder;
import org.roamkit.lab.Export;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Write an experiment's trials as tables for fit and scale.",
        footer = {
            "",
            "Example:",
            "  roam export experiment.db --out my-study",
            "  roam fit my-study",
            "",
            "It also works while the server runs."
        })
final class ExportCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DB", description = "The database that roam serve wrote.")
    private Path database;

    @Mixin
    private RunOptions run;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (OutputFolder folder = run.openFolder()) {
            Export.write(database, folder).forEach(out::println);
            out.println("Wrote " + folder.path());
        }
    }
}
