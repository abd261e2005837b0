package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "stimuli", description = "Not built yet.")
final class StimuliCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
