package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.roamkit.lab.Lab;

/** {@code ./roam serve} in a process of its own, as an experimenter starts it. */
final class Served implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("roam.root"));

    private final Path folder;
    private Process process;
    String link;
    String experimentersLink;

    Served(Path folder, String settings) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("experiment.toml"), settings);
        start(0);
    }

    private Process launch(String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(ROOT.resolve("roam").toString()));
        command.addAll(List.of(words));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("errors.txt").toFile())
                .start();
    }

    private void start(int port) throws IOException {
        process = launch("serve", "experiment.toml", "--port", Integer.toString(port));
        BufferedReader out = process.inputReader();
        link = out.readLine();
        assertThat(link).as(Files.readString(folder.resolve("errors.txt"))).startsWith("http://127.0.0.1:");
        experimentersLink = out.lines()
                .filter(line -> line.contains("/experimenter/"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".* ", "");
    }

    void restart() throws IOException {
        start(URI.create(link).getPort());
    }

    /** Runs another command, which must succeed. */
    void roam(String... words) throws IOException {
        Process other = launch(words);
        String printed = other.inputReader().readAllAsString();
        assertThat(other.onExit().join().exitValue())
                .as(printed + Files.readString(folder.resolve("errors.txt")))
                .isZero();
    }

    List<Map<String, String>> export(String table) throws IOException {
        roam("export", "experiment.db", "--out", "study");
        return Lab.rows(folder.resolve("study").resolve(table));
    }

    /** Sends the server a signal: STOP makes it hang, and CONT ends that. */
    void signal(String name) throws IOException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    /** As kill -9 does. The launcher has become the server, so this is the server's own process. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
