package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "check", description = "Not built yet.")
final class CheckCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
