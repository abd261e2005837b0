package org.roamkit.cli;

import java.nio.file.Path;
import org.roamkit.io.OutputFolder;
import picocli.CommandLine.Option;

/** The option of every command that writes a report. */
final class ReportOption {
    @Option(names = "--no-report", description = "Write only the tables: no report.html, figures or LaTeX.")
    private boolean isSkipped;

    boolean isWanted() {
        return !isSkipped;
    }

    /** The last line that a command prints. */
    String whereToLook(OutputFolder folder) {
        Path path = folder.path();
        return "Results are in " + path + (isSkipped ? "" : "; open " + path.resolve("report.html"));
    }
}
