package org.roamkit.spark;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.roamkit.workflow.Cluster;
import org.roamkit.workflow.Progress;

/**
 * Runs a job on Spark in waves, each a Spark job with one task for each core. Several waves are under way at once, so
 * that no core waits for another, yet results come back in order and the driver holds few of them.
 */
public final class SparkCluster implements Cluster {
    private static final int WAVES_AHEAD = 8;

    /** Long beside what Spark spends on a task, and short beside what anyone minds repeating. */
    private static final double SECONDS_PER_TASK = 1;

    /** Parts that follow quick ones may be a thousand times slower. */
    private static final int MOST_PARTS_PER_TASK = 256;

    private final String master;
    private final Progress progress;
    private @Nullable SparkConnection connection;

    /** How {@link Cluster#at} finds this module. */
    public static final class Provider implements Cluster.Provider {
        @Override
        public Cluster at(String master, Progress progress) {
            return new SparkCluster(master, progress);
        }
    }

    private SparkCluster(String master, Progress progress) {
        this.master = master;
        this.progress = progress;
    }

    @Override
    public <R> void run(String label, int parts, Job<R> job, Consumer<? super R> inOrder) {
        connection = connection == null ? new SparkConnection(new Master(master)) : connection;
        JavaSparkContext spark = connection.context();
        Broadcast<Job<R>> shared = spark.broadcast(job);
        Queue<JavaFutureAction<List<Wave.Share<R>>>> underWay = new ArrayDeque<>();
        try {
            int partsPerTask = 1;
            int started = 0;
            int done = 0;
            while (done < parts) {
                progress.update(label, done, parts);
                while (started < parts && underWay.size() < WAVES_AHEAD) {
                    // Executors come and go, so the cores are counted for each wave.
                    int tasks = Math.min(spark.defaultParallelism(), parts - started);
                    int size = Math.min(tasks * partsPerTask, parts - started);
                    underWay.add(
                            spark.parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
                                    .map(new Wave<>(shared, started, size, tasks))
                                    .collectAsync());
                    started += size;
                }
                List<Wave.Share<R>> shares = connection.await(underWay.element());
                underWay.remove();
                List<R> results = Wave.inOrder(shares);
                results.forEach(inOrder);
                done += results.size();
                double seconds =
                        shares.stream().mapToDouble(Wave.Share::seconds).sum();
                partsPerTask =
                        Math.clamp(Math.round(SECONDS_PER_TASK * results.size() / seconds), 1, MOST_PARTS_PER_TASK);
            }
            shared.destroy();
        } finally {
            progress.update(label, parts, parts);
            if (!spark.sc().isStopped()) {
                underWay.forEach(wave -> wave.cancel(true));
            }
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.context().close();
        }
    }
}
