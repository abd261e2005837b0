package org.roamkit.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The one thread that changes the database. A caller gets its result only once the change is on disk. All the work that
 * arrived during one flush shares the next, so the disk's speed limits neither the number of participants nor their pace.
 */
final class GroupCommit implements AutoCloseable {
    private final Database database;
    private final Queue<Job<?>> waiting = new ConcurrentLinkedQueue<>();
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().name("store").factory());

    private record Job<T>(Supplier<T> work, CompletableFuture<T> outcome) {
        /** Does the work, and returns how to tell its caller once it is committed. */
        Runnable attempt(Database database) {
            try {
                T result = database.attempt(work);
                return () -> outcome.complete(result);
            } catch (Refusal refusal) {
                return () -> outcome.completeExceptionally(refusal);
            }
        }
    }

    GroupCommit(Database database) {
        this.database = database;
    }

    /** A refusal undoes only the work that threw it; any other failure undoes, and is thrown by, its whole group. */
    <T> T run(Supplier<T> work) {
        var job = new Job<>(work, new CompletableFuture<T>());
        waiting.add(job);
        writer.execute(this::commitWaiting);
        try {
            return job.outcome().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void commitWaiting() {
        List<Job<?>> group = new ArrayList<>();
        for (Job<?> job = waiting.poll(); job != null; job = waiting.poll()) {
            group.add(job);
        }
        if (group.isEmpty()) {
            return;
        }
        try {
            database.change(() ->
                            group.stream().map(job -> job.attempt(database)).toList())
                    .forEach(Runnable::run);
        } catch (RuntimeException | Error e) {
            group.forEach(job -> job.outcome().completeExceptionally(e));
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
