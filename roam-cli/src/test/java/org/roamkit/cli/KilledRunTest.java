package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long runs as processes of their own, which can be killed and can be given a small heap. */
@Tag("slow")
@Timeout(600)
class KilledRunTest {
    private static final int OBSERVERS = 50_000;

    @TempDir
    Path root;

    /** 100,000 fits: two quick models for each observer. */
    private List<String> command(String out) {
        return List.of(
                "recover",
                "experiment2",
                "--set=rot15",
                "--models=guess,pbi",
                "--simulations=" + OBSERVERS / 2,
                "--out=" + root.resolve(out));
    }

    private Process start(List<String> command) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Run.ROOT.resolve("scripts/java-options"),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Roam.class.getName()));
        words.addAll(command);
        return new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(root.resolve("log").toFile())
                .start();
    }

    private String finish(List<String> command) throws IOException, InterruptedException {
        Process process = start(command);
        try {
            int exit = process.waitFor();
            String log = Files.readString(root.resolve("log"));
            assertThat(exit).as(log).isZero();
            return log;
        } finally {
            process.destroyForcibly();
        }
    }

    /** The table of fits that a run is still writing. */
    private File staged(String out) {
        File[] staging = root.resolve(out).toFile().listFiles((_, name) -> name.startsWith(".unfinished-"));
        return new File(staging == null || staging.length == 0 ? root.toFile() : staging[0], "simulations.csv");
    }

    @Test
    void aRunThatIsKilledHalfWayCarriesOnToTheSameTables() throws IOException, InterruptedException {
        finish(command("unbroken"));
        long size = Files.size(root.resolve("unbroken/simulations.csv"));

        Process doomed = start(command("broken"));
        try {
            while (doomed.isAlive() && staged("broken").length() < size / 2) {
                Thread.sleep(20);
            }
            assertThat(Run.refused(command("broken").toArray())).contains("another run is writing there");
        } finally {
            doomed.destroyForcibly().waitFor();
        }
        double finished = (double) OBSERVERS * staged("broken").length() / size;

        Matcher note = Pattern.compile("which finished ([\\d,]+) of").matcher(finish(command("broken")));
        assertThat(note.find()).isTrue();
        assertThat(Double.parseDouble(note.group(1).replace(",", ""))).isGreaterThan(finished - 0.1 * OBSERVERS);
        assertSameTables();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "learn --bootstrap=3 --models=alcove,rxl2",
                "recover --models=delta,rxl1,recency --simulations=60"
            })
    void soDoesOneWithLearners(String words) throws IOException, InterruptedException {
        Function<String, List<String>> command = out -> Stream.concat(
                        Stream.of(words.split(" ")),
                        Stream.of(
                                Run.ROOT.resolve("examples/shepard").toString(),
                                "--no-report",
                                "--threads=1",
                                "--out=" + root.resolve(out)))
                .toList();
        Process doomed = start(command.apply("broken"));
        File journals =
                root.resolve("broken/.resume-" + command.apply("").getFirst()).toFile();
        try {
            while (doomed.isAlive()
                    && Stream.ofNullable(journals.listFiles())
                            .flatMap(Stream::of)
                            .noneMatch(file -> file.length() > 0)) {
                Thread.sleep(20);
            }
        } finally {
            doomed.destroyForcibly().waitFor();
        }
        assertThat(finish(command.apply("broken"))).contains("carrying on");
        Run.ok(command.apply("unbroken").toArray());
        assertSameTables();
    }

    private void assertSameTables() throws IOException {
        assertThat(root.resolve("broken").toFile().list())
                .containsExactlyInAnyOrder(root.resolve("unbroken").toFile().list());
        try (Stream<Path> files = Files.list(root.resolve("unbroken"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".csv")))
                    .isNotEmpty()
                    .allSatisfy(table -> assertThat(root.resolve("broken").resolve(table.getFileName()))
                            .hasSameBinaryContentAs(table));
        }
    }
}
