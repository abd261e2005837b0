package org.roamkit.bridge;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.roamkit.InputException;
import tools.jackson.databind.JsonNode;

/** One call of a function in R or Python. */
record Call(Signature signature, JsonNode request, Bridge.Commands commands, Pipe pipe, ProgressLine progress) {
    /** A failure that is not the input's, already in words. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        Fault(String message) {
            super(message);
        }
    }

    private static final int BAD_INPUT = 2;

    /** Runs the command; and again if one of the user's models proves to learn, which changes how trials are read. */
    Outcome run() {
        try (var models = ownModels()) {
            if (!models.isEmpty() && !arguments().path("spark").isMissingNode()) {
                throw new InputException(
                        "a model that is a function lives in this session, and cannot go to Spark; leave out `spark`, or write the model in Java");
            }
            while (true) {
                var script = new Script(signature, pipe, progress, !arguments().has("out"));
                var out = new StringWriter();
                var err = new StringWriter();
                int exit = commands.run(script, new PrintWriter(out), new PrintWriter(err), words());
                if (!models.reconsider()) {
                    models.rethrowFailure();
                    // What check prints before it fails, the columns that there are, is what the user needs to mend it.
                    requireSuccess(exit, signature.reworded((err + "\n" + out).strip()));
                    return script.outcome(out.toString(), models.learners());
                }
            }
        } catch (InputException e) {
            throw new InputException(signature.reworded(e.message().in(signature.wording())), e);
        }
    }

    /** Registered until they are closed. */
    OwnModels ownModels() {
        return new OwnModels(
                request.path("models"), signature.command().equals("learn"), new Evaluator(pipe, progress));
    }

    private JsonNode arguments() {
        return request.path("arguments");
    }

    private List<String> words() {
        List<String> further = new ArrayList<>();
        if (signature.has("out") && !arguments().has("out")) {
            further.add("--out=" + Script.TEMPORARY_FOLDER);
            // The report takes longer than a small fit, so it waits until it is asked for.
            if (signature.has("no-report")) {
                further.add("--no-report");
            }
        }
        return new CommandWords(
                        signature,
                        Path.of(request.path("folder").asString()),
                        Path.of(request.path("home").asString()))
                .of(arguments(), further);
    }

    private static void requireSuccess(int exit, String message) {
        if (exit != 0) {
            throw exit == BAD_INPUT ? new InputException(message) : new Fault(message);
        }
    }
}
