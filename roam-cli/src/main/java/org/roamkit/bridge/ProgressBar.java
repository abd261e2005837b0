package org.roamkit.bridge;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.roamkit.workflow.Progress;

/** A bar as a line of text, shown only once a job has run for a second. */
public final class ProgressBar implements Progress {
    private static final int WIDTH = 30;
    private static final long QUIET_AT_FIRST = Duration.ofSeconds(1).toNanos();
    private static final long BETWEEN_REDRAWS = Duration.ofMillis(100).toNanos();

    private final Consumer<String> draw;
    private final Consumer<String> notes;
    private long began;
    private long nextDraw;
    private boolean shown;

    /** Each line that is drawn takes the place of the last, and an empty one clears it. */
    public ProgressBar(Consumer<String> draw, Consumer<String> notes) {
        this.draw = draw;
        this.notes = notes;
    }

    @Override
    public void update(String label, int done, int total) {
        long now = System.nanoTime();
        if (done == total) {
            if (shown) {
                draw.accept("");
            }
            shown = false;
        } else if (done == 0) {
            began = now;
            nextDraw = now + QUIET_AT_FIRST;
        } else if (now - nextDraw >= 0) {
            int filled = (int) ((long) WIDTH * done / total);
            Duration left = Duration.ofNanos((now - began) / done * (total - done));
            draw.accept(String.format(
                    Locale.ROOT,
                    "%s [%-" + WIDTH + "s] %d%%, about %d:%02d:%02d left",
                    label,
                    "#".repeat(filled),
                    100L * done / total,
                    left.toHours(),
                    left.toMinutesPart(),
                    left.toSecondsPart()));
            shown = true;
            nextDraw = now + BETWEEN_REDRAWS;
        }
    }

    @Override
    public void note(String sentence) {
        notes.accept(sentence);
    }
}
