package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.lab.Lab;

/** After each mishap, the export must hold exactly the trials that the participant saw, with the answers that they gave. */
class MishapsTest extends BrowserTest {
    private static final String TRIADS =
            SELF_PACED + "stimuli = 'experiment1'\nsets = ['fish']\ntask = 'triads'\nsample = 6\n";

    private static int side(double[] shown) {
        return (int) (shown[0] + shown[2]) % 2;
    }

    private static void assertNothingLostOrDoubled(Lab lab, Person... tabs) {
        assertThat(cells(lab.exported("triads.csv"), "trial", "a", "anchor", "b", "choice"))
                .hasSize(6)
                .isEqualTo(Stream.of(tabs)
                        .flatMap(tab -> tab.seen.stream())
                        .map(trial -> trial.number() + " " + face(trial.shown()[0]) + " " + face(trial.shown()[1]) + " "
                                + face(trial.shown()[2]) + " " + face(trial.shown()[2 * trial.answer()]))
                        .toList());
    }

    @Test
    void reloadInMidTrial() {
        try (var lab = new Lab(folder, TRIADS)) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.reach("instructions");
            // With time held, the trial is still running when the page goes.
            person.beginWithTimeHeld();
            person.playThrough(1, MishapsTest::side).page.reload();
            person.finish(MishapsTest::side);
            assertNothingLostOrDoubled(lab, person);
            assertThat(lab.exported("triads.csv").getFirst()).containsEntry("display_ms", "");
            person.page.reload();
            person.read("finished");
        }
    }

    @Test
    void offlineThenClosedWithTrialsUnsent() {
        try (var lab = new Lab(folder, TRIADS)) {
            BrowserContext computer = computer();
            Person first =
                    visit(computer, lab.server.participantsLink() + "?id=s1").playThrough(1, MishapsTest::side);
            first.playUntil("trial", _ -> 0).awaitAllSent();
            assertThat(first.isWarnedOfLeaving()).isFalse();
            computer.setOffline(true);
            first.playThrough(4, MishapsTest::side);
            assertThat(first.isWarnedOfLeaving()).isTrue();
            first.page.close();
            assertThat(lab.exported("triads.csv")).hasSize(1);
            computer.setOffline(false);
            Person again =
                    visit(computer, lab.server.participantsLink() + "?id=s1").finish(MishapsTest::side);
            assertThat(again.isWarnedOfLeaving()).isFalse();
            assertNothingLostOrDoubled(lab, first, again);
        }
    }

    @Test
    void lostAcknowledgementsAndAFullStorage() {
        try (var lab = new Lab(folder, TRIADS)) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.reach("instructions");
            person.page.evaluate("""
                    () => {
                      Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
                      const send = fetch;
                      window.sent = 0;
                      window.fetch = (...request) => send(...request).then((reply) => (++sent % 2 ? Promise.reject(new TypeError()) : reply));
                    }""");
            person.finish(MishapsTest::side);
            assertThat((Integer) person.page.evaluate("sent")).isGreaterThan(2);
            assertNothingLostOrDoubled(lab, person);
        }
    }

    @Test
    void secondTab() {
        try (var lab = new Lab(folder, TRIADS + "block_trials = 3")) {
            BrowserContext computer = computer();
            Person first =
                    visit(computer, lab.server.participantsLink() + "?id=s1").playUntil("rest", MishapsTest::side);
            Person second = visit(computer, lab.server.participantsLink() + "?id=s1");
            first.read("other_tab");
            first.type(" ", "Space");
            first.type("f", "KeyF");
            assertNothingLostOrDoubled(lab, first, second.finish(MishapsTest::side));
        }
    }

    @Test
    void serverKilledInMidBlock() throws IOException {
        try (var served =
                new Served(folder, SELF_PACED + "stimuli = 'information-integration'\nblock_trials = 6\nblocks = 2")) {
            Person person = visit(computer(), served.link).playThrough(3, ParadigmTest::byFrequency);
            person.playUntil("trial", _ -> 0).awaitAllSent();
            served.kill();
            person.playThrough(6, ParadigmTest::byFrequency).read("waiting");
            assertThat(served.export("responses.csv")).hasSize(3);
            served.restart();
            person.finish(ParadigmTest::byFrequency);
            ParadigmTest.assertStoredAsSeen(
                    person, served.export("responses.csv"), Lab.rows(folder.resolve("study/stimuli.csv")));
            assertThat(person.seen).hasSize(12);
        }
    }
}
