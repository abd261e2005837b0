package org.roamkit.lab;

import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.roamkit.InputException;

/** Tells the experimenter of failures that they must see to, such as a full disk: in the terminal, and on their page. */
final class Trouble {
    private static final long REPEAT_NS = TimeUnit.MINUTES.toNanos(1);

    /** A page that could not send its trials tries again well within this time, and so keeps the trouble fresh. */
    private static final long FRESH_NS = TimeUnit.SECONDS.toNanos(20);

    private final Consumer<String> terminal;
    private long lastPrinted = System.nanoTime() - REPEAT_NS;
    private long lastMet = lastPrinted;
    private String latest = "";

    Trouble(Consumer<String> terminal) {
        this.terminal = terminal;
    }

    synchronized void note(Exception error) {
        boolean isExplained = error instanceof UncheckedIOException || error instanceof InputException;
        latest = (isExplained ? String.valueOf(error.getMessage()) : "a fault in Roam; please report it: " + error)
                + "\nParticipants' browsers keep their trials, and send them once this is mended.";
        lastMet = System.nanoTime();
        if (lastMet - lastPrinted >= REPEAT_NS) {
            lastPrinted = lastMet;
            terminal.accept(latest);
        }
    }

    /** Empty if all has been well of late. */
    synchronized String current() {
        return System.nanoTime() - lastMet < FRESH_NS ? latest : "";
    }
}
