package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.roamkit.lab.Lab.column;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.lab.Lab;

/** Links, ids and shared computers, and the recipes of the manual for running online. */
class ArrivalTest extends BrowserTest {
    private static String idOf(Person person) {
        return person.page.url().replaceFirst(".*id=", "");
    }

    private static void claim(Person person, String id) {
        person.read("who");
        person.page
                .locator("li", new Page.LocatorOptions().setHasText(id))
                .locator("button")
                .click();
    }

    @Test
    void thePlainLinkRemembersEveryoneWhoUsedTheComputer() {
        try (var lab = new Lab(folder, FISH)) {
            String link = lab.server.participantsLink();
            BrowserContext shared = computer();
            Person person = visit(shared, link).playThrough(2, _ -> 0);
            String first = idOf(person);
            person.playUntil("trial", _ -> 0).awaitAllSent();

            person.page.navigate(link);
            person.choose("I am someone else");
            assertThat(person.reach("instructions")).contains("Your participant id is " + idOf(person));
            String second = idOf(person.finish(_ -> 1));

            person.page.navigate(link);
            assertThat(person.read("who"))
                    .containsPattern(second + " began on .* has finished.*" + first + " began on .* has not finished");
            photograph(person.page, "who");
            claim(person, first);
            assertThat(person.reach("instructions")).contains("Welcome back, participant " + first);
            person.finish(_ -> 0);

            person.page.navigate(link);
            claim(person, second);
            assertThat(person.read("finished")).contains(second);
            assertThat(cells(lab.exported("responses.csv"), "subject", "response"))
                    .hasSize(8)
                    .containsOnly(first + " A", second + " B");

            assertThat(visit(computer(), link + "?id=" + second).reach("error")).contains("already finished");
            assertThat(lab.exported("participants.csv")).hasSize(2);
        }
    }

    @Test
    void aBadLinkOrBlockedStorageIsExplainedBeforeConsent() {
        try (var lab = new Lab(folder, FISH)) {
            String link = lab.server.participantsLink();
            Person person = visit(computer(), link + "?PROLIFIC_PID={{%PROLIFIC_PID%}}");
            assertThat(person.read("error")).contains("does not hold a usable participant id", "PROLIFIC_PID");
            photograph(person.page, "bad_id");
            person.page.navigate(link + "?id=%E2%80%8B%C2%A0");
            assertThat(person.read("error")).contains("does not hold a usable participant id");
            person.page.navigate(link + "?id=s1&set=cats");
            assertThat(person.read("error")).contains("names a set");
            person.page.navigate(link + "?id=s1");
            person.choose("I do not agree");
            person.read("declined");

            person.page.addInitScript(
                    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied', 'SecurityError'); } })");
            person.page.reload();
            assertThat(person.read("no_storage")).contains("Allow cookies and site data");
            assertThat(lab.exported("participants.csv")).isEmpty();

            lab.enrol("x");
            assertThat(visit(computer(), link + "?id=x%C2%A0%E2%80%8B").reach("error"))
                    .contains("x has already begun");
        }
    }

    /** The first block of code in this language in the manual's page on running online. */
    private static String recipe(String language) throws IOException {
        Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Served.ROOT.resolve("docs/online.md")));
        assertThat(block.find()).isTrue();
        return block.group(1);
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The manual's configuration, on loopback and with no TLS. */
    private Process nginx(int port, int roamsPort) throws IOException {
        String server = recipe("nginx")
                .replace("443 ssl", "127.0.0.1:" + port)
                .replaceAll("ssl_.*", "")
                .replace("127.0.0.1:8000", "127.0.0.1:" + roamsPort);
        String folders = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(each -> each + "_temp_path " + each + ";")
                .collect(Collectors.joining());
        Files.writeString(
                folder.resolve("nginx.conf"),
                "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; " + folders + server
                        + "}");
        return new ProcessBuilder(program("nginx").toString(), "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr")
                .redirectError(folder.resolve("nginx.log").toFile())
                .start();
    }

    @Test
    void behindNginxFromProlific() throws IOException {
        int port = freePort();
        int roamsPort = freePort();
        String id = "=<img src=x onerror=alert(1)>";
        Process nginx = nginx(port, roamsPort);
        try {
            Person experimenter = person(computer().newPage());
            experimenter.page.waitForCondition(() -> Files.exists(folder.resolve("nginx.pid")) || !nginx.isAlive());
            try (var lab = new Lab(
                    folder,
                    FISH + "completion_link = 'https://example.org/done?cc=C1'",
                    roamsPort,
                    "http://127.0.0.1:" + port + "/faces")) {
                assertThat(lab.server.participantsLink()).contains(port + "/faces/s/");
                Person person = visit(
                        computer(),
                        lab.server.participantsLink().replaceFirst("/$", "") + "?PROLIFIC_PID="
                                + URLEncoder.encode(id, StandardCharsets.UTF_8));
                assertThat(person.finish(BrowserTest::rightly).read("finished")).contains(id);
                assertThat(person.page.getAttribute("a", "href")).isEqualTo("https://example.org/done?cc=C1");
                assertThat(cells(lab.exported("responses.csv"), "subject", "correct"))
                        .hasSize(4)
                        .containsOnly(id + " 1");

                experimenter.page.navigate(lab.server.experimentersLink());
                assertThat(experimenter.page.textContent("tbody tr")).contains(id, "finished");
            }
            // nginx now answers in the stopped server's place.
            experimenter.page.waitForSelector("body.stale");
            assertThat(experimenter.page.textContent("#trouble"))
                    .contains("has stopped")
                    .doesNotContain("<html>");
        } finally {
            nginx.destroyForcibly().onExit().join();
        }
    }

    @Test
    void fromAFrameAsOnMechanicalTurk() throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try (var lab = new Lab(folder, FISH + "completion_code = 'OTTER-41'")) {
            String question =
                    recipe("html").replaceFirst("https://lab\\.example\\.org/[^\"]*", lab.server.participantsLink());
            site.createContext("/", exchange -> {
                boolean isFrame = exchange.getRequestURI().getPath().equals("/question");
                byte[] html = (isFrame
                                ? question
                                : "<iframe width=800 height=400 src='/question?"
                                        + exchange.getRequestURI().getQuery() + "'></iframe>")
                        .getBytes(StandardCharsets.UTF_8);
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, html.length);
                exchange.getResponseBody().write(html);
                exchange.close();
            });
            site.start();
            String task = "http://127.0.0.1:" + site.getAddress().getPort() + "/?assignmentId=";
            BrowserContext computer = computer();
            Page page = open(computer, task + "ASSIGNMENT_ID_NOT_AVAILABLE");
            assertThat(page.frameLocator("iframe").locator("#study").getAttribute("href"))
                    .isNull();

            page.navigate(task + "A1&workerId=W123");
            Person worker = person(computer.waitForPage(
                    () -> page.frameLocator("iframe").locator("#study").click()));
            worker.read("consent");
            assertThat(worker.page
                            .evaluate("fetch('experiment').then((reply) => reply.text())")
                            .toString())
                    .doesNotContain("OTTER");
            assertThat(worker.finish(BrowserTest::rightly).read("finished"))
                    .contains("Your completion code is OTTER-41");
            photograph(worker.page, "finished");
            assertThat(column(lab.exported("participants.csv"), "subject")).containsExactly("W123");
        } finally {
            site.stop(0);
        }
    }
}
