package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.rows;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitForSelectorState;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.roamkit.io.ImageFile;

class TasksTest extends BrowserTest {
    private static final String LISTEN = """
            window.tones = [];
            const start = OscillatorNode.prototype.start;
            OscillatorNode.prototype.start = function (at) { tones.push(this.frequency.value); start.call(this, at); };""";

    @Test
    void categorization() throws IOException {
        String id = "=<img src=x onerror=alert(1)>";
        profile.addInitScript(LISTEN);
        try (var served = new Served(folder, QUICK + """
                stimuli = "experiment1"
                sets = ["cartoon"]
                block_trials = 10
                repeats = 1
                completion_link = "https://example.org/done?code=C1"
                """)) {
            Page page = consent(served.link + "?PROLIFIC_PID=" + URLEncoder.encode(id, StandardCharsets.UTF_8));
            play(page, 9, _ -> "f");
            play(page, 10, _ -> "");
            // The first five are category A, and the next five B.
            playToTheEnd(page, shown -> shown.getFirst() < 5 ? "f" : "j");

            assertThat(screens).containsExactly("instructions", "rest", "test_instructions", "rest", "finished");
            assertThat(page.locator("#finished").textContent()).contains(id);
            assertThat(page.locator("a").getAttribute("href")).isEqualTo("https://example.org/done?code=C1");
            var trials = served.export("responses.csv");
            assertThat(stored(trials, "stimulus", "response"))
                    .hasSize(40)
                    .isEqualTo(expected(BrowserTest::face, trial -> trial.key().equals("f") ? "A" : "B"));
            assertThat(column(trials, "subject")).containsOnly(id);
            assertThat(page.evaluate("tones"))
                    .isEqualTo(trials.stream()
                            .filter(row -> row.get("phase").equals("training")
                                    && row.get("missed").equals("0"))
                            .map(row -> row.get("correct").equals("1") ? 880 : 220)
                            .toList());
            served.roam("fit", "study", "--models", "gcm,pbi", "--out", "fits");
            assertThat(column(rows(folder.resolve("fits/fits.csv")), "trials")).containsExactly("20", "20");

            play(consent(served.link + "?id=s02"), 8, _ -> "j");
            watchAndErase(served, id);
        }
    }

    private void watchAndErase(Served served, String id) throws IOException {
        Page page = open(served.experimentersLink);
        photograph(page, "curves");
        assertThat(page.locator("polyline").count()).isEqualTo(2);
        assertThat(page.locator("tbody tr").first().textContent()).contains(id, "100% (met)", "20 of 20", "finished");
        try (var zip = new ZipFile(
                page.waitForDownload(() -> page.click("#download")).path().toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains("stimuli.csv", "responses.csv", "participants.csv");
        }
        page.onDialog(Dialog::accept);
        page.getByText("Delete").first().click();
        page.waitForCondition(() -> page.locator("tbody tr").count() == 1);
        assertThat(column(served.export("responses.csv"), "subject")).containsOnly("s02");
    }

    /** Five grey bars, each one step taller than the last. */
    private void drawBars() throws IOException {
        Path images = Files.createDirectory(folder.resolve("bars"));
        for (int bar = 0; bar < 5; bar++) {
            var image = new BufferedImage(80, 120, BufferedImage.TYPE_INT_RGB);
            var pen = image.createGraphics();
            pen.setColor(Color.LIGHT_GRAY);
            pen.fillRect(20, 100 - 20 * bar, 40, 120);
            ImageFile.writePng(image, images.resolve("bar" + bar + ".png"));
        }
    }

    private void assertBarsAreInOrder() {
        List<Double> positions = rows(folder.resolve("space/space.csv")).stream()
                .map(row -> Double.valueOf(new ArrayList<>(row.values()).getLast()))
                .toList();
        assertThat(positions.getFirst() < positions.getLast() ? positions : positions.reversed())
                .hasSize(5)
                .isSorted();
    }

    @Test
    void pairs() throws IOException {
        drawBars();
        try (var served =
                new Served(folder, QUICK + "stimuli = 'bars'\ntask = 'pairs'\nrepeats = 1\nblock_trials = 15")) {
            playToTheEnd(
                    consent(served.link),
                    shown -> Integer.toString(9 - 2 * Math.abs(shown.getFirst() - shown.getLast())));
            assertThat(stored(served.export("pairs.csv"), "a", "b", "rating"))
                    .hasSize(25)
                    .isEqualTo(expected(bar -> "bar" + bar, Seen::key));
            served.roam("scale", "study/pairs.csv", "--dims", "1", "--out", "space");
            assertBarsAreInOrder();
        }
    }

    @Test
    void triads() throws IOException {
        drawBars();
        try (var served = new Served(
                folder,
                QUICK + "stimuli = 'bars'\ntask = 'triads'\ntriad_share = 1\nkeys = ['ArrowLeft', 'ArrowRight']")) {
            playToTheEnd(
                    consent(served.link),
                    shown -> Math.abs(shown.get(0) - shown.get(1)) < Math.abs(shown.get(2) - shown.get(1))
                            ? "ArrowLeft"
                            : "ArrowRight");
            assertThat(stored(served.export("triads.csv"), "a", "anchor", "b", "choice"))
                    .hasSize(60)
                    .isEqualTo(expected(
                            bar -> "bar" + bar,
                            trial -> "bar" + trial.stimuli().get(trial.key().equals("ArrowLeft") ? 0 : 2)));
            served.roam("scale", "study/triads.csv", "--dims", "1", "--out", "space");
            assertBarsAreInOrder();
        }
    }

    @Test
    void thePapersTiming() throws IOException {
        try (var served = new Served(folder, "stimuli = 'experiment1'\ntask = 'triads'\nsample = 5")) {
            Page page = consent(served.link);
            play(page, 1, _ -> "f");
            photograph(page, "trial");
            play(page, 2, _ -> "");
            page.waitForSelector(".pictures", new Page.WaitForSelectorOptions().setState(WaitForSelectorState.HIDDEN));
            page.keyboard().press("j");
            page.keyboard().press("f");
            play(page, 3, _ -> "f");
            page.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))");
            page.waitForSelector("#paused");
            page.evaluate("delete document.hasFocus");
            playToTheEnd(page, _ -> "f");

            var trials = served.export("triads.csv");
            System.out.println("display_ms: " + column(trials, "display_ms"));
            assertThat(column(trials, "focus_lost")).containsExactly("0", "0", "1", "0", "0");
            // The first trial is left out, since taking its picture holds up the browser.
            assertThat(column(trials, "display_ms").subList(1, 5))
                    .allSatisfy(ms -> assertThat(Double.parseDouble(ms)).isCloseTo(2000, within(2 * 1000 / 60.0)));
            assertThat(Double.parseDouble(trials.get(1).get("rt_ms"))).isBetween(2000.0, 4000.0);
            assertThat(trials.get(1).get("choice")).isEqualTo(trials.get(1).get("b"));
        }
    }
}
