package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "recover", description = "Not built yet.")
final class RecoverCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
