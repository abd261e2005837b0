package org.roamkit.workflow;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Records the results of another executor as they come, so that the same jobs carry on where a killed run stopped.
 * A job is recorded if it is a record and so are its results; any other is only run.
 *
 * <pre>{@code
 * try (var folder = new OutputFolder(out);
 *         var executor = new Resumable(Threads.allCores(), folder.finishedWork("fit"), Progress.SILENT)) {
 *     StudyFits fits = new FitStudy(study, plan).run(executor);
 *     ...
 * }
 * }</pre>
 */
public final class Resumable implements Executor, AutoCloseable {
    /** A run that is over by then is quicker to repeat than to record. */
    private static final Duration UNRECORDED = Duration.ofSeconds(2);

    private final Executor workers;
    private final Path directory;
    private final Progress progress;
    private final long recordsFrom;
    private int jobs;
    private boolean toldOfOtherWork;

    /** No other run may be using the directory, which is made when there is something to record. */
    public Resumable(Executor workers, Path directory, Progress progress) {
        this(workers, directory, progress, UNRECORDED);
    }

    Resumable(Executor workers, Path directory, Progress progress, Duration unrecorded) {
        this.workers = workers;
        this.directory = directory;
        this.progress = progress;
        recordsFrom = System.nanoTime() + unrecorded.toNanos();
    }

    @Override
    public <R> void run(String label, int parts, Job<R> job, Consumer<? super R> inOrder) {
        Class<R> type = resultType(job);
        if (!(job instanceof Record && type.isRecord() && Serializable.class.isAssignableFrom(type))) {
            workers.run(label, parts, job, inOrder);
            return;
        }
        String step = ++jobs + "-";
        Supplier<Journal<R>> journal = () -> new Journal<>(directory.resolve(step + Fingerprint.of(job, parts)), type);
        int done = hasWorkFor(step) ? carryOn(label, parts, journal.get(), inOrder) : 0;
        if (done < parts) {
            try (var recorder = new Recorder<>(journal, done, recordsFrom)) {
                workers.run(label, parts - done, new Rest<>(job, done), result -> {
                    recorder.add(result);
                    inOrder.accept(result);
                });
            }
        }
    }

    private boolean hasWorkFor(String step) {
        String[] names = directory.toFile().list((_, name) -> name.startsWith(step));
        return names != null && names.length > 0;
    }

    private <R> int carryOn(String label, int parts, Journal<R> journal, Consumer<? super R> inOrder) {
        if (!Files.exists(journal.file())) {
            if (!toldOfOtherWork) {
                progress.note(
                        "Starting afresh: the unfinished work in " + directory
                                + " is for other inputs or settings, or another build of Roam or of a model. It goes when this run succeeds.");
            }
            toldOfOtherWork = true;
            return 0;
        }
        int done = journal.replay(inOrder);
        progress.note(String.format(
                Locale.ROOT, "%s: carrying on from an earlier run, which finished %,d of %,d.", label, done, parts));
        return done;
    }

    @SuppressWarnings("unchecked") // What a Job<R> declares that it returns is R.
    private static <R> Class<R> resultType(Job<R> job) {
        try {
            return (Class<R>) job.getClass().getMethod("run", int.class).getReturnType();
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every job can run", e);
        }
    }

    /** Lets go of the cluster, if the workers are one. */
    @Override
    public void close() {
        if (workers instanceof Cluster cluster) {
            cluster.close();
        }
    }

    /** The parts of a job that are not yet done. */
    private record Rest<R>(Job<R> job, int done) implements Job<R> {
        @Override
        public R run(int part) {
            return job.run(done + part);
        }
    }
}
