package org.roamkit.workflow;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;

/** Runs a job on this machine. A parallel stream inside a part shares the same threads. */
public record Threads(int count, Progress progress) implements Executor {
    /** Enough parts in hand that one slow part seldom leaves a thread idle. */
    private static final int PARTS_AHEAD_PER_THREAD = 32;

    public static Threads allCores() {
        return new Threads(Runtime.getRuntime().availableProcessors(), Progress.SILENT);
    }

    @Override
    public <R> void run(String label, int parts, Job<R> job, Consumer<? super R> inOrder) {
        var pool = new ForkJoinPool(count);
        try {
            Queue<CompletableFuture<R>> waiting = new ArrayDeque<>();
            int started = 0;
            for (int done = 0; done < parts; done++) {
                progress.update(label, done, parts);
                while (started < parts && waiting.size() < count * PARTS_AHEAD_PER_THREAD) {
                    int part = started++;
                    waiting.add(CompletableFuture.supplyAsync(() -> job.run(part), pool));
                }
                inOrder.accept(waiting.remove().join());
            }
        } catch (CompletionException e) {
            switch (e.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw e;
            }
        } finally {
            // Parts in flight may be writing files that the caller is about to discard.
            pool.shutdownNow();
            pool.close();
            progress.update(label, parts, parts);
        }
    }
}
