package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "predict", description = "Not built yet.")
final class PredictCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
