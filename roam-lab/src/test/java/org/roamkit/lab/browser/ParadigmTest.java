package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.rows;

import java.awt.Color;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.lab.Lab;

/** The paper's procedure and the field's usual one, from the first frame to the analysis. */
class ParadigmTest extends BrowserTest {
    /** A rule on a grating's frequency alone, halfway between the built-in categories. */
    static int byFrequency(double[] grating) {
        return grating[0] < 10 ? 0 : 1;
    }

    /** The diagonal between those of the information-integration design. */
    private static int byBoth(double[] grating) {
        return (grating[0] - 10) / 1.8 < (grating[1] - 45) / 13 ? 0 : 1;
    }

    static void assertStoredAsSeen(Person person, List<Map<String, String>> trials, List<Map<String, String>> stimuli) {
        assertThat(trials).hasSameSizeAs(person.seen);
        for (Person.Seen seen : person.seen) {
            Map<String, String> trial = trials.get(seen.number() - 1);
            assertThat(trial).containsEntry("response", seen.answer() == 0 ? "A" : "B");
            assertThat(stimuli)
                    .filteredOn(row -> row.get("stimulus").equals(trial.get("stimulus")))
                    .singleElement()
                    .satisfies(row -> {
                        assertThat(Double.parseDouble(row.get("frequency"))).isCloseTo(seen.shown()[0], within(1e-6));
                        assertThat(Double.parseDouble(row.get("orientation"))).isCloseTo(seen.shown()[1], within(1e-6));
                    });
        }
    }

    @Test
    void thePapersProcedure() {
        try (var lab =
                new Lab(folder, "stimuli = 'experiment1'\nsets = ['cartoon']\nfeedback = 'tone'\ntoo_slow_ms = 0")) {
            Person person = visit(computer(), lab.server.participantsLink());
            assertThat(person.reach("consent")).contains("between 16 and 76 min");
            photograph(person.page, "consent");
            assertThat(person.reach("instructions"))
                    .contains("85% right in a block of 100", "look for 2 s", "4 s to answer", "a tone says");
            photograph(person.page, "instructions");
            person.beginWithTimeHeld();
            person.pass(1980);
            assertThat(person.sight()).isEqualTo("picture");
            photograph(person.page, "trial");
            person.pass(20);
            assertThat(person.sight()).isEmpty();
            person.pass(500);
            person.page.keyboard().press("j");
            person.page.keyboard().press("f");
            person.pass(1480);
            assertThat(person.page.getAttribute("#trial", "data-number")).isEqualTo("1");
            person.pass(20);
            person.nextTrial();
            person.pass(4000);

            // The second was missed, and its key comes just too late.
            person.nextTrial();
            person.pass(200);
            person.page.keyboard().press("j");
            person.pass(600);
            person.page.keyboard().press("f");
            person.page.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))");
            person.pass(3200);
            person.read("paused");
            person.awaitAllSent();

