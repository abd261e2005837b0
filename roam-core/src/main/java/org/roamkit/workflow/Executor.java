package org.roamkit.workflow;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs the numbered parts of a job, wherever it likes, and hands back their results in order. */
public interface Executor {
    /** One part's result is a pure function of its number, so it may be computed anywhere, or read back from disk. */
    @FunctionalInterface
    interface Job<R> extends Serializable {
        R run(int part);
    }

    /**
     * Runs parts 0 to {@code parts - 1}. Results reach the consumer one at a time on the calling thread, and only a
     * bounded number wait in memory.
     *
     * @param label what the user is waiting for, such as "Fitting"
     */
    <R> void run(String label, int parts, Job<R> job, Consumer<? super R> inOrder);

    default <R> List<R> collect(String label, int parts, Job<R> job) {
        List<R> results = new ArrayList<>();
        run(label, parts, job, results::add);
        return results;
    }
}
