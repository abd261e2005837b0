package org.roamkit.workflow;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes results to a journal by the clock, so that none waits in memory for a slow part that follows it. */
final class Recorder<R> implements AutoCloseable {
    private static final long BETWEEN_WRITES = Duration.ofMillis(500).toNanos();

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> writing;
    private final Supplier<Journal<R>> find;
    private final long begins;
    private final List<R> unwritten = new ArrayList<>();
    private @Nullable Journal<R> journal;
    private int written;
    private boolean hasStoppedRun;

    /**
     * @param written how many results the journal holds already
     * @param begins the {@link System#nanoTime} before which nothing is written, and the journal is not looked for
     */
    Recorder(Supplier<Journal<R>> find, int written, long begins) {
        this.find = find;
        this.written = written;
        this.begins = begins;
        writing = clock.scheduleWithFixedDelay(
                this::write, begins - System.nanoTime(), BETWEEN_WRITES, TimeUnit.NANOSECONDS);
    }

    synchronized void add(R result) {
        unwritten.add(result);
        stopIfWritingFailed();
    }

    private void stopIfWritingFailed() {
        if (writing.state() == Future.State.FAILED && !hasStoppedRun) {
            hasStoppedRun = true;
            // The user counts on the record, so a full disk must stop the run now and not at its end.
            throw writing.exceptionNow() instanceof RuntimeException failure
                    ? failure
                    : new IllegalStateException("cannot record finished work", writing.exceptionNow());
        }
    }

    private synchronized void write() {
        if (!unwritten.isEmpty()) {
            journal = journal == null ? find.get() : journal;
            journal.append(written, unwritten);
            written += unwritten.size();
            unwritten.clear();
        }
    }

    @Override
    public void close() {
        clock.close();
        stopIfWritingFailed();
        if (System.nanoTime() - begins >= 0 && writing.state() != Future.State.FAILED) {
            write();
        }
    }
}
