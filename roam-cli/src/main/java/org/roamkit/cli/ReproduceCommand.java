package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "reproduce", description = "Not built yet.")
final class ReproduceCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
