package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "serve", description = "Not built yet.")
final class ServeCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
