package org.roamkit.cli;

import org.jspecify.annotations.Nullable;
import org.roamkit.io.StudyReader;
import picocli.CommandLine.Option;

/** The options that cut people's trials into blocks, and leave people out. */
final class SampleOptions {
    @Option(
            names = "--blocks",
            paramLabel = "N",
            description = "Cut each subject's trials into blocks of N, as the column block.")
    private @Nullable Integer blocks;

    @Option(
            names = "--min-accuracy",
            paramLabel = "SHARE",
            description = "Leave out subjects with a lower share correct on the fitted trials, as in 0.6.")
    private double minAccuracy;

    @Option(names = "--min-trials", paramLabel = "N", description = "Leave out subjects with fewer valid trials.")
    private int minTrials;

    StudyReader appliedTo(StudyReader reader) {
        return (blocks == null ? reader : reader.withBlocks(blocks))
                .withMinAccuracy(minAccuracy)
                .withMinTrials(minTrials);
    }
}
