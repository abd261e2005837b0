package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.cli.Run;

@Tag("browser")
class ReportBrowserTest {
    private static final String CONSOLE = ":CONSOLE";

    @TempDir
    Path temp;

    private record Visit(String document, String log) {}

    @Test
    void opensOfflineWithNothingOnTheConsole() throws Exception {
        Run.ok("fit", Studies.hostile(temp.resolve("study")), "--models", "gcm,pbi,rxm1", "--out", temp.resolve("out"));
        Path alone = Files.copy(temp.resolve("out/report.html"), temp.resolve("report.html"));
        Visit visit = open(alone);
        assertThat(visit.log()).doesNotContain(CONSOLE);
        assertThat(visit.document())
                .contains("<svg", "&lt;script&gt;alert(1)&lt;/script&gt;")
                .doesNotContain("<script");

        // The log does show what a faulty page would say: the page's policy refuses any file beside it.
        Files.writeString(alone, Files.readString(alone).replace("</body>", "<img src=\"beside.png\"></body>"));
        assertThat(open(alone).log()).contains(CONSOLE);
    }

    @Test
    void printsWhatIsFoldedOnScreen() throws Exception {
        List<String> subjects = IntStream.range(10, 24).mapToObj(i -> "p" + i).toList();
        Path study = Studies.write(temp.resolve("study"), subjects, List.of("x", "y"), List.of("A", "B"));
        Run.ok("fit", study, "--models", "pbi", "--out", temp.resolve("out"));
        Path pdf = temp.resolve("report.pdf");
        open(temp.resolve("out/report.html"), "--print-to-pdf=" + pdf);

        Process reader = new ProcessBuilder("pdftotext", pdf.toString(), "-").start();
        String printed = new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        // The last two people's panels are on a second sheet, which is folded.
        assertThat(subjects).allSatisfy(subject -> assertThat(printed).contains(subject + ": "));
    }

    private Visit open(Path page) throws Exception {
        return open(page, "--dump-dom");
    }

    private Visit open(Path page, String action) throws Exception {
        Process chromium = new ProcessBuilder(
                        "chromium",
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--enable-logging=stderr",
                        "--user-data-dir=" + temp.resolve("profile"),
                        action,
                        page.toUri().toString())
                .redirectOutput(temp.resolve("document").toFile())
                .redirectError(temp.resolve("log").toFile())
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            chromium.destroyForcibly();
        }
        return new Visit(Files.readString(temp.resolve("document")), Files.readString(temp.resolve("log")));
    }
}
