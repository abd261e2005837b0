package org.roamkit.cli;

import org.jspecify.annotations.Nullable;
import org.roamkit.io.OutputFolder;
import org.roamkit.workflow.Cluster;
import org.roamkit.workflow.Resumable;
import org.roamkit.workflow.Threads;
import picocli.CommandLine.Option;

/** The options of the commands that may run for days, and so can resume and can use a cluster. */
final class LongRunOptions {

    /** spark-submit names its master in this property. */
    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description =
                    "Spread the fits over an Apache Spark cluster at spark://HOST:PORT, or try it here with local[N]."
                            + " With or without it, repeating a command resumes a run that was stopped.")
    private @Nullable String master = System.getProperty("spark.master");

    Resumable executor(String command, Threads threads, OutputFolder folder) {
        if (master != null) {
            // Spark would log thousands of lines. Those who want them name a provider themselves.
            System.getProperties().putIfAbsent("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");
        }
        return new Resumable(
                master == null ? threads : Cluster.at(master, threads.progress()),
                folder.finishedWork(command),
                threads.progress());
    }
}
