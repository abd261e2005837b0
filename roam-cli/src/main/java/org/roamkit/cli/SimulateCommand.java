package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "simulate", description = "Not built yet.")
final class SimulateCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
