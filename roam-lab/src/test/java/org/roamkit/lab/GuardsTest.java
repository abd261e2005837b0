package org.roamkit.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.roamkit.lab.Lab.ok;
import static org.roamkit.lab.Lab.report;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.InputException;

class GuardsTest {
    private static final String SETTINGS = "stimuli = 'experiment1'\nsets = ['fish']";

    @TempDir
    static Path folder;

    private static Lab lab;

    @BeforeAll
    static void start() {
        lab = new Lab(folder, SETTINGS);
    }

    @AfterAll
    static void stop() {
        lab.close();
        assertThat(lab.warnings).isEmpty();
    }

    private static int answered(String token) {
        return lab.standing(token).get("answered").asInt();
    }

    @Test
    void malformedRequestsChangeNothing() {
        String token = lab.enrol("careless");
        String good = JsonText.of(Map.of("trials", List.of(report(1, 0))));
        for (String body : List.of(
                "",
                "null",
                "[]",
                "{}",
                "{\"trials\":null}",
                "{\"trials\":[null]}",
                "[".repeat(5000),
                good + "x",
                good.substring(0, 30),
                good.replace("650.5", "-1"),
                good.replace("650.5", "1e999"),
                good.replace("650.5", "null"),
                good.replace("\"number\":1", "\"number\":1.5"),
                good.replace("\"number\":1", "\"number\":\"1\""),
                good.replace("\"response\":0", "\"response\":null"),
                good.replace("\"response\":0,", ""),
                good.replace("\"key\"", "\"=1+1\""),
                good.replace("280", "-1"),
                good.replace("shown", "subject"))) {
            assertThat(lab.send("POST", "trials", token, body).statusCode())
                    .as(body)
                    .isEqualTo(400);
        }
        assertThat(lab.send("POST", "trials", token, good + " ".repeat(70_000)).statusCode())
                .isEqualTo(413);
        assertThat(lab.post(token, report(1, 0), report(2, 2)).statusCode()).isEqualTo(400);
        assertThat(lab.post(token, report(1, 0), report(3, 0)).statusCode()).isEqualTo(409);
        assertThat(answered(token)).isZero();
        ok(lab.send("POST", "trials", token, good));
        assertThat(answered(token)).isOne();
        for (String id : List.of("", " ", "two\nlines", "x".repeat(101))) {
            assertThat(lab.enrol(Secrets.token(), id, "").statusCode()).isEqualTo(400);
        }
        for (String address :
                List.of("/", "/s/wrong/", "pictures/0/20", "pictures/1/0", "pictures/0/-1", "/web/lab.db")) {
            assertThat(lab.send("GET", address, token, "").statusCode())
                    .as(address)
                    .isEqualTo(404);
        }
    }

    @Test
    void knowingAnIdGivesNoAccess() {
        String token = lab.enrol("owner");
        String stranger = Secrets.token();
        assertThat(lab.enrol(stranger, " owner ", "").statusCode()).isEqualTo(409);
        assertThat(lab.post(stranger, report(1, 0)).statusCode()).isEqualTo(401);
        assertThat(lab.enrol("1234", "weak", "").statusCode()).isEqualTo(401);
        assertThat(ok(lab.enrol(token, "owner", "")).get("answered").asInt()).isZero();
        for (String action :
                List.of("GET progress", "GET export", "DELETE people/1", "POST token/1", "DELETE token/1")) {
            String[] words = action.split(" ", 2);
            assertThat(lab.send(words[0], "/experimenter/" + words[1], token, "{\"subject\":\"owner\"}")
                            .statusCode())
                    .isEqualTo(401);
        }
        assertThat(ok(lab.send("GET", "/experimenter/progress", lab.secret(), ""))
                        .toString())
                .contains("owner");
    }

    @Test
    void aFloodIsRefusedAndHoldsUpNobodyElse() {
        String token = lab.enrol("flooder");
        // Many at a time, so that even a slow machine outruns the limit.
        assertThat(Stream.generate(() -> Lab.atOnce(50, () -> lab.post(token)))
                        .limit(60)
                        .anyMatch(statuses -> statuses.contains(429)))
                .isTrue();
        ok(lab.post(lab.enrol("bystander"), report(1, 0)));
    }

    @Test
    void otherSitesAreRefused() throws IOException {
        String token = lab.enrol("visitor");
        URI link = URI.create(lab.server.participantsLink());
        assertThat(lab.send("GET", "session", token, "", "Origin", "https://example.org")
                        .statusCode())
                .isEqualTo(403);
        ok(lab.send("GET", "session", token, "", "Origin", "http://" + link.getAuthority()));
        // Java's HTTP client will not send a Host of our choosing.
        try (var socket = new Socket(InetAddress.ofLiteral(link.getHost()), link.getPort())) {
            socket.getOutputStream()
                    .write(("GET " + link.getPath() + " HTTP/1.1\r\nHost: example.org\r\nConnection: close\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void aProxysAddressIsAcceptedAndNoOther() {
        var proxied = new Address(Address.LOOPBACK, 8000, "https://lab.example.org/faces");
        assertThat(proxied.base(8000)).isEqualTo("https://lab.example.org/faces/");
        proxied.check("lab.example.org", "https://lab.example.org");
        proxied.check("127.0.0.1:8000", "https://lab.example.org:443");
        for (String origin : List.of("null", "https://lab.example.org:8443", "https://lab.example.org.example.com")) {
            assertThatThrownBy(() -> proxied.check("lab.example.org", origin)).isInstanceOf(Refusal.class);
        }
        assertThatThrownBy(() -> proxied.check("127.0.0.1.example.com", null)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> new Address(Address.LOOPBACK, 8000, "lab.example.org"))
                .isInstanceOf(InputException.class);
    }

    @Test
    void aLinkWithoutItsLastSlashStillWorks() {
        String link = lab.server.participantsLink();
        String typed = link.substring(0, link.length() - 1) + "?id=a%26b";
        assertThat(lab.send("GET", typed, "", "")
                        .headers()
                        .firstValue("Location")
                        .map(URI.create(typed)::resolve))
                .contains(URI.create(link + "?id=a%26b"));
    }

    @Test
    void aBusyPortIsNamedAndLeavesNoDatabase() {
        var busy = new Address(
                Address.LOOPBACK, URI.create(lab.server.participantsLink()).getPort(), "");
        Path file = folder.resolve("second.db");
        assertThatThrownBy(() -> Server.start(Lab.experiment(folder, SETTINGS), file, busy, _ -> {}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("port " + busy.port() + " is in use");
        assertThat(file).doesNotExist();
    }
}
