package org.roamkit.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import org.roamkit.workflow.Progress;

/** A bar on standard error, shown only on a terminal and only once a job has run for a second. */
final class ProgressBar implements Progress {
    private static final int WIDTH = 30;
    private static final long QUIET_AT_FIRST = Duration.ofSeconds(1).toNanos();
    private static final long BETWEEN_REDRAWS = Duration.ofMillis(100).toNanos();
    private static final String CLEAR_LINE = "\r\033[K";

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    private final boolean onTerminal = Boolean.getBoolean("roam.terminal");

    private final PrintWriter err;
    private long began;
    private long nextDraw;
    private boolean shown;

    ProgressBar(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void update(String label, int done, int total) {
        long now = System.nanoTime();
        if (done == total) {
            err.print(shown ? CLEAR_LINE : "");
            shown = false;
        } else if (done == 0) {
            began = now;
            nextDraw = now + QUIET_AT_FIRST;
        } else if (onTerminal && now - nextDraw >= 0) {
            int filled = (int) ((long) WIDTH * done / total);
            Duration left = Duration.ofNanos((now - began) / done * (total - done));
            err.printf(
                    Locale.ROOT,
                    "%s%s [%-" + WIDTH + "s] %d%%, about %d:%02d:%02d left",
                    CLEAR_LINE,
                    label,
                    "#".repeat(filled),
                    100L * done / total,
                    left.toHours(),
                    left.toMinutesPart(),
                    left.toSecondsPart());
            shown = true;
            nextDraw = now + BETWEEN_REDRAWS;
        }
        err.flush();
    }

    @Override
    public void note(String sentence) {
        err.println(sentence);
        err.flush();
    }
}
