package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Chromium, and a simulated participant who sees only the page and answers only with keys. */
@Tag("browser")
abstract class BrowserTest {
    /** Long enough for a busy machine to press a key in time. */
    static final String QUICK = "stimulus_ms = 300\nblank_ms = 300\n";

    /** The next thing that wants a key: a trial not yet answered, or a screen that waits for the space bar. */
    private static final String NEXT = """
            () => {
              const main = document.querySelector("main");
              if (!main || main.seen || !main.matches("#trial[data-number], #finished, #error, :has(.prompt:not(:empty))")) return null;
              main.seen = true;
              return [main.id, main.dataset.number ?? main.textContent, ...[...main.querySelectorAll("canvas")].map((each) => each.dataset.stimulus)];
            }""";

    /** A trial as the participant met it. The key is empty if they let it pass. */
    record Seen(int number, List<Integer> stimuli, String key) {}

    private static Playwright playwright;
    private static Browser browser;

    @TempDir
    Path folder;

    final List<Seen> seen = new ArrayList<>();
    final List<String> screens = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private String testName;
    BrowserContext profile;

    @BeforeAll
    static void launch() {
        Path chromium = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(each -> Path.of(each, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the browser tests need chromium on the PATH"));
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync")));
    }

    @AfterAll
    static void quit() {
        playwright.close();
    }

    @BeforeEach
    void newProfile(TestInfo test) {
        testName = test.getTestMethod().orElseThrow().getName();
        profile = browser.newContext();
        profile.onWebError(error -> faults.add(error.error()));
        profile.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        profile.onRequest(request -> {
            if (!request.url().matches("(blob:)?http://127\\.0\\.0\\.1:.*")) {
                faults.add("outside request: " + request.url());
            }
        });
    }

    @AfterEach
    void noScriptFailedAndNothingLeftTheMachine() {
        profile.close();
        assertThat(faults).isEmpty();
    }

    Page open(String link) {
        Page page = profile.newPage();
        page.navigate(link);
        return page;
    }

    Page consent(String link) {
        Page page = open(link);
        photograph(page, "consent");
        page.getByText("I agree").click();
        return page;
    }

    /** Waits for a screen, and keeps a picture of it in target/screens. */
    void photograph(Page page, String id) {
        page.waitForSelector("#" + id);
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(Path.of("target", "screens", testName, id + ".png")));
    }

    void playToTheEnd(Page page, Function<List<Integer>, String> keyFor) {
        play(page, Integer.MAX_VALUE, keyFor);
    }

    /** Returns just after answering the last trial, while that trial still runs. */
    void play(Page page, int lastTrial, Function<List<Integer>, String> keyFor) {
        while (true) {
            List<String> next = ((List<?>) page.waitForFunction(NEXT).jsonValue())
                    .stream().map(Object::toString).toList();
            String id = next.getFirst();
            assertThat(id).as(next.get(1)).isNotEqualTo("error");
            if (id.equals("trial")) {
                List<Integer> stimuli =
                        next.stream().skip(2).map(Integer::valueOf).toList();
                seen.add(new Seen(Integer.parseInt(next.get(1)), stimuli, keyFor.apply(stimuli)));
                if (!seen.getLast().key().isEmpty()) {
                    page.keyboard().press(seen.getLast().key());
                }
                if (seen.getLast().number() >= lastTrial) {
                    return;
                }
            } else {
                screens.add(id);
                photograph(page, id);
                if (id.equals("finished")) {
                    return;
                }
                page.keyboard().press("Space");
            }
        }
    }

    /** What the participant met, in the words of the export: each trial's number, its stimuli from the left, and its response. */
    List<String> expected(Function<Integer, String> idOf, Function<Seen, String> responseOf) {
        return seen.stream()
                .map(trial -> trial.number() + " "
                        + String.join(" ", trial.stimuli().stream().map(idOf).toList()) + " "
                        + (trial.key().isEmpty() ? "" : responseOf.apply(trial)))
                .toList();
    }

    static List<String> stored(List<Map<String, String>> rows, String... columns) {
        return rows.stream()
                .map(row -> row.get("trial") + " "
                        + String.join(
                                " ", List.of(columns).stream().map(row::get).toList()))
                .toList();
    }

    /** The ids of the first experiment's stimuli. */
    static String face(int position) {
        return "f%02d".formatted(position + 1);
    }
}
