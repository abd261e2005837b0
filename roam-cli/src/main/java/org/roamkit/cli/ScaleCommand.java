package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "scale", description = "Not built yet.")
final class ScaleCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
