package org.roamkit.cli;

import picocli.CommandLine.Command;

@Command(name = "hmax", description = "Not built yet.")
final class HmaxCommand implements Runnable {
    @Override
    public void run() {
        throw new UnsupportedOperationException("not built yet");
    }
}
