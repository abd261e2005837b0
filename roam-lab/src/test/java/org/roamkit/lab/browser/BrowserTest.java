package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each test in the system's Chromium and in its Firefox; {@code -Droam.browsers=firefox} chooses one. No test races
 * the clock: its trials wait for the response, or it passes the page's frames itself.
 */
@Tag("browser")
@ParameterizedClass
@MethodSource("org.roamkit.lab.browser.BrowserTest#engines")
abstract class BrowserTest {
    static final String SELF_PACED = "ends_with_response = true\nfixation_ms = 0\nfeedback_ms = 10\nblank_ms = 0\n";

    /** Four trials with feedback. */
    static final String FISH =
            SELF_PACED + "stimuli = 'experiment1'\nsets = ['fish']\nblock_trials = 4\nblocks = 1\nrepeats = 0\n";

    /** Only a test that fails waits so long. */
    private static final int PATIENCE_MS = 90_000;

    /** The hash of the style that Playwright adds to a page in Firefox to take its picture, which the page's policy refuses. */
    private static final String PLAYWRIGHTS_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

    private static final Path DOWNLOADS = Path.of("target", "downloads").toAbsolutePath();

    enum Engine {
        CHROMIUM,
        FIREFOX
    }

    /** They are shared by all the tests, and end with the process. */
    private static final Map<Engine, Browser> BROWSERS = new EnumMap<>(Engine.class);

    private static Playwright playwright;

    @Parameter
    Engine engine;

    @TempDir
    Path folder;

    private final List<BrowserContext> computers = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private Path screens;

    static Stream<Engine> engines() {
        return Stream.of(System.getProperty("roam.browsers", "chromium,firefox").split(",", -1))
                .map(name -> Engine.valueOf(name.toUpperCase(Locale.ROOT)));
    }

    static Path program(String... names) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .flatMap(directory -> Stream.of(names).map(name -> Path.of(directory, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the browser tests need " + names[0] + " on the PATH"));
    }

    private static Browser launch(Engine engine) {
        if (playwright == null) {
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        }
        var options = new BrowserType.LaunchOptions().setDownloadsPath(DOWNLOADS);
        return switch (engine) {
            case CHROMIUM ->
                playwright
                        .chromium()
                        .launch(options.setExecutablePath(program("chromium"))
                                .setArgs(List.of(
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--no-first-run",
                                        "--disable-background-networking",
                                        "--disable-component-update",
                                        "--disable-sync")));
            // This channel is Mozilla's own Firefox, driven by WebDriver BiDi.
            case FIREFOX ->
                playwright
                        .firefox()
                        .launch(options.setChannel("moz-firefox").setExecutablePath(program("firefox-esr", "firefox")));
        };
    }

    @BeforeEach
    void nameThePictures(TestInfo test) {
        screens = Path.of(
                "target",
                "screens",
                engine.name().toLowerCase(Locale.ROOT),
                test.getTestMethod().orElseThrow().getName());
    }

    @AfterEach
    void noScriptFailedAndNothingLeftTheMachine() {
        computers.forEach(BrowserContext::close);
        assertThat(faults)
                .filteredOn(fault -> !fault.contains(PLAYWRIGHTS_STYLE))
                .isEmpty();
    }

    /** A browser with a storage of its own. */
    BrowserContext computer() {
        return device(new Browser.NewContextOptions().setViewportSize(1280, 720));
    }

    BrowserContext phone() {
        return device(new Browser.NewContextOptions().setViewportSize(360, 640).setHasTouch(true));
    }

    private BrowserContext device(Browser.NewContextOptions options) {
        BrowserContext computer =
                BROWSERS.computeIfAbsent(engine, BrowserTest::launch).newContext(options);
        computers.add(computer);
        computer.setDefaultTimeout(PATIENCE_MS);
        computer.addInitScript(Person.SENSES);
        computer.onWebError(error -> faults.add(error.error()));
        computer.onConsoleMessage(message -> {
            if (message.text().matches("(?s).*Content.Security.Policy.*")) {
                faults.add(message.text());
            }
        });
        computer.onRequest(request -> {
            if (!request.url().matches("(?s)data:.*|(blob:)?http://127\\.0\\.0\\.1:.*")) {
                faults.add("outside request: " + request.url());
            }
        });
        return computer;
    }

    static Page open(BrowserContext computer, String link) {
        Page page = computer.newPage();
        page.navigate(link);
        return page;
    }

    Person visit(BrowserContext computer, String link) {
        return person(open(computer, link));
    }

    Person person(Page page) {
        return new Person(page, engine);
    }

    /** Keeps a picture of the page in target/screens. */
    void photograph(Page page, String name) {
        page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(screens.resolve(name + ".png")));
    }

    /** The names in the zip file that a button downloads. Firefox does not tell Playwright of it, so the folder is watched. */
    static List<String> download(Page page, String button) throws IOException {
        PathUtils.cleanDirectory(Files.createDirectories(DOWNLOADS));
        page.click(button);
        List<String> names = new ArrayList<>();
        page.waitForCondition(() -> {
            for (File file : DOWNLOADS.toFile().listFiles()) {
                try (var zip = new ZipFile(file)) {
                    return names.addAll(zip.stream().map(ZipEntry::getName).toList());
                } catch (IOException _) {
                    // It is not whole yet.
                }
            }
            return false;
        });
        return names;
    }

    /** Some columns of each row, with spaces between them. */
    static List<String> cells(List<Map<String, String>> rows, String... columns) {
        return rows.stream()
                .map(row -> String.join(" ", Stream.of(columns).map(row::get).toList()))
                .toList();
    }

    /** The ids of the first experiment's stimuli. */
    static String face(double position) {
        return "f%02d".formatted((int) position + 1);
    }

    /** Of those, the first five are category A, and the next five B. */
    static int rightly(double[] shown) {
        return shown[0] < 5 ? 0 : 1;
    }
}
