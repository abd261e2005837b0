package org.roamkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.manual.Page.Block;

/** A reader's terminal: bash, in a folder that holds only examples/ and ./roam. */
final class Terminal implements AutoCloseable {
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final Path JAVA_OPTIONS = Page.ROOT.resolve("scripts/java-options");
    private static final String CLASSPATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));

    /** Only against a hang: no page comes near it. */
    private static final int MINUTES_FOR_A_PAGE = 20;

    private static final String PRELUDE = """
            set -eE -o pipefail
            trap 'echo "This failed, with status $?: $BASH_COMMAND"' ERR
            refused() { local status=0; "$@" || status=$?; [[ $status == 2 ]]; }
            """;

    private final Path home;
    private final Path folder;
    private final Process roam;

    Terminal(Path scratch) throws IOException, InterruptedException {
        home = scratch.toRealPath();
        folder = Files.createDirectory(home.resolve("folder"));
        try (var script = Terminal.class.getResourceAsStream("roam")) {
            Files.copy(script, home.resolve("roam"));
        }
        Files.setPosixFilePermissions(home.resolve("roam"), PosixFilePermissions.fromString("rwx------"));
        assertThat(start("mkfifo", "../words", "../status").waitFor()).isZero();
        roam = start(JDK + "/java", "@" + JAVA_OPTIONS, "-cp", CLASSPATH, WarmRoam.class.getName(), home.toString());
    }

    /** Saves and runs these blocks in order, in one shell and a fresh folder, and gives what each printed. */
    Map<Block, String> follow(Page page, List<Block> blocks) throws IOException, InterruptedException {
        empty();
        var script = new StringBuilder(PRELUDE + "cp -R \"$MANUAL_EXAMPLES\" .\nln -s ../roam .\n");
        for (Block block : blocks) {
            Files.deleteIfExists(logOf(block));
            script.append("{\n%s} >'%s' 2>&1\n".formatted(commands(block), logOf(block)));
        }
        Process shell =
                start("bash", Files.writeString(home.resolve("page.sh"), script).toString());
        CompletableFuture.anyOf(shell.onExit(), roam.onExit())
                .completeOnTimeout(shell, MINUTES_FOR_A_PAGE, TimeUnit.MINUTES)
                .join();
        shell.descendants().forEach(ProcessHandle::destroyForcibly);
        int status = shell.destroyForcibly().waitFor();

        Map<Block, String> printed = new LinkedHashMap<>();
        String last = page.name();
        for (Block block : blocks) {
            if (Files.exists(logOf(block))) {
                printed.put(block, Files.readString(logOf(block)));
                last = page + ", line " + block.line() + ":\n" + block.text() + printed.get(block);
            }
        }
        assertThat(status)
                .withFailMessage("%s%s", last, Files.readString(home.resolve("log")))
                .isZero();
        return printed;
    }

    private static String commands(Block block) {
        return block.file()
                .map(file ->
                        "mkdir -p \"$(dirname %1$s)\"\ncat >%1$s <<'SAVED'\n%2$sSAVED\n".formatted(file, block.text()))
                .orElseGet(() -> block.text()
                        .replace("\\\n", " ")
                        .replaceAll("(?m)^(.*) # refused.*$", "refused $1")
                        .replace("target/app/lib/*", CLASSPATH));
    }

    private Path logOf(Block block) {
        return home.resolve("line-" + block.line());
    }

    /** The folder itself stays, since it is the running Roam's. */
    private void empty() throws IOException {
        try (var files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private Process start(String... words) throws IOException {
        var builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(home.resolve("log").toFile()));
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.startsWith("ROAM_"));
        variables.put("PATH", String.join(File.pathSeparator, home.toString(), JDK.toString(), System.getenv("PATH")));
        variables.put("HOME", folder.toString());
        variables.put("LC_ALL", "C.UTF-8");
        variables.put("MANUAL_CLASSPATH", CLASSPATH);
        variables.put("MANUAL_JAVA_OPTIONS", JAVA_OPTIONS.toString());
        variables.put("MANUAL_EXAMPLES", Page.ROOT.resolve("examples").toString());
        variables.put("MANUAL_FOLDER", folder.toString());
        variables.put("MANUAL_PIPES", home.toString());
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }

    @Override
    public void close() {
        roam.destroyForcibly().onExit().join();
    }
}
