package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.roamkit.lab.Lab.column;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.roamkit.lab.Lab;

class ExperimenterTest extends BrowserTest {
    private static final String PROLIFIC_ID = "5f3a9c2e7b1d4e6f8a0b2c4d";

    private static Locator row(Page page, String id) {
        return page.locator("tbody tr", new Page.LocatorOptions().setHasText(id));
    }

    private static void answer(Page page, String label) {
        page.locator("dialog[open] button", new Page.LocatorOptions().setHasText(label))
                .click();
    }

    /** On the page, however far that is scrolled. */
    private static Object placeOf(Locator target) {
        return target.evaluate(
                "node => { const { x, y } = node.getBoundingClientRect(); return [x + scrollX, y + scrollY].map(Math.round); }");
    }

    @Test
    void anEmptyPageOffersATryOutThatIsNotStored() {
        try (var lab = new Lab(folder, FISH + "completion_code = 'OTTER-41'")) {
            BrowserContext computer = computer();
            Page page = open(computer, lab.server.experimentersLink());
            assertThat(page.innerText("#empty:visible"))
                    .contains("Try the task yourself", lab.server.participantsLink() + "?id=s01");
            photograph(page, "empty");
            Person trying =
                    person(computer.waitForPage(() -> page.click("#try"))).finish(BrowserTest::rightly);
            assertThat(trying.read("finished")).doesNotContain("OTTER");
            assertThat(trying.page
                            .evaluate("getComputedStyle(document.documentElement, '::before').content")
                            .toString())
                    .contains("nothing is stored");
            assertThat(lab.exported("participants.csv")).isEmpty();
        }
        // Nor has it fixed the settings.
        new Lab(folder, FISH + "size_px = 100").close();
    }

    @Test
    void aRefreshMovesNothingAndCurvesHaveNames() throws IOException, SQLException {
        String settings = "stimuli = 'experiment1'\nblock_trials = 30\n";
        try (var lab = new Lab(folder, settings + "task = 'pairs'")) {
            lab.enrol("m");
        }
        try (var lab = new Lab(folder, settings)) {
            String token = lab.enrol("m");
            lab.answerUpcoming(token, false);
            lab.answerUpcoming(lab.enrol(PROLIFIC_ID), true);
            Page page = open(computer(), lab.server.experimentersLink());
            page.setViewportSize(800, 900);
            Locator delete = row(page, PROLIFIC_ID).getByText("Delete");
            delete.focus();
            Object place = placeOf(delete);
            assertThat(page.textContent("#totals")).isEqualTo("2 people began categorization, and 0 finished.");
            assertThat(row(page, PROLIFIC_ID).locator("td").first().evaluate("""
                    cell => { getSelection().selectAllChildren(cell); return getSelection().getRangeAt(0).getClientRects().length; }"""))
                    .isEqualTo(1);

            lab.answerUpcoming(token, true);
            lab.answerUpcoming(token, true);
            lab.enrol("0 sorts first");
            page.getByText("3 people began categorization, and 1 finished.").waitFor();
            assertThat(placeOf(delete)).isEqualTo(place);
            assertThat(page.evaluate("[`${getSelection()}`, document.activeElement.textContent]"))
                    .isEqualTo(List.of(PROLIFIC_ID, "Delete"));

            row(page, PROLIFIC_ID).hover();
            assertThat(page.locator(".curve text:visible").allTextContents()).containsExactly(PROLIFIC_ID);
            for (int width : List.of(360, 1280, 800)) {
                page.setViewportSize(width, 900);
                person(page)
                        .await("document.querySelector('#curves').getBBox().width > " + Math.min(width, 1100) * 0.7);
                person(page).assertNothingIsCutOff();
                photograph(page, "width-" + width);
            }
            assertThat(download(page, "#download")).contains("stimuli.csv", "responses.csv", "participants.csv");

            place = placeOf(delete);
            page.getByText("Delete").first().click();
            assertThat(page.textContent("dialog")).contains("Delete m and");
            // A program that is reading keeps the file from being written afresh, but not the person from being
            // deleted.
            try (var reader = DriverManager.getConnection("jdbc:sqlite:" + lab.file);
                    var query = reader.createStatement();
                    var trials = query.executeQuery("SELECT * FROM trial")) {
                assertThat(trials.next()).isTrue();
                answer(page, "Delete");
                page.getByText("m is deleted. Another program is reading").waitFor();
                photograph(page, "deleted");
                answer(page, "Close");
            }
            page.getByText("2 people began").waitFor();
            assertThat(page.locator("tr.deleted").count()).isEqualTo(2);
            assertThat(placeOf(delete)).isEqualTo(place);
            assertThat(column(lab.exported("participants.csv"), "subject"))
                    .containsExactly("0 sorts first", PROLIFIC_ID);
        }
    }

    private static String newLink(Page page, String choice) {
        page.getByText("New link").click();
        String link = page.inputValue("dialog[open] textarea");
        answer(page, choice);
        return link;
    }

    @Test
    void aNewLinkKeepsTheSetCanBeCancelledAndServesThoseWhoFinished() {
        try (var lab = new Lab(folder, FISH + "completion_code = 'OTTER-41'")) {
            String ownLink = lab.server.participantsLink() + "?id=s1&set=fish";
            Person first = visit(computer(), ownLink).playThrough(1, _ -> 0);
            Page page = open(computer(), lab.server.experimentersLink());
            String[] cancelled = new String[1];
            page.waitForResponse(
                    reply -> reply.request().method().equals("DELETE"),
                    () -> cancelled[0] = newLink(page, "Cancel this link"));
            Person second = visit(computer(), cancelled[0]);
            assertThat(second.reach("error")).contains("already begun");

            String link = newLink(page, "Done");
            assertThat(link).startsWith(ownLink + "#");
            first.page.bringToFront();
            first.playThrough(2, _ -> 0).playUntil("trial", _ -> 0).awaitAllSent();
            second.page.bringToFront();
            second.page.navigate(link);
            second.read("try_keys");
            second.page.navigate(ownLink.replace("&set=fish", ""));
            second.finish(_ -> 1);
            assertThat(column(lab.exported("responses.csv"), "response")).containsExactly("A", "A", "B", "B");

            page.bringToFront();
            page.getByText("and 1 finished").waitFor();
            assertThat(visit(computer(), newLink(page, "Done")).read("finished"))
                    .contains("OTTER-41");
        }
    }

    @Test
    void aHungOrStoppedServerDoesNotLookLive() throws IOException {
        try (var served = new Served(folder, FISH)) {
            Page page = open(computer(), served.experimentersLink);
            page.getByText("● Live").waitFor();
            served.signal("STOP");
            page.waitForSelector("body.stale");
            assertThat(page.textContent("#trouble")).contains("hangs", "how things stood at");
            photograph(page, "stale");
            served.signal("CONT");
            page.getByText("● Live").waitFor();
            served.kill();
            page.waitForSelector("body.stale");
            assertThat(page.title()).startsWith("Not live");
        }
    }
}
