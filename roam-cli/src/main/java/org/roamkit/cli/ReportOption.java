package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.roamkit.io.OutputFolder;
import picocli.CommandLine.Option;

/** The option of every command that writes a report. */
final class ReportOption {
    private static final List<String> FILES = List.of("report.html", "figures/*.svg", "tables/*.tex");

    @Option(names = "--no-report", description = "Write only the tables: no report.html, figures or LaTeX.")
    private boolean isSkipped;

    boolean isWanted() {
        return !isSkipped;
    }

    /** Writes the report now if it is wanted. A script may still ask for it later. */
    void write(OutputFolder folder, Consumer<OutputFolder> report) {
        if (isSkipped) {
            Roam.caller().postpone(report);
        } else {
            report.accept(folder);
        }
    }

    /** A command's tables, and the files of its report if that is wanted. */
    List<String> filesWith(List<String> tables) {
        return isSkipped
                ? tables
                : Stream.concat(tables.stream(), FILES.stream()).toList();
    }

    /** The last line that a command prints. */
    void sayWhere(OutputFolder folder, PrintWriter out) {
        Path path = folder.path();
        Roam.caller()
                .sayWhere("Results are in " + path + (isSkipped ? "" : "; open " + path.resolve("report.html")), out);
    }
}
