package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "export", description = "Not built yet.")
final class ExportCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
