package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "models", description = "Not built yet.")
final class ModelsCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
