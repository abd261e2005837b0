package org.roamkit.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roamkit.io.StudyReader;
import picocli.CommandLine.Option;

/** The option of every command that fits models that learn. */
final class ScoreOption {
    @Option(
            names = "--score",
            paramLabel = "COLUMN=VALUES",
            description =
                    "Fit only the responses on these trials, as in phase=test. It is for models that learn, which still learn from every trial.")
    private List<String> scored = new ArrayList<>();

    boolean isGiven() {
        return !scored.isEmpty();
    }

    /** The reader for models that learn: it keeps the trials in their order. */
    StudyReader inOrder(StudyReader plain) {
        StudyReader reader = plain.withLearning(true);
        for (Map.Entry<String, String> each : RowOptions.values(scored, "--score")) {
            reader = reader.withScore(each.getKey(), each.getValue());
        }
        return reader;
    }
}
