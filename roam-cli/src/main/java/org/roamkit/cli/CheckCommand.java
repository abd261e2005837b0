package org.roamkit.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.io.StudyReader;
import org.roamkit.results.OutlineTables;
import org.roamkit.study.Study;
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

    @Option(
            names = "--save",
            description = "Keep the reading options in roam.toml in the data's folder, for every later command.")
    private boolean save;

    @Mixin
    private StudyOptions study;

    @Mixin
    private SampleOptions sample;

    @Override
    public void run() {
        StudyReader reader = sample.appliedTo(study.reader());
        var report = new StudyOutline(spec.commandLine().getOut(), reader::open, all);
        try {
            if (study.hasResponses()) {
                StudyReader.Inspection found = reader.inspect(study.paths());
                report.print(found.study(), found.tables());
                report.print(found.chronology());
                Roam.caller().offer(OutlineTables.of(found.study()));
            } else {
                List<Path> tables = reader.tables(study.paths());
                Study stimuli = reader.readStimuli(tables);
                report.print(stimuli, tables);
                Roam.caller().offer(OutlineTables.of(stimuli));
            }
        } catch (InputException e) {
            // To choose the right column, the user must see what each one holds.
            if (Objects.requireNonNullElse(e.getCause(), e) instanceof MissingColumnException missing) {
                report.printColumns(missing.file());
            }
            throw e;
        }
        if (save) {
            Path file = new SavedOptions(spec.commandLine().getParseResult()).save();
            Roam.caller()
                    .note(
                            List.of(Message.of("The reading options are saved in " + file + ".")),
                            spec.commandLine().getOut());
        }
    }
}
