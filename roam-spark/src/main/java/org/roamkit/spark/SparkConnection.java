package org.roamkit.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.roamkit.InputException;

/** A connection to Spark, which says in one line what went wrong where Spark would wait for ever or print pages. */
final class SparkConnection {
    private static final String PATIENCE = "spark.roam.patience";
    private static final String KEPT = "\nFinished work is kept, and the same command carries on.";

    private final Master master;
    private final long patience;
    private final JavaSparkContext context;

    /** Counted in waits of a second and not by the clock, which runs on while a laptop sleeps. */
    private long secondsWithoutExecutors;

    SparkConnection(Master master) {
        this.master = master;
        master.check();
        SparkConf settings = master.settings();
        // Other kinds of cluster have queues, in which a long wait is no fault.
        patience = master.isStandalone() ? settings.getTimeAsSeconds(PATIENCE, "45s") : Long.MAX_VALUE;
        var starting = new FutureTask<>(() -> new JavaSparkContext(settings));
        Thread.ofPlatform().daemon().start(starting);
        while (!isDoneInASecond(starting)) {
            if (++secondsWithoutExecutors >= patience) {
                starting.cancel(true);
                throw new InputException(master.url() + " does not answer as a Spark master; check the port, which is"
                        + " usually 7077, and that the master runs Spark 4" + KEPT);
            }
        }
        context = resultOf(starting);
    }

    JavaSparkContext context() {
        return context;
    }

    <T> T await(Future<T> work) {
        while (!isDoneInASecond(work)) {
            // The driver is listed among the executors.
            if (context.sc().isStopped() || context.statusTracker().getExecutorInfos().length > 1) {
                secondsWithoutExecutors = 0;
            } else if (++secondsWithoutExecutors >= patience) {
                throw new InputException(master.url() + " gave Roam no executor for " + patience + " s; check that it"
                        + " has workers with free cores and memory, on Java 25, that can reach this machine, or wait"
                        + " longer with -D" + PATIENCE + "=1h" + KEPT);
            }
        }
        secondsWithoutExecutors = 0;
        return resultOf(work);
    }

    private static boolean isDoneInASecond(Future<?> work) {
        try {
            work.get(1, TimeUnit.SECONDS);
            return true;
        } catch (TimeoutException _) {
            return false;
        } catch (ExecutionException _) {
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for Spark");
        }
    }

    private <T> T resultOf(Future<T> done) {
        if (done.state() == Future.State.SUCCESS) {
            return done.resultNow();
        }
        throw explain(done.exceptionNow());
    }

    private RuntimeException explain(Throwable failure) {
        InputException fromTheJob = ExceptionUtils.throwableOfType(failure, InputException.class);
        if (fromTheJob != null) {
            return fromTheJob;
        }
        String trace = ExceptionUtils.getStackTrace(failure);
        if (trace.contains(UnsupportedClassVersionError.class.getName())) {
            return new InputException(
                    "the executors of " + master.url() + " run an older Java, and Roam needs Java 25; start the workers"
                            + " with JAVA_HOME set to it" + KEPT,
                    failure);
        }
        if (trace.contains("Could not parse Master URL")) {
            return master.malformed();
        }
        String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return new UncheckedIOException(
                new IOException("Spark stopped: " + reason.lines().findFirst().orElse("") + KEPT, failure));
    }
}
