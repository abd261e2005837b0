package org.roamkit.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.roamkit.lab.Address;
import org.roamkit.lab.Experiment;
import org.roamkit.lab.ExperimentFile;
import org.roamkit.lab.Server;
import org.roamkit.stimulus.DrawingKind;
import org.roamkit.task.Task;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Run an experiment in participants' browsers.",
        footer = {
            "",
            "Examples:",
            "  roam serve experiment1 --task categorization",
            "  roam serve information-integration",
            "  roam serve my-experiment.toml --task pairs --db faces.db",
            "",
            "The first line printed is the participants' link. See docs/experiments.md."
        })
final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DESIGN",
            description =
                    "An experiment or design file (.toml), a built-in design such as experiment1 or information-integration, a table of stimuli, or a folder of images.")
    private String design;

    @Option(names = "--task", paramLabel = "TASK", description = "categorization (the default), pairs or triads.")
    private @Nullable Task task;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "Draw a table's rows as one of ${COMPLETION-CANDIDATES}.")
    private @Nullable DrawingKind kind;

    @Option(names = "--db", paramLabel = "FILE", description = "Where trials are kept (default: ${DEFAULT-VALUE}).")
    private Path database = Path.of("experiment.db");

    @Option(names = "--port", paramLabel = "N", description = "0 takes any that is free (default: ${DEFAULT-VALUE}).")
    private int port = 8000;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "0.0.0.0 lets other computers connect (default: this computer only).")
    private String host = Address.LOOPBACK;

    @Option(names = "--url", paramLabel = "URL", description = "The address that participants see, behind a TLS proxy.")
    private String url = "";

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the trial orders (default: 2003).")
    private @Nullable Long seed;

    @Mixin
    private FileOptions files;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        var address = new Address(host, port, url);
        Experiment experiment =
                ExperimentFile.open(design, new ExperimentFile.Choices(task, kind, seed, files.readOptions()));
        if (!Server.hasJsPsych()) {
            err.println("roam: this build lacks jsPsych; start serve with ./roam, or build with mvn -Passets package");
            return ExitCode.SOFTWARE;
        }
        try (Server server = Server.start(experiment, database, address, warning -> err.println("roam: " + warning))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            out.println(server.participantsLink());
            out.println(
                    "That is the participants' link. Add ?" + experiment.idParameter() + "=s01 to name a participant.");
            out.println("Experimenter's page (keep it secret): " + server.experimentersLink());
            out.println("Serving " + server.summary() + ".");
            Roam.caller().note(server.notes(), out);
            if (address.isOnNetwork() && !url.startsWith("https:")) {
                out.println(
                        "Other computers can connect, without encryption. Outside a trusted network, see docs/online.md.");
            }
            out.println("Trials are stored in " + database + ". Stop with Ctrl-C; the same command resumes.");
            out.flush();
            Thread.currentThread().join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return ExitCode.OK;
    }
}
