package org.roamkit.bridge;

import java.time.Duration;
import java.util.Locale;

/**
 * The line of progress that a script shows during one call. A bar moves only when a whole subject is done, which with a
 * slow function of the user's can take minutes; until then the line counts that function's calls.
 */
final class ProgressLine {
    private static final long BETWEEN_COUNTS = Duration.ofSeconds(1).toNanos();

    private final Pipe pipe;
    private boolean hasBar;
    private long calls;
    private long nextCount = System.nanoTime() + BETWEEN_COUNTS;

    ProgressLine(Pipe pipe) {
        this.pipe = pipe;
    }

    synchronized void draw(String bar) {
        hasBar = !bar.isEmpty();
        pipe.send("progress", bar);
    }

    synchronized void count(int more) {
        calls += more;
        if (!hasBar && System.nanoTime() - nextCount >= 0) {
            nextCount = System.nanoTime() + BETWEEN_COUNTS;
            pipe.send("progress", String.format(Locale.ROOT, "Your model has been called %,d times", calls));
        }
    }
}
