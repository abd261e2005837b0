package org.roamkit.lab;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.ok;
import static org.roamkit.lab.Lab.report;

import java.awt.Color;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.io.StudyReader;
import tools.jackson.databind.JsonNode;

class SessionsTest {
    private static final String SHORT =
            "stimuli = 'experiment1'\nblock_trials = 10\nrepeats = 1\nmax_training_blocks = 2\n";

    @TempDir
    Path folder;

    @Test
    void theExportIsAStudyThatMarksWhoDidNotFinishOrLearn() {
        try (var lab = new Lab(folder, SHORT + "completion_link = 'https://example.org/done?who={id}'")) {
            String learner = lab.enrol("a&b 1");
            String guesser = lab.enrol("=1+1");
            ok(lab.post(lab.enrol("quitter"), report(1, 0)));
            lab.answerUpcoming(learner, true);
            assertThat(lab.standing(learner).get("completionLink").asString()).isEmpty();
            lab.answerUpcoming(learner, true);
            assertThat(lab.standing(learner).get("completionLink").asString()).endsWith("?who=a%26b%201");
            lab.answerUpcoming(guesser, false);
            lab.answerUpcoming(guesser, false);
            lab.answerUpcoming(guesser, true);

            var participants = lab.exported("participants.csv");
            assertThat(column(participants, "subject")).containsExactly("=1+1", "a&b 1", "quitter");
            assertThat(column(participants, "finished")).containsExactly("1", "1", "0");
            assertThat(column(participants, "met_criterion")).containsExactly("0", "1", "0");
            assertThat(column(participants, "trials")).containsExactly("40", "30", "1");
            assertThat(column(participants, "missed")).containsExactly("20", "0", "0");
            assertThat(folder.resolve("export/responses.csv")).content().contains("\n'=1+1,");
            assertThat(Lab.export(lab.file, folder.resolve("export")).toString())
                    .contains("Did not finish: quitter", "criterion: =1+1");
            assertThat(new StudyReader()
                            .withWhere("finished", "1")
                            .read(folder.resolve("export"))
                            .units())
                    .hasSize(2)
                    .allSatisfy(unit -> assertThat(unit.trials().total()).isEqualTo(20));
        }
    }

    @Test
    void trialsSentTwiceAndAtOnceAreStoredOnce() {
        try (var lab = new Lab(folder, SHORT)) {
            String token = lab.enrol("s1");
            assertThat(Lab.atOnce(12, () -> lab.post(token, report(1, 0), report(2, 0))))
                    .containsOnly(200);
            assertThat(ok(lab.post(token, report(2, 1), report(3, 1)))
                            .get("answered")
                            .asInt())
                    .isEqualTo(3);
            assertThat(column(lab.exported("responses.csv"), "response")).containsExactly("A", "A", "B");
        }
    }

    @Test
    void aRestartKeepsTheLinkAndTheComingTrials() {
        String token;
        String link;
        JsonNode before;
        try (var lab = new Lab(folder, SHORT)) {
            token = lab.enrol("s1");
            lab.answerUpcoming(token, false);
            ok(lab.post(token, report(11, 1)));
            before = lab.standing(token);
            link = lab.server.participantsLink();
        }
        try (var lab = new Lab(folder, SHORT + "text.consent = 'Wording may change.'")) {
            assertThat(lab.standing(token)).isEqualTo(before);
            assertThat(before.at("/upcoming/0/number").asInt()).isEqualTo(12);
            assertThat(lab.server.participantsLink()).endsWith(link.substring(link.indexOf("/s/")));
        }
    }

