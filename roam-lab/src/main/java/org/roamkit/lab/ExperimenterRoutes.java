package org.roamkit.lab;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.roamkit.InputException;
import org.roamkit.io.OutputFolder;

/** What the experimenter's page can ask for, given the secret. It reads on connections of its own, so no participant waits. */
final class ExperimenterRoutes {
    record Subject(String subject) {
        Subject {
            Objects.requireNonNull(subject);
        }
    }

    private final Experiment experiment;
    private final Path file;
    private final String secret;
    private final LongFunction<String> reissueToken;
    private final Supplier<String> participantsLink;

    ExperimenterRoutes(
            Experiment experiment,
            Path file,
            String secret,
            Supplier<String> participantsLink,
            LongFunction<String> reissueToken) {
        this.experiment = experiment;
        this.file = file;
        this.secret = secret;
        this.participantsLink = participantsLink;
        this.reissueToken = reissueToken;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/experimenter", Pages.page("experimenter.html"));
        routes.get("/experimenter/progress", guarded(this::progress));
        routes.get("/experimenter/export", guarded(this::export));
        routes.post("/experimenter/erase", guarded(this::erase));
        routes.post("/experimenter/token/{session}", guarded(this::token));
    }

    private Handler guarded(Handler handler) {
        return request -> {
            if (!Secrets.matches(secret, Requests.token(request))) {
                throw new Refusal(
                        HttpStatus.UNAUTHORIZED,
                        "This link is not the current one. Use the one that roam serve printed when it last started.");
            }
            handler.handle(request);
        };
    }

    private void progress(Context request) {
        try (Database database = Database.open(file)) {
            Requests.reply(
                    request,
                    Map.of(
                            "task", experiment.task().toString(),
                            "summary", experiment.summary(),
                            "link", participantsLink.get(),
                            "idParameter", experiment.idParameter(),
                            "settings", new StoredDesign(database).settings(),
                            "now", System.currentTimeMillis(),
                            "participants", Participant.all(database)));
        }
    }

    private void export(Context request) throws IOException {
        Path folder = Files.createTempDirectory("roam-export");
        try {
            try (var out = new OutputFolder(folder)) {
                // No input is hashed: closing any other handle on the file would drop this process's SQLite locks.
                Export.write(file, out, List.of());
            }
            request.contentType(ContentType.APPLICATION_ZIP).result(zip(folder));
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static byte[] zip(Path folder) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes);
                var files = Files.newDirectoryStream(folder, "[!.]*")) {
            for (Path each : files) {
                zip.putNextEntry(new ZipEntry(each.getFileName().toString()));
                Files.copy(each, zip);
            }
        }
        return bytes.toByteArray();
    }

    private void erase(Context request) {
        try {
            Requests.reply(
                    request,
                    Map.of(
                            "trials",
                            Erasure.erase(
                                    file, Requests.body(request, Subject.class).subject())));
        } catch (InputException e) {
            throw new Refusal(HttpStatus.NOT_FOUND, String.valueOf(e.getMessage()));
        }
    }

    private void token(Context request) {
        Requests.reply(
                request, Map.of("token", reissueToken.apply(Requests.number(request, "session", Integer.MAX_VALUE))));
    }
}
