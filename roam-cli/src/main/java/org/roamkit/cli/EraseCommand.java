package org.roamkit.cli;

import java.nio.file.Path;
import org.roamkit.lab.Erasure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "erase",
        description = "Delete one participant from an experiment's database.",
        footer = {
            "",
            "Example:",
            "  roam erase experiment.db s07",
            "",
            "It also works while the server runs, and cannot be undone."
        })
final class EraseCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DB", description = "The database that roam serve wrote.")
    private Path database;

    @Parameters(index = "1", paramLabel = "ID", description = "The participant, exactly as the export names them.")
    private String subject;

    @Override
    public void run() {
        Erasure erasure = Erasure.erase(database, subject);
        spec.commandLine()
                .getOut()
                .println(("Deleted " + subject + " and their " + erasure.trials()
                                + " trials. Earlier exports and backups still hold them. " + erasure.remnant())
                        .strip());
    }
}