    @Test
    void setsAndKeysAreBalancedAndASubjectKeepsTheirSetAcrossTasks() {
        String set;
        try (var lab = new Lab(folder, SHORT)) {
            IntStream.range(0, 4).forEach(i -> lab.enrol("s" + i));
            var firstFour = lab.exported("participants.csv");
            assertThat(column(firstFour, "set")).doesNotHaveDuplicates();
            assertThat(column(firstFour, "keys")).containsExactlyInAnyOrder("f j", "f j", "j f", "j f");
            IntStream.range(4, 20).forEach(i -> lab.enrol("s" + i));
            var cells = lab.exported("participants.csv").stream()
                    .collect(groupingBy(row -> row.get("set") + row.get("keys"), counting()));
            assertThat(cells.values()).hasSize(10).containsOnly(2L);
            set = firstFour.get(3).get("set");
        }
        try (var lab = new Lab(folder, SHORT + "task = 'pairs'")) {
            ok(lab.post(lab.enrol("s3"), report(1, 9)));
            assertThat(column(lab.exported("pairs.csv"), "set")).containsExactly(set);
            ok(lab.enrol(Secrets.token(), "s3", "fish"));
            assertThat(lab.enrol(Secrets.token(), "s3", "fish").statusCode()).isEqualTo(409);
            assertThat(lab.enrol(Secrets.token(), "s4", "cats").statusCode()).isEqualTo(400);
        }
    }

    @Test
    void conditionsAreBalancedEvenWithUnlikeNumbersOfSets() {
        try (var lab = new Lab(
                folder,
                "stimuli = 'shepard'\nconditions.one.sets = ['type1']\nconditions.three.sets = ['type2', 'type3', 'type4']")) {
            IntStream.range(0, 12).forEach(i -> lab.enrol("s" + i));
            var cells = lab.exported("participants.csv").stream()
                    .collect(groupingBy(row -> row.get("condition") + row.get("set") + row.get("keys"), counting()));
            assertThat(cells)
                    .hasSize(8)
                    .allSatisfy((cell, people) -> assertThat(people).isEqualTo(cell.startsWith("one") ? 3 : 1));

            String asked = "{\"subject\":\"t%d\",\"set\":\"\",\"condition\":\"%s\"}";
            IntStream.range(0, 3)
                    .forEach(i -> ok(lab.send("PUT", "session", Secrets.token(), asked.formatted(i, "one"))));
            assertThat(column(lab.exported("participants.csv"), "condition").subList(12, 15))
                    .containsOnly("one");
            assertThat(lab.send("PUT", "session", Secrets.token(), asked.formatted(4, "two"))
                            .statusCode())
                    .isEqualTo(400);
        }
    }

    @Test
    void aLinksConditionIsIgnoredWhereThereAreNone() {
        try (var lab = new Lab(folder, SHORT)) {
            ok(lab.send("PUT", "session", Secrets.token(), JsonText.of(new Enrolment.Request("s1", "", "2"))));
        }
    }

    @Test
    void exemplarsComeAsOftenAsTheTableSays() throws IOException {
        Path table = Files.writeString(
                folder.resolve("faces.csv"), "stimulus,category,shown,EH\na,A,4,0.3\nb,A,1,0.35\nc,B,5,0.5\n");
        String settings = "stimuli = 'faces.csv'\nkind = 'brunswik'\nblock_trials = 20";
        try (var lab = new Lab(folder, settings)) {
            lab.answerUpcoming(lab.enrol("s1"), true);
            assertThat(lab.exported("responses.csv").stream()
                            .collect(groupingBy(row -> row.get("stimulus"), counting())))
                    .isEqualTo(Map.of("a", 8L, "b", 2L, "c", 10L));
        }
        Files.writeString(table, "stimulus,category,EH\na,A,0.3\nb,A,0.35\nc,B,0.5\n");
        assertThatThrownBy(() -> new Lab(folder, settings))
                .hasMessageContaining("shown = [4.0, 1.0, 5.0], not without it");
    }

    @Test
    void idsAreOnePersonHereJustWhenTheyAreOneInTheExport() {
        List<String> people = List.of("x", "X", "1", "01", "1.0", "NA", "a b", "a\u00a0b", "Zo\u00eb", "'=1");
        try (var lab = new Lab(folder, SHORT + "sets = ['fish']")) {
            for (String id : people) {
                String token = lab.enrol(id);
                lab.answerUpcoming(token, true);
                lab.answerUpcoming(token, true);
            }
            for (String again : List.of("x\u00a0", "\u200bx", "\ufeffx\u3000", "Zoe\u0308")) {
                assertThat(lab.enrol(Secrets.token(), again, "").body()).contains("already finished");
            }
            for (String nobody : List.of(
                    "\u00a0",
                    "\u200b",
                    "{{%PROLIFIC_PID%}}",
                    "${e://Field/id}",
                    "%SURVEY_CODE%",
                    "[id]",
                    "undefined")) {
                assertThat(lab.enrol(Secrets.token(), nobody, "").body()).contains("usable participant id");
            }
            assertThat(column(lab.exported("participants.csv"), "subject")).containsExactlyInAnyOrderElementsOf(people);
            assertThat(new StudyReader().read(folder.resolve("export")).units()).hasSameSizeAs(people);
        }
    }

