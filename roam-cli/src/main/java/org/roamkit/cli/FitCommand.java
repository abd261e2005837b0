package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "fit", description = "Not built yet.")
final class FitCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
