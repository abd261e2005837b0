package org.roamkit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A master and a worker of two cores on loopback. They have Spark's jars and none of Roam's, as a real cluster would. */
final class Standalone implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("roam.root"));

    final String url = "spark://127.0.0.1:" + freePort();

    private final Path home;
    private final Process master;
    private final Process worker;

    Standalone(Path home) throws IOException, InterruptedException {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (File jar : ROOT.resolve("target/app/spark").toFile().listFiles((_, name) -> !name.startsWith("roam-"))) {
            Files.copy(jar.toPath(), jars.resolve(jar.getName()));
        }
        Files.createFile(home.resolve("RELEASE"));
        String port = url.substring(url.lastIndexOf(':') + 1);
        master = daemon("master.Master", "--port", port);
        waitUntil(() -> read(home.resolve("master.Master")).contains("ALIVE"), master);
        worker = daemon("worker.Worker", "--cores", "2", "--memory", "2g", url);
        waitUntil(() -> read(home.resolve("worker.Worker")).contains("Successfully registered"), worker);
    }

    /** One of Spark's own programs. */
    ProcessBuilder program(String name, List<String> arguments) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.deploy." + name));
        words.addAll(arguments);
        var program = new ProcessBuilder(words);
        program.environment().put("SPARK_HOME", home.toString());
        program.environment().put("SPARK_SCALA_VERSION", "2.13");
        program.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        program.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return program;
    }

    private Process daemon(String name, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of("--host", "127.0.0.1", "--webui-port", "0"));
        words.addAll(List.of(arguments));
        return program(name, words)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name).toFile())
                .start();
    }

    List<ProcessHandle> executors() {
        return worker.children().toList();
    }

    /** How many of the latest application's executors have finished a task. */
    long executorsThatWorked() {
        try (var logs = Files.find(home.resolve("work"), 3, (file, _) -> file.endsWith("stderr"))) {
            List<Path> all = logs.sorted().toList();
            return all.stream()
                    .filter(log -> log.startsWith(all.getLast().getParent().getParent()))
                    .filter(log -> read(log).contains("Finished task"))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void loseTheWorker() {
        List<ProcessHandle> executors = executors();
        worker.destroyForcibly().onExit().join();
        executors.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        loseTheWorker();
        master.destroyForcibly().onExit().join();
    }

    static void waitUntil(BooleanSupplier condition, Process meanwhile) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            assertThat(meanwhile.isAlive()).as("still running").isTrue();
            Thread.sleep(100);
        }
    }

    static String read(Path log) {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
