package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SavedOptionsTest {
    @TempDir
    Path folder;

    private Path data;

    @BeforeEach
    void writeStudy() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        String trials = "0 5 A j\n1 1 A j\n1 2 A f\n1 8 B f\n1 9 B f\n";
        Files.writeString(data.resolve("p1.txt"), trials);
        Files.writeString(data.resolve("p2.txt"), trials);
        Files.writeString(data.resolve("p3.txt"), "");
    }

    private String save() {
        return Run.ok(
                "check",
                data,
                "--names",
                "task,Größe,category,key",
                "--features",
                "Größe",
                "--column",
                "response=key",
                "--recode",
                "j=A,f=B",
                "--where",
                "task=1",
                "--pool",
                "--save");
    }

    @Test
    void checkShowsColumnsByNumberAndSavesNothingThatFails() {
        Run run = Run.of("check", data, "--features", "2", "--save");
        assertThat(run.out()).contains("no header").containsPattern("\\n *4 +5 +j, f");
        assertThat(run.err()).contains("--column response=N", "--names");
        assertThat(data.resolve("roam.toml")).doesNotExist();
    }

    @Test
    void whatCheckSavesEveryCommandReadsAndRecords() throws IOException {
        assertThat(save()).contains("saved in " + data.resolve("roam.toml"));
        Path out = folder.resolve("out");
        String leftOut = "Left out 1 file with no rows (p3.txt).";
        assertThat(Run.ok("fit", data, "--models", "pbi", "--out", out))
                .contains("Options from " + data.resolve("roam.toml"), "--where task=1", leftOut);
        assertThat(Run.rows(out.resolve("fits.csv")))
                .extracting(row -> row.get("subject") + " " + row.get("trials"))
                .containsOnly("p1 4", "p2 4");
        assertThat(Files.readString(out.resolve("run.json")))
                .contains("roam.toml", "--recode=j=A,f=B", "\"file\" : \"p3.txt\"");
        assertThat(Files.readString(out.resolve("report.html"))).contains(leftOut, "roam.toml");
        assertThat(Run.ok("check", data.resolve("p1.txt"), data.resolve("roam.toml")))
                .contains("4 trials from 1 subject");
    }

    @Test
    void whatIsTypedComesFirst() {
        save();
        assertThat(Run.ok("check", data, "--recode", "j=B,f=A")).containsPattern("p1 +4 +25%");
        assertThat(Run.ok("check", data, "--where", "task=0-1")).contains("10 trials from 2");
        assertThat(Run.ok("check", data, "--where", "subject=p2", "--column", "set=task"))
                .contains("4 trials from 1");
        assertThat(Run.refused("check", data, "--options", "none")).contains("no header");
    }

    @Test
    void theSavedLengthOfABlockIsNotHowManyBlocksToSimulate() throws IOException {
        Path study = folder.resolve("study");
        Run.ok("simulate", "experiment2", "--set=rot15", "--model=gcm", "--subjects=1", "--out", study);
        Run.ok("simulate", study, "--model=gcm", "--subjects=1", "--out", folder.resolve("before"));
        Run.ok("check", study, "--blocks=40", "--save");
        Run.ok("simulate", study, "--model=gcm", "--subjects=1", "--out", folder.resolve("after"));
        assertThat(Files.mismatch(folder.resolve("before/responses.csv"), folder.resolve("after/responses.csv")))
                .isEqualTo(-1);
    }

    @Test
    void savingAgainKeepsWhatWasWrittenByHand() throws IOException {
        Path file = Files.writeString(data.resolve("roam.toml"), """
                names = ["task", "x", "category", "response"]  # as in the script
                recode = [
                  "j=B,f=A",
                ]
                # Only size varied.
                features = "x"

                [scale]
                scale = [1, 7.5]
                """);
        Run.ok("check", data, "--recode", "j=A,f=B", "--min-trials", "2", "--save");
        assertThat(Files.readString(file))
                .contains(
                        "# as in the script",
                        "# Only size varied.",
                        "recode = [\"j=A,f=B\"]\n",
                        "min_trials = 2\n[scale]\nscale = [1, 7.5]")
                .doesNotContain("j=B");
        assertThat(Run.ok("check", data)).containsPattern("p1 +5 +80%");
        assertThat(Run.of("scale", data, "--out", folder.resolve("out")).out()).contains(": --scale 1,7.5\n");
        Files.writeString(file, "featurs = [\"x\"]\n");
        assertThat(Run.refused("check", data)).contains("roam.toml line 1", "did you mean features?");
    }
}
