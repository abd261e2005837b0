package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.roamkit.lab.Lab.column;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.options.BoundingBox;
import java.awt.Color;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.roamkit.lab.Lab;

/** Keyboards, phones, sound and small windows. */
class InputsTest extends BrowserTest {
    @Test
    void aRussianKeyboard() {
        try (var lab = new Lab(folder, FISH)) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.answering(at -> person.type(
                    List.of("а", "о").get(at), List.of("KeyF", "KeyJ").get(at)));
            assertThat(person.reach("try_keys")).contains("Press F for A.");
            person.type("о", "KeyJ");
            assertThat(person.read("try_keys")).contains("Press F for A.");
            photograph(person.page, "try_keys");
            person.finish(BrowserTest::rightly);
            assertThat(cells(lab.exported("responses.csv"), "correct", "input"))
                    .hasSize(4)
                    .containsOnly("1 key");
        }
    }

    @Test
    void frenchDigits() {
        try (var lab =
                new Lab(folder, SELF_PACED + "stimuli = 'experiment1'\ntask = 'pairs'\nrepeats = 1\nsample = 4")) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.answering(at -> person.type("&é\"'(-è_ç".substring(at, at + 1), "Digit" + (at + 1)));
            person.finish(_ -> 2 * person.seen.size() + 1);
            assertThat(column(lab.exported("pairs.csv"), "rating")).containsExactly("2", "4", "6", "8");
        }
    }

    @Test
    void missesLateKeysAndShortcuts() {
        try (var lab = new Lab(
                folder, "stimuli = 'experiment1'\nsets = ['fish']\nblock_trials = 5\nblocks = 1\nrepeats = 0")) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.reach("instructions");
            person.beginWithTimeHeld();
            // A driver's Ctrl+F would open the browser's own search, and take the keys with it.
            person.page.evaluate(
                    "dispatchEvent(new KeyboardEvent('keydown', { key: 'f', code: 'KeyF', ctrlKey: true }))");
            person.page.evaluate(
                    "dispatchEvent(new KeyboardEvent('keydown', { key: 'f', code: 'KeyF', repeat: true }))");
            for (int miss = 1; miss <= 3; miss++) {
                person.pass(4100);
                assertThat(person.sight()).isEqualTo("Too slow");
                person.page.keyboard().press("f");
                person.pass(900);
                if (miss < 3) {
                    person.nextTrial();
                }
            }
            assertThat(person.read("missed")).contains("last 3 trials", "Press F for A.");
            photograph(person.page, "missed");
            person.tryEachAnswer();
            person.nextTrial();
            person.pass(600);
            person.page.keyboard().press("j");
            person.pass(3400);
            person.await("document.querySelector('#trial:not([data-number])') !== null");
            person.awaitAllSent();
            assertThat(cells(lab.exported("responses.csv"), "missed", "response", "rt_ms", "feedback", "feedback_by"))
                    .containsExactly("1   0 none", "1   0 none", "1   0 none", "0 B 600 1 both");
        }
    }

    @Test
    void aPhoneAndAMouse() {
        try (var lab = new Lab(folder, FISH)) {
            Person onPhone =
                    visit(phone(), lab.server.participantsLink() + "?id=phone").byTouch();
            onPhone.read("consent");
            photograph(onPhone.page, "consent");
            onPhone.tap(onPhone.page.getByText("I agree"));
            assertThat(onPhone.read("try_keys")).contains("Tap A.");
            photograph(onPhone.page, "try_keys");
            onPhone.reach("instructions");
            assertThat(onPhone.page.innerText("#instructions")).doesNotContain("space bar");
            onPhone.assertNothingIsCutOff();
            photograph(onPhone.page, "instructions");
            onPhone.playThrough(1, BrowserTest::rightly).playUntil("trial", _ -> 0);
            photograph(onPhone.page, "trial");
            onPhone.finish(BrowserTest::rightly);

            visit(computer(), lab.server.participantsLink() + "?id=mouse")
                    .byMouse()
                    .finish(BrowserTest::rightly);
            assertThat(cells(lab.exported("responses.csv"), "subject", "input", "correct"))
                    .hasSize(8)
                    .containsOnly("phone touch 1", "mouse mouse 1");
        }
    }

    @Test
    void aStudyThatNeedsAKeyboardAndSoundSaysSoFirstAndEnrolsNobody() {
        try (var lab =
                new Lab(folder, FISH + "needs_keyboard = true\nfeedback = 'tone'\ntext.consent = 'Our own words.'")) {
            String link = lab.server.participantsLink() + "?id=s1";
            Person onPhone = visit(phone(), link);
            assertThat(onPhone.read("needs_keyboard")).contains("needs a keyboard");
            assertThat(onPhone.page.locator("button").count()).isZero();
            photograph(onPhone.page, "needs_keyboard");

            Person person = visit(computer(), link);
            assertThat(person.reach("needs_sound")).contains("needs sound");
            int beeps = person.hearBeeps();
            photograph(person.page, "needs_sound");
            person.choose(Integer.toString(beeps - 1));
            person.page.getByText("That was not the number").waitFor();
            person.choose("I cannot hear them");
            person.read("no_sound");
            assertThat(lab.exported("participants.csv")).isEmpty();

            person.page.reload();
            person.playUntil("trial", _ -> 0);
            person.page.locator(".legend > div").first().click();
            person.finish(_ -> 1);
            assertThat(cells(lab.exported("responses.csv"), "response", "input", "feedback_by"))
                    .hasSize(4)
                    .containsOnly("B key tone");
            assertThat((List<?>) person.page.evaluate("tones")).hasSize(4);
            assertThat((List<?>) person.page.evaluate("words")).isEmpty();
        }
    }

    private static List<BoundingBox> boxes(Person person, String selector) {
        return person.page.locator(selector).all().stream()
                .map(each -> each.boundingBox())
                .toList();
    }

    @Test
    void inASmallWindowPicturesShrinkAlikeAndNothingCoversThem() throws IOException {
        for (int width : List.of(40, 120, 360)) {
            Lab.bar(folder.resolve("bars/" + width + ".png"), width, 100, Color.BLACK);
        }
        String longLabel = "the one that is on this side of the middle picture, and not on the other side of it";
        try (var lab = new Lab(
                folder,
                SELF_PACED + "stimuli = 'bars'\ntask = 'triads'\ntext.left = '" + longLabel + "'\ntext.right = '"
                        + longLabel + "'")) {
            BrowserContext computer = computer();
            Person person = visit(computer, lab.server.participantsLink()).playUntil("trial", _ -> 0);
            // The bars are black on nothing.
            assertThat(person.page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
                    .isEqualTo("rgb(255, 255, 255)");
            for (int[] window : new int[][] {{1280, 720}, {360, 640}, {640, 300}}) {
                person.page.setViewportSize(window[0], window[1]);
                photograph(person.page, "trial-" + window[0]);
                List<BoundingBox> pictures = boxes(person, "canvas");
                double side = pictures.getFirst().width;
                double legendTop = boxes(person, ".legend").getFirst().y;
                assertThat(side).isBetween(window[0] == 1280 ? 280.0 : 100.0, 280.0);
                assertThat(pictures).hasSize(3).allSatisfy(box -> {
                    assertThat(List.of(box.width, box.height))
                            .allSatisfy(each -> assertThat(each).isCloseTo(side, within(0.1)));
                    assertThat(box.x).isBetween(0.0, window[0] - side);
                    assertThat(box.y).isBetween(0.0, legendTop - side);
                });
            }
            person.finish(_ -> 0);
            assertThat(column(lab.exported("triads.csv"), "size_px").getFirst()).isEqualTo("280");
            assertThat(Integer.parseInt(
                            column(lab.exported("triads.csv"), "size_px").getLast()))
                    .isBetween(100, 200);
        }
    }
}
