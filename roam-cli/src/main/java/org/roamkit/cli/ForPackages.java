package org.roamkit.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.roamkit.bridge.Bindings;
import org.roamkit.bridge.Bridge;
import org.roamkit.bridge.Caller;
import picocli.CommandLine.Model.CommandSpec;

/** The commands, as the R and Python packages reach them. */
final class ForPackages implements Bridge.Commands {
    /** Writes the packages' functions into the checkout that is the working folder: see scripts/bindings. */
    static void main() throws IOException {
        Bindings.write(new ForPackages(), Path.of(""));
    }

    /** What {@code roam bridge LANGUAGE} runs. */
    static void serve(String language) {
        try {
            Bridge.serve(language, new ForPackages());
        } catch (IOException _) {
            // The script has gone in the middle of a message, and there is nobody to tell.
        }
    }

    @Override
    public CommandSpec spec(String command) {
        return Roam.spec(command);
    }

    @Override
    public int run(Caller caller, PrintWriter out, PrintWriter err, List<String> words) {
        return Roam.runFor(caller, out, err, words.toArray(String[]::new));
    }
}
