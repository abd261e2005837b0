package org.roamkit.bridge;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.roamkit.InputException;
import org.roamkit.Version;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.databind.JsonNode;

/** A process that runs the commands of one R or Python session, one after another, and stays warm between them. */
public final class Bridge {
    /** What the bridge needs of the command line. */
    public interface Commands {
        CommandSpec spec(String command);

        /** Returns the exit code. */
        int run(Caller caller, PrintWriter out, PrintWriter err, List<String> words);
    }

    /** The empty folder in which the script starts this process. Frames in it have short names, which messages show. */
    private static final Path SCRATCH = Path.of("").toAbsolutePath();

    private static final String PREFIX_OF_SCRATCH = "roamkit-";

    private final Language language;
    private final Commands commands;
    private final Pipe pipe;
    private final Map<String, Signature> signatures = new HashMap<>();
    private final Reports reports = new Reports();

    private Bridge(Language language, Commands commands, Pipe pipe) {
        this.language = language;
        this.commands = commands;
        this.pipe = pipe;
    }

    /** Serves until the standard input closes, which it does too if the script is killed. Then removes its folder. */
    public static void serve(String language, Commands commands) throws IOException {
        if (!String.valueOf(SCRATCH.getFileName()).startsWith(PREFIX_OF_SCRATCH)
                || !PathUtils.isEmptyDirectory(SCRATCH)) {
            throw new InputException("roam bridge is for the R and Python packages, which start it themselves");
        }
        var pipe = new Pipe(System.in, new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
        // A model in a jar may print.
        System.setOut(System.err);
        // The first use of this pool fixes its size, which one call's threads= must not do for all.
        ForkJoinPool.commonPool().getParallelism();
        var bridge = new Bridge(Language.valueOf(language.toUpperCase(Locale.ROOT)), commands, pipe);
        pipe.send("version", Version.number());
        Thread.ofPlatform().daemon().start(bridge::answerAll);
        try {
            pipe.listen();
        } finally {
            FileUtils.deleteQuietly(SCRATCH.toFile());
        }
    }

    /**
     * Answers one call that is refused, and so writes no file. It brings the classes that read and write messages into the
     * start-up cache, which spares every session's first call their loading.
     */
    public static void rehearse(Commands commands) {
        String call = """
        {"command": "fit", "arguments": {"trials": {"written as": "none"}, "models": ["gcm"], "seed": 1},
         "models": [], "folder": "", "home": ""}""";
        var pipe = new Pipe(InputStream.nullInputStream(), OutputStream.nullOutputStream());
        new Bridge(Language.R, commands, pipe).answer(Pipe.JSON.readTree(call.getBytes(StandardCharsets.UTF_8)));
        pipe.send("result", Map.of("notes", List.of(""), "postponed", true, "members", 1));
    }

    private void answerAll() {
        try {
            while (!Thread.interrupted()) {
                answer(pipe.request());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void answer(JsonNode request) {
        try {
            Signature signature = signatures.computeIfAbsent(
                    request.path("command").asString(), name -> Signature.of(language, commands.spec(name)));
            var call = new Call(signature, request, commands, pipe, new ProgressLine(pipe));
            JsonNode earlier = request.path("report of");
            pipe.send(
                    "result", earlier.isString() ? reports.write(earlier.asString(), call) : reports.keep(call.run()));
        } catch (InputException e) {
            pipe.send("refusal", String.valueOf(e.getMessage()));
        } catch (Call.Fault e) {
            pipe.send("fault", String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            pipe.send(
                    "fault",
                    "This is a fault in Roam, not in your data. Please report it with what follows.\n"
                            + ExceptionUtils.getStackTrace(e));
        }
    }
}
