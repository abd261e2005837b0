package org.roamkit.lab;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.roamkit.lab.Lab.column;
import static org.roamkit.lab.Lab.ok;
import static org.roamkit.lab.Lab.report;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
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
    void anErasedParticipantLeavesNoBytesBehind() throws IOException {
        try (var lab = new Lab(folder, SHORT)) {
            String leaver = lab.enrol("someone-who-left");
            String stayer = lab.enrol("stayer");
            lab.answerUpcoming(leaver, true);
            lab.answerUpcoming(stayer, true);
            assertThat(Erasure.erase(lab.file, "someone-who-left")).isEqualTo(10);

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
