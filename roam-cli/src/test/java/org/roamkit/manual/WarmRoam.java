package org.roamkit.manual;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.roamkit.cli.Roam;

/**
 * Runs one command after another for the script {@code roam} among the test's resources, so that Java starts and warms up
 * only once. It is a process of its own because a running Java cannot change its working folder.
 */
final class WarmRoam {
    private WarmRoam() {}

    /** The argument is a folder with the named pipes {@code words} and {@code status}. */
    public static void main(String[] args) throws IOException {
        Path pipes = Path.of(args[0]);
        while (true) {
            String[] words = Files.readString(pipes.resolve("words")).split("\0");
            int status;
            try (var out = new PrintWriter(Files.newBufferedWriter(pipes.resolve("out")));
                    var err = new PrintWriter(Files.newBufferedWriter(pipes.resolve("err")))) {
                status = Roam.run(out, err, words);
            }
            Files.writeString(pipes.resolve("status"), status + "\n");
        }
    }
}
