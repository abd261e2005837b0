package org.roamkit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roamkit.io.StudyReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "learn",
        description = "Fit models that learn trial by trial, and compare them.",
        footer = {
            "%nExamples:",
            "  roam learn examples/shepard",
            "  roam learn my-study --models alcove,rxl2,gcm --score phase=test"
        })
final class LearnCommand implements Runnable {
    @Option(
            names = "--score",
            paramLabel = "COLUMN=VALUES",
            description =
                    "Fit only the responses on these trials, as in phase=test. The models still learn from every trial.")
    private List<String> scored = new ArrayList<>();

    @Mixin
    private Fitting fitting;

    @Override
    public void run() {
        fitting.run(plain -> inOrder(plain, scored));
    }

    /** The reader for models that learn, given what --score was. */
    static StudyReader inOrder(StudyReader plain, List<String> scored) {
        StudyReader reader = plain.withLearning(true);
        for (Map.Entry<String, String> each : RowOptions.values(scored, "--score")) {
            reader = reader.withScore(each.getKey(), each.getValue());
        }
        return reader;
    }
}
