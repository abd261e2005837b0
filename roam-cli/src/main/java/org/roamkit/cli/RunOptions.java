package org.roamkit.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;
import org.roamkit.numeric.Seed;
import org.roamkit.workflow.Threads;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that computes something and writes it into a folder. */
final class RunOptions {
    private static final int MOST_THREADS = 1024;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write (default: results/${COMMAND-NAME}).")
    private @Nullable Path out;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The random seed; the same one gives the same results (default: ${DEFAULT-VALUE}).")
    private long seed = Seed.DEFAULT.value();

    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--threads", paramLabel = "N", description = "How many cores to use (default: all).")
    void setThreads(int count) {
        if (count < 1 || count > MOST_THREADS) {
            throw new InputException("--threads must be from 1 to " + MOST_THREADS + ", not " + count);
        }
        threads = count;
        // Parallel streams outside a job run on the common pool, which the calling thread joins.
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", Integer.toString(count - 1));
    }

    Seed seed() {
        return new Seed(seed);
    }

    /** Null unless it was typed. */
    @Nullable
    Long typedSeed() {
        return command.commandLine().getParseResult().hasMatchedOption("--seed") ? seed : null;
    }

    Threads threads() {
        return new Threads(threads, Roam.caller().progress(command.commandLine().getErr()));
    }

    OutputFolder openFolder() {
        List<String> typed = new ArrayList<>(List.of("roam"));
        typed.addAll(command.root().commandLine().getParseResult().originalArgs());
        return Roam.caller().open(out != null ? out : Path.of("results", commandName()), typed);
    }

    /** Where these options are mixed into other options, the spec is theirs, and has no name. */
    private String commandName() {
        return command.commandLine().getCommandName();
    }
}
