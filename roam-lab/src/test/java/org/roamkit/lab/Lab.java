package org.roamkit.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.roamkit.io.ImageFile;
import org.roamkit.io.OutputFolder;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;
import tools.jackson.databind.JsonNode;

/** A server on loopback, and the requests that its pages would make. */
public final class Lab implements AutoCloseable {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    static final ExperimentFile.Choices AS_IN_FILE = new ExperimentFile.Choices(null, null, null, ReadOptions.DETECT);

    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Path folder;
    public final Path file;
    public final Server server;

    public Lab(Path folder, String settings) {
        this(folder, settings, 0, "");
    }

    /** The server is told that participants reach it at this address. */
    public Lab(Path folder, String settings, int port, String url) {
        this.folder = folder;
        file = folder.resolve("lab.db");
        server = Server.start(
                experiment(folder, settings), file, new Address(Address.LOOPBACK, port, url), warnings::add);
    }

    static Experiment experiment(Path folder, String settings) {
        try {
            return ExperimentFile.open(
                    Files.writeString(folder.resolve("experiment.toml"), settings)
                            .toString(),
                    AS_IN_FILE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    HttpResponse<String> send(String method, String address, String token, String body, String... headers) {
        var request = HttpRequest.newBuilder(
                        URI.create(server.participantsLink()).resolve(address))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + token);
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** The statuses of the same request, made many times together. */
    static List<Integer> atOnce(int count, Supplier<HttpResponse<String>> request) {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var sent = Stream.generate(() -> CompletableFuture.supplyAsync(request, threads))
                    .limit(count)
                    .toList();
            return sent.stream().map(reply -> reply.join().statusCode()).toList();
        }
    }

    static JsonNode ok(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return JsonText.MAPPER.readTree(reply.body());
    }

    HttpResponse<String> enrol(String token, String subject, String set) {
        return send("PUT", "session", token, JsonText.of(Map.of("subject", subject, "set", set)));
    }

    /** Returns the participant's token. */
    public String enrol(String subject) {
        String token = Secrets.token();
        ok(enrol(token, subject, ""));
        return token;
    }

    JsonNode standing(String token) {
        return ok(send("GET", "session", token, ""));
    }

    static TrialReport report(int number, int response) {
        return new TrialReport(
                number,
                response,
                response < 0 ? null : 650.5,
                2000.1,
                false,
                1_800_000_000_000L + 4000L * number,
                "key",
                280);
    }

    HttpResponse<String> post(String token, TrialReport... reports) {
        return send("POST", "trials", token, JsonText.of(Map.of("trials", reports)));
    }

    /** Answers all the trials that are settled, those of training rightly or not. */
    public void answerUpcoming(String token, boolean rightly) {
        ok(post(
                token,
                standing(token)
                        .get("upcoming")
                        .valueStream()
                        .map(trial -> report(
                                trial.get("number").asInt(),
                                rightly ? Math.abs(trial.get("category").asInt()) : -1))
                        .toArray(TrialReport[]::new)));
    }

    /** Writes a small picture: a bar of some height and colour, on a transparent ground. */
    public static Path bar(Path file, int width, int height, Color colour) throws IOException {
        var image = new BufferedImage(width, 120, BufferedImage.TYPE_INT_ARGB);
        var pen = image.createGraphics();
        pen.setColor(colour);
        pen.fillRect(width / 4, 120 - height, width / 2, height);
        Files.createDirectories(file.getParent());
        ImageFile.writePng(image, file);
        return file;
    }

    String secret() {
        return URI.create(server.experimentersLink()).getFragment();
    }

    public List<Map<String, String>> exported(String table) {
        export(file, folder.resolve("export"));
        return rows(folder.resolve("export").resolve(table));
    }

    static List<String> export(Path database, Path out) {
        try (var folder = new OutputFolder(out)) {
            return Export.write(database, folder, List.of());
        }
    }

    public static List<Map<String, String>> rows(Path file) {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Table table = Table.open(file, ReadOptions.DETECT)) {
            while (table.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                table.columns().forEach(name -> row.put(name, table.text(table.find(name))));
                rows.add(row);
            }
        }
        return rows;
    }

    public static List<String> column(List<Map<String, String>> rows, String name) {
        return rows.stream().map(row -> row.get(name)).toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
