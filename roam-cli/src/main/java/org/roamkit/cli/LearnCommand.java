package org.roamkit.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "learn",
        description = "Fit models that learn trial by trial, and compare them.",
        footer = {
            "%nExamples:",
            "  roam learn examples/shepard",
            "  roam learn my-study --models alcove,rxl2,gcm --score phase=test"
        })
final class LearnCommand implements Runnable {
    @Mixin
    private ScoreOption score;

    @Mixin
    private Fitting fitting;

    @Override
    public void run() {
        fitting.run(score::inOrder);
    }
}
