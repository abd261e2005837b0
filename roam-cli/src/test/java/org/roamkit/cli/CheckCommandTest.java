package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.PublishedData;
import org.roamkit.io.StudyReader;
import org.roamkit.study.StimulusSet;

final class CheckCommandTest {
    @Test
    void recodesKeysThatAreCounterbalanced(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), """
                who,keys,size,category,key
                p1,1,5,A,","
                p1,1,9,B,.
                p2,2,5,A,.
                p2,2,9,B,","
                """);
        String out = Run.ok(
                "check",
                file,
                "--features",
                "size",
                "--column",
                "subject=who,response=key",
                "--recode",
                ".=B,,=A",
                "--recode",
                "keys=2:,=B,.=A");
        assertThat(out)
                .containsPattern("p1 +2 +100%")
                .containsPattern("p2 +2 +100%")
                .contains("4 trials from 2 subjects");
        assertThat(Run.refused("check", file, "--column", "subjcet=who")).contains("did you mean subject?");
        assertThat(Run.refused("check", file, "--where", "keys")).contains("COLUMN=VALUE");
    }

    @Test
    void readsPsychoPyAndJsPsychTrials() {
        assertThat(Run.ok(
                        "check",
                        export("psychopy-turtles-categorization.csv"),
                        "--features",
                        "angle,radius",
                        "--categories",
                        "A,B",
                        "--column",
                        "subject=participant",
                        "--column",
                        "response=key_resp_transfer_standard.keys",
                        "--recode",
                        "j=A,f=B"))
                .contains("165 trials from 1 subject")
                .containsPattern("\\n +25 +A \\(10\\) and B \\(10\\)");
        assertThat(Run.ok(
                        "check",
                        export("jspsych7-line-categorization.csv"),
                        "--where",
                        "screen_id=learn_trial",
                        "--features",
                        "line_length",
                        "--column",
                        "category=in_cat",
                        "--column",
                        "response=yn_choice",
                        "--recode",
                        "YES=in,NO=out"))
                .contains("200 trials from 1 subject");
    }

    @Test
    void listsTheColumnsOfATableWhoseRolesAreMissing() {
        Map.of(
                        "jspsych-demo-rt-task.json",
                        "24 rows and 15 columns",
                        "eprime-edataaid-export.txt",
                        "72 rows and 102 columns",
                        "matlab-header-rocks.txt",
                        "400 rows and 11 columns",
                        "r-write-csv-accuracy.csv",
                        "194 rows and 9 columns")
                .forEach((name, size) -> {
                    Run run = Run.of("check", export(name));
                    assertThat(run.exit()).isEqualTo(2);
                    assertThat(run.out()).contains(size);
                    assertThat(run.err()).contains("no column", "\"category\"", "--column category=", "--features");
                });
        assertThat(Run.refused("check", export("cr-line-endings-coordinates.csv")))
                .contains("no header", "--names");
    }

    @Test
    void aWorkbookAndItsGermanExportHoldTheSamePoints() {
        StimulusSet workbook = new StudyReader()
                .readSets(export("excel-nosofsky1989-coordinates.xlsx"))
                .getFirst();
        assertThat(workbook.size()).isEqualTo(16);
        assertThat(workbook.points()[0]).containsExactly(0.312, -0.241);
        assertThat(new StudyReader()
                        .readSets(export("semicolon-decimal-comma-coordinates.csv"))
                        .getFirst())
                .usingRecursiveComparison()
                .isEqualTo(workbook);
    }

    private static Path export(String name) {
        return PublishedData.path("exports/" + name);
    }
}