    @Test
    void aNewLinkTakesOverOnlyOnceItIsUsed() {
        try (var lab = new Lab(folder, SHORT)) {
            String old = lab.enrol("s1");
            Supplier<String> offer = () -> ok(lab.send("POST", "/experimenter/token/1", lab.secret(), ""))
                    .get("token")
                    .asString();
            String cancelled = offer.get();
            assertThat(lab.send("DELETE", "/experimenter/token/1", lab.secret(), "")
                            .statusCode())
                    .isEqualTo(200);
            assertThat(lab.post(cancelled, report(1, 0)).statusCode()).isEqualTo(401);
            String offered = offer.get();
            ok(lab.post(old, report(1, 0)));
            ok(lab.post(offered, report(2, 0)));
            assertThat(lab.post(old, report(3, 0)).statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aPhotoStudysExportHoldsItsImagesWhenTheOriginalsAreGone() throws IOException {
        byte[] cat = Files.readAllBytes(Lab.bar(folder.resolve("photos/cat/1.png"), 80, 60, Color.RED));
        byte[] dog = Files.readAllBytes(Lab.bar(folder.resolve("photos/dog/1.png"), 80, 90, Color.RED));
        try (var lab = new Lab(folder, "stimuli = 'photos'")) {
            PathUtils.deleteDirectory(folder.resolve("photos"));
            List<String> images = column(lab.exported("stimuli.csv"), "image");
            assertThat(folder.resolve("export").resolve(images.get(0))).hasBinaryContent(cat);
            assertThat(folder.resolve("export").resolve(images.get(1))).hasBinaryContent(dog);
            assertThat(column(lab.exported("stimuli.csv"), "image"))
                    .containsExactly("images/1-1.png", "images/2-1.png");
        }
    }

    @Test
    @Tag("slow")
    void aDeletionThatAReaderHoldsUpIsStillADeletion() {
        try (var lab = new Lab(folder, SHORT);
                Database reader = Database.open(lab.file)) {
            lab.answerUpcoming(lab.enrol("leaver"), true);
            var reply = reader.snapshot(() -> {
                assertThat(reader.count("SELECT count(*) FROM trial")).isEqualTo(10);
                return lab.send("DELETE", "/experimenter/people/1", lab.secret(), "");
            });
            assertThat(ok(reply).get("remnant").asString()).contains("Another program is reading");
            assertThat(lab.exported("participants.csv")).isEmpty();
        }
    }

    @Test
    void anErasedParticipantLeavesNoBytesBehind() throws IOException {
        try (var lab = new Lab(folder, SHORT)) {
            String leaver = lab.enrol("someone-who-left");
            String stayer = lab.enrol("stayer");
            lab.answerUpcoming(leaver, true);
            lab.answerUpcoming(stayer, true);
            assertThat(Erasure.erase(lab.file, "someone-who-left")).isEqualTo(new Erasure(10, ""));

            assertThat(lab.post(leaver, report(11, 0)).statusCode()).isEqualTo(401);
            ok(lab.post(stayer, report(11, 0)));
            assertThat(column(lab.exported("responses.csv"), "subject"))
                    .hasSize(11)
                    .containsOnly("stayer");
            String bytes = Files.readString(lab.file, StandardCharsets.ISO_8859_1)
                    + Files.readString(Path.of(lab.file + "-wal"), StandardCharsets.ISO_8859_1);
            assertThat(bytes).contains("stayer").doesNotContain("someone-who-left", stayer, lab.secret(), "127.0.0.1");
        }
    }
}