            var trials = lab.exported("responses.csv");
            assertThat(cells(trials, "response", "rt_ms", "display_ms", "focus_lost"))
                    .containsExactly("B 2500 2000 0", "  2000 0", "A 800 2000 1");
            assertThat(person.page.evaluate("words")).isEqualTo(List.of());
            assertThat(person.page.evaluate("tones"))
                    .isEqualTo(Stream.of(trials.get(0), trials.get(2))
                            .map(row -> row.get("correct").equals("1") ? 880 : 220)
                            .toList());
        }
    }

    @Test
    void trainingToTheCriterionAndThenTheTest() {
        try (var lab = new Lab(
                folder,
                SELF_PACED
                        + "stimuli = 'experiment1'\nsets = ['cartoon']\nblock_trials = 4\nrepeats = 1\nsample = 5")) {
            Person person =
                    visit(computer(), lab.server.participantsLink()).playThrough(1, shown -> 1 - rightly(shown));
            assertThat(person.playUntil("rest", BrowserTest::rightly).read("rest"))
                    .contains("75% of your answers", "goal is 85%");
            photograph(person.page, "rest");
            person.playUntil("test_instructions", BrowserTest::rightly);
            assertThat(person.playUntil("rest", _ -> 0).read("rest"))
                    .contains("4 of 5")
                    .doesNotContain("%");
            person.finish(_ -> 0);
            assertThat(cells(lab.exported("responses.csv"), "stimulus", "response"))
                    .hasSize(13)
                    .isEqualTo(person.seen.stream()
                            .map(trial -> face(trial.shown()[0]) + (trial.answer() == 0 ? " A" : " B"))
                            .toList());
            assertThat(cells(lab.exported("participants.csv"), "training_blocks", "met_criterion"))
                    .containsExactly("2 1");
        }
    }

    @Test
    void aTrialOfTheUsualParadigm() {
        try (var lab = new Lab(folder, "stimuli = 'information-integration'\nresponse_ms = 5000")) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.reach("instructions");
            photograph(person.page, "instructions");
            person.beginWithTimeHeld();
            person.page.keyboard().press("f");
            person.pass(480);
            assertThat(person.sight()).isEqualTo("+");
            person.pass(20 + 3000);
            assertThat(person.sight()).isEqualTo("picture");
            photograph(person.page, "trial");
            // The grating's edge must not show against the page.
            assertThat(
                            person.page.evaluate(
                                    "[getComputedStyle(document.documentElement).backgroundColor, `${document.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data}`]"))
                    .isEqualTo(List.of("rgb(128, 128, 128)", "128,128,128,255"));
            person.page.keyboard().press("j");
            person.pass(20 + 720);
            String feedback = person.sight();
            photograph(person.page, "feedback");
            person.pass(40);
            assertThat(person.sight()).isEmpty();
            person.pass(500);
            person.await("document.querySelector('#trial:not([data-number])') !== null");
            person.awaitAllSent();
            var trial = lab.exported("responses.csv").getFirst();
            assertThat(trial)
                    .containsEntry("response", "B")
                    .containsEntry("rt_ms", "3000")
                    .containsEntry("display_ms", "3020");
            assertThat(feedback).isEqualTo(trial.get("category").equals("B") ? "Correct" : "Wrong");
            assertThat(person.page.evaluate("tones")).isEqualTo(List.of(feedback.equals("Correct") ? 880 : 220));
        }
    }

    @Test
    void phasesConditionsAndProbabilisticFeedback() {
        try (var lab = new Lab(folder, SELF_PACED + """
                stimuli = "shepard"
                sets = ["type1"]
                block_trials = 8
                feedback = "screen"
                [[phases]]
                blocks = 1
                [[phases]]
                name = "probe"
                feedback = "none"
                blocks = 1
                block_trials = 2
                instructions = "Now {total} with no feedback."
                [conditions.sure]
                [conditions.unsure]
                feedback_validity = 0.5
                """)) {
            for (String id : List.of("s1", "s2")) {
                Person person = visit(computer(), lab.server.participantsLink() + "?id=" + id);
                person.playUntil("test_instructions", shown -> shown[0] < 4 ? 0 : 1);
                assertThat(person.read("test_instructions")).contains("Now 2 with no feedback.");
                person.finish(shown -> shown[0] < 4 ? 0 : 1);
                var own = lab.exported("responses.csv").stream()
                        .filter(row -> row.get("subject").equals(id))
                        .toList();
                assertThat(cells(own, "phase", "feedback", "feedback_by").subList(7, 10))
                        .containsExactly("training 1 screen", "probe 0 none", "probe 0 none");
                assertThat(column(own, "response")).isEqualTo(column(own, "true_category"));
                List<String> told = own.subList(0, 8).stream()
                        .map(row -> row.get("response").equals(row.get("category")) ? "Correct" : "Wrong")
                        .toList();
                assertThat(person.page.evaluate("[words, tones]")).isEqualTo(List.of(told, List.of()));
                assertThat(told.contains("Wrong"))
                        .isEqualTo(own.getFirst().get("condition").equals("unsure"));
            }
            assertThat(column(lab.exported("participants.csv"), "condition")).containsExactly("sure", "unsure");
        }
    }

    @Test
    void anInformationIntegrationStudyFromItsFileToItsStrategies() throws IOException {
        try (var served =
                new Served(folder, SELF_PACED + "stimuli = 'information-integration'\nblocks = 2\nblock_trials = 40")) {
            Person learner = visit(computer(), served.link + "?id=learner");
            learner.playThrough(40, ParadigmTest::byFrequency).finish(ParadigmTest::byBoth);
            visit(computer(), served.link + "?id=stubborn").finish(ParadigmTest::byFrequency);
            assertStoredAsSeen(
                    learner, served.export("responses.csv").subList(0, 80), rows(folder.resolve("study/stimuli.csv")));
            assertThat(learner.seen.stream().map(trial -> Arrays.toString(trial.shown())))
                    .doesNotHaveDuplicates();

            served.roam("learn", "study", "--models", "alcove", "--out", "learning");
            assertThat(cells(rows(folder.resolve("learning/fits.csv")), "subject", "trials"))
                    .containsExactly("learner 80", "stubborn 80");
            served.roam("fit", "study", "--by", "block", "--models", "unidimensional,pbi,guess", "--out", "strategies");
            assertThat(cells(rows(folder.resolve("strategies/subjects.csv")), "subject", "block", "best"))
                    .containsExactly(
                            "learner 1 unidimensional",
                            "learner 2 pbi",
                            "stubborn 1 unidimensional",
                            "stubborn 2 unidimensional");
        }
    }

    @Test
    void photographsInAFolderForEachCategoryGoOnToHmaxAndFit() throws IOException {
        List<String> categories = List.of("low", "middle", "tall");
        for (int i = 0; i < 6; i++) {
            Lab.bar(
                    folder.resolve("photos/" + categories.get(i / 2) + "/" + i % 2 + ".png"),
                    120,
                    20 * i + 15,
                    Color.LIGHT_GRAY);
        }
        try (var served =
                new Served(folder, SELF_PACED + "stimuli = 'photos'\nblocks = 1\nblock_trials = 6\nrepeats = 1")) {
            Person person =
                    visit(computer(), served.link).playThrough(6, _ -> 0).finish(shown -> (int) shown[0] / 2);
            assertThat((List<?>) person.page.evaluate("words"))
                    .map(Object::toString)
                    .containsOnly("Correct", "Wrong: it was middle", "Wrong: it was tall");
            assertThat(column(served.export("stimuli.csv"), "category"))
                    .containsExactly("low", "low", "middle", "middle", "tall", "tall");
            served.roam("hmax", "study", "--out", "seen");
            served.roam("fit", "study", "--space", "seen/space.csv", "--models", "gcm", "--out", "fits");
            assertThat(column(rows(folder.resolve("fits/fits.csv")), "trials")).containsExactly("6");
        }
    }

    @Test
    void pairsAndTriadsGoOnToScale() throws IOException {
        for (int bar = 0; bar < 4; bar++) {
            Lab.bar(folder.resolve("bars/bar" + bar + ".png"), 80, 20 + 30 * bar, Color.LIGHT_GRAY);
        }
        String settings = SELF_PACED
                + "stimuli = 'bars'\nrepeats = 1\ntriad_share = 1\ntriads.keys = ['ArrowLeft', 'ArrowRight']\n";
        try (var lab = new Lab(folder, settings + "task = 'triads'")) {
            Person person = visit(computer(), lab.server.participantsLink());
            person.finish(shown -> Math.abs(shown[0] - shown[1]) < Math.abs(shown[2] - shown[1]) ? 0 : 1);
            assertThat(column(lab.exported("triads.csv"), "choice"))
                    .hasSize(24)
                    .isEqualTo(person.seen.stream()
                            .map(trial -> "bar" + (int) trial.shown()[2 * trial.answer()])
                            .toList());
        }
        try (var served = new Served(folder, settings + "task = 'pairs'")) {
            Person person = visit(phone(), served.link).byTouch().playUntil("trial", _ -> 0);
            photograph(person.page, "trial");
            person.finish(shown -> (int) (8 - 2 * Math.abs(shown[0] - shown[1])));
            assertThat(served.export("pairs.csv")).hasSize(16);
            served.roam("scale", "study/pairs.csv", "--dims", "1", "--out", "space");
            List<Double> positions = rows(folder.resolve("space/space.csv")).stream()
                    .map(row -> Double.valueOf(new ArrayList<>(row.values()).getLast()))
                    .toList();
            assertThat(positions.getFirst() < positions.getLast() ? positions : positions.reversed())
                    .hasSize(4)
                    .isSorted();
        }
    }
}
