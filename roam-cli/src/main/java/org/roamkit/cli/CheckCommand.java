package org.roamkit.cli;

import java.nio.file.Path;
import java.util.List;
import org.roamkit.io.StudyReader;
import org.roamkit.table.MissingColumnException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Show how a study or trial files are understood, without fitting.",
        footer = {
            "",
            "Examples:",
            "  roam check examples/experiment2",
            "  roam check data/*.csv --features angle,radius --column response=key_resp.keys --recode j=A,f=B"
        })
final class CheckCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(names = "--all", description = "List every subject and every stimulus, not only the first few.")
    private boolean all;

    @Mixin
    private StudyOptions study;

    @Mixin
    private SampleOptions sample;

    @Override
    public void run() {
        var report = new StudyOutline(spec.commandLine().getOut(), study.readOptions(), all);
        List<Path> tables = StudyReader.tables(study.paths());
        try {
            if (study.hasResponses()) {
                StudyReader.Inspection found = sample.appliedTo(study.reader()).inspect(study.paths());
                report.print(found.study());
                report.print(found.chronology());
            } else {
                report.print(study.reader().readStimuli(tables));
            }
        } catch (MissingColumnException e) {
            // To choose the right column, the user must see what each one holds.
            tables.stream().filter(e.file()::equals).forEach(report::printColumns);
            throw e;
        }
    }
}
