package org.roamkit.lab;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.roamkit.io.OutputFolder;

/** What the experimenter's page can ask for, given the secret. It reads on connections of its own, so no participant waits. */
final class ExperimenterRoutes {
    record Links(String secret, String participants, String tryOut) {}

    private final Experiment experiment;
    private final Path file;
    private final Recording study;
    private final Trouble trouble;
    private final Links links;

    ExperimenterRoutes(Experiment experiment, Path file, Recording study, Trouble trouble, Links links) {
        this.experiment = experiment;
        this.file = file;
        this.study = study;
        this.trouble = trouble;
        this.links = links;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/experimenter", Pages.page("experimenter.html"));
        routes.get("/experimenter/progress", guarded(this::progress));
        routes.get("/experimenter/export", guarded(this::export));
        routes.delete("/experimenter/people/{session}", guarded(this::erase));
        routes.post(
                "/experimenter/token/{session}",
                guarded(request -> Requests.reply(request, Map.of("token", study.offerToken(session(request))))));
        routes.delete("/experimenter/token/{session}", guarded(request -> study.withdrawToken(session(request))));
    }

    private Handler guarded(Handler handler) {
        return request -> {
            if (!Secrets.matches(links.secret(), Requests.token(request))) {
                throw new Refusal(
                        HttpStatus.UNAUTHORIZED,
                        "This link is not the current one. Use the one that roam serve printed when it last started.");
            }
            handler.handle(request);
        };
    }

    private void progress(Context request) {
        // A server that can be read but takes no trials must not look live.
        study.awaitTurn();
        try (Database database = Database.open(file)) {
            Requests.reply(
                    request,
                    Map.of(
                            "task",
                            experiment.task().toString(),
                            "summary",
                            experiment.summary(),
                            "link",
                            links.participants(),
                            "tryOutLink",
                            links.tryOut(),
                            "criteria",
                            experiment.criteria(),
                            "trouble",
                            trouble.current(),
                            "idParameter",
                            experiment.idParameter(),
                            "settings",
                            new StoredDesign(database).settings(),
                            "now",
                            System.currentTimeMillis(),
                            "participants",
                            database.snapshot(() -> Participant.all(database))));
        }
    }

    private void export(Context request) throws IOException {
        Path folder = Files.createTempDirectory("roam-export");
        try {
            try (var out = new OutputFolder(folder)) {
                // No input is hashed: closing any other handle on the file would drop this process's SQLite locks.
                Export.write(file, out, List.of());
            }
            zip(folder, request.contentType(ContentType.APPLICATION_ZIP).outputStream());
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void zip(Path folder, OutputStream out) throws IOException {
        try (var zip = new ZipOutputStream(out);
                Stream<Path> files = Files.walk(folder)) {
            for (Path each : files.filter(Files::isRegularFile).sorted().toList()) {
                String name =
                        FilenameUtils.separatorsToUnix(folder.relativize(each).toString());
                if (!name.startsWith(".")) {
                    zip.putNextEntry(new ZipEntry(name));
                    Files.copy(each, zip);
                }
            }
        }
    }

    /** A person is named by one of their sessions, since no session's number is given twice, and so no log holds their id. */
    private void erase(Context request) {
        Optional<String> subject;
        try (Database database = Database.open(file)) {
            subject = database.first(
                    "SELECT subject FROM session WHERE id = ?",
                    row -> ParticipantId.shown(row.getString(1)),
                    session(request));
        }
        Requests.reply(
                request,
                subject.flatMap(each -> Erasure.attempt(file, each))
                        .orElseThrow(() -> new Refusal(HttpStatus.GONE, "This participant is already deleted.")));
    }

    private static long session(Context request) {
        return Requests.number(request, "session", Integer.MAX_VALUE);
    }
}
