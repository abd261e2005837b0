package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.roamkit.lab.Lab.column;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** After each mishap, the export must hold exactly the trials that the participant saw, with the keys that they pressed. */
class MishapsTest extends BrowserTest {
    private static String pairs(int trials) {
        return QUICK + "stimuli = 'experiment1'\nsets = ['fish']\ntask = 'pairs'\nrepeats = 1\nsample = " + trials;
    }

    private static String rating(List<Integer> shown) {
        return Integer.toString(1 + (shown.getFirst() + shown.getLast()) % 9);
    }

    private void assertNothingLostOrDoubled(Served served, int trials) throws IOException {
        assertThat(stored(served.export("pairs.csv"), "a", "b", "rating"))
                .hasSize(trials)
                .isEqualTo(expected(BrowserTest::face, Seen::key));
    }

    @Test
    void reload() throws IOException {
        try (var served = new Served(folder, pairs(8))) {
            Page page = consent(served.link);
            play(page, 4, MishapsTest::rating);
            photograph(page, "trial");
            page.reload();
            playToTheEnd(page, MishapsTest::rating);
            assertNothingLostOrDoubled(served, 8);
            page.reload();
            page.waitForSelector("#finished");
        }
    }

    @Test
    void tenSecondsOfflineThenAReloadWithTrialsUnsent() throws IOException {
        try (var served = new Served(folder, pairs(26))) {
            Page page = consent(served.link + "?id=s1");
            play(page, 2, MishapsTest::rating);
            profile.setOffline(true);
            // Twenty trials take twelve seconds.
            play(page, 22, MishapsTest::rating);
            page.close();
            assertThat(served.export("pairs.csv")).hasSizeLessThan(3);
            profile.setOffline(false);
            playToTheEnd(open(served.link + "?id=s1"), MishapsTest::rating);
            assertNothingLostOrDoubled(served, 26);
        }
    }

    @Test
    void lostAcknowledgements() throws IOException {
        try (var served = new Served(folder, pairs(6))) {
            var sent = new AtomicInteger();
            profile.route("**/trials", route -> {
                if (sent.incrementAndGet() % 2 == 1) {
                    route.fetch();
                    route.abort();
                } else {
                    route.resume();
                }
            });
            playToTheEnd(consent(served.link), MishapsTest::rating);
            assertThat(sent).hasValueGreaterThan(2);
            assertNothingLostOrDoubled(served, 6);
        }
    }

    @Test
    void secondTab() throws IOException {
        try (var served = new Served(folder, pairs(8) + "\nblock_trials = 4")) {
            Page first = consent(served.link + "?id=s1");
            play(first, 4, MishapsTest::rating);
            Page second = open(served.link + "?id=s1");
            photograph(first, "other_tab");
            first.keyboard().press("Space");
            first.keyboard().press("1");
            playToTheEnd(second, MishapsTest::rating);
            assertNothingLostOrDoubled(served, 8);
        }
    }

    @Test
    void serverKilledInMidBlock() throws IOException {
        try (var served =
                new Served(folder, QUICK + "stimuli = 'experiment1'\nblock_trials = 10\nrepeats = 1\nsample = 5")) {
            Page page = consent(served.link);
            play(page, 5, shown -> shown.getFirst() < 5 ? "f" : "j");
            served.kill();
            play(page, 10, shown -> shown.getFirst() < 5 ? "f" : "j");
            page.waitForSelector("#waiting");
            page.waitForTimeout(1200);
            photograph(page, "waiting");
            assertThat(served.export("responses.csv")).hasSizeBetween(3, 5);
            served.restart();
            playToTheEnd(page, _ -> "f");
            assertThat(stored(served.export("responses.csv"), "stimulus", "response"))
                    .hasSize(15)
                    .isEqualTo(expected(BrowserTest::face, trial -> trial.key().equals("f") ? "A" : "B"));
        }
    }

    @Test
    void aSharedComputerAndAMoveToAnother() throws IOException {
        try (var served = new Served(folder, pairs(4) + "\nblock_trials = 2")) {
            Page first = consent(served.link);
            play(first, 2, MishapsTest::rating);
            first.waitForResponse("**/trials", () -> {});
            String ownLink = first.url();

            Page next = open(served.link);
            photograph(next, "unfinished");
            next.getByText("someone else").click();
            next.getByText("I do not agree").click();
            photograph(next, "declined");
            assertThat(served.export("participants.csv")).hasSize(1);

            first.close();
            next.evaluate("localStorage.clear()");
            Page elsewhere = consent(ownLink);
            photograph(elsewhere, "error");
            assertThat(elsewhere.textContent("#error")).contains("already begun");

            Page desk = open(served.experimentersLink);
            List<String> offered = new ArrayList<>();
            desk.onDialog(dialog -> {
                offered.add(dialog.defaultValue());
                dialog.accept();
            });
            desk.getByText("New link").click();
            desk.waitForCondition(() -> offered.size() == 2);
            elsewhere.navigate(offered.getLast());
            elsewhere.waitForSelector("#instructions");
            playToTheEnd(elsewhere, MishapsTest::rating);
            assertNothingLostOrDoubled(served, 4);
            assertThat(column(served.export("participants.csv"), "finished")).containsExactly("1");
        }
    }
}
