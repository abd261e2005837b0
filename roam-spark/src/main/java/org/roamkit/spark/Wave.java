package org.roamkit.spark;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.roamkit.workflow.Executor.Job;
import org.roamkit.workflow.Progress;
import org.roamkit.workflow.Threads;

/**
 * A run of a job's parts, dealt among tasks like cards, so that each task gets its share of any slow stretch.
 * This is what executors run.
 */
record Wave<R>(Broadcast<Job<R>> job, int first, int size, int tasks) implements Function<Integer, Wave.Share<R>> {
    /** One task's results, and how long they took. */
    record Share<R>(List<R> results, double seconds) implements Serializable {}

    @Override
    public Share<R> call(Integer task) {
        Job<R> whole = job.value();
        long began = System.nanoTime();
        // In a pool of one, a part's parallel streams keep to the core that Spark granted, on a shared machine.
        List<R> results = new Threads(1, Progress.SILENT)
                .collect("", Math.ceilDiv(size - task, tasks), turn -> whole.run(first + task + turn * tasks));
        return new Share<>(results, (System.nanoTime() - began) / 1e9);
    }

    /** Gathers up what was dealt. */
    static <R> List<R> inOrder(List<Share<R>> shares) {
        int size = shares.stream().mapToInt(share -> share.results().size()).sum();
        return IntStream.range(0, size)
                .mapToObj(i -> shares.get(i % shares.size()).results().get(i / shares.size()))
                .toList();
    }
}
