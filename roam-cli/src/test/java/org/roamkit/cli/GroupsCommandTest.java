package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.PublishedData;

/** Who uses which strategy, from the command to the report. */
class GroupsCommandTest {
    @TempDir
    Path dir;

    /** Simulated people who answer by a rule on x or, under load in the first 24 trials, at a fixed rate. */
    private static String person(String subject, String experiment, String condition, int trials) {
        var random = new SplittableRandom(subject.hashCode());
        var rows = new StringBuilder();
        for (int t = 0; t < trials; t++) {
            int x = 1 + 3 * (t / 2 % 4) % 4;
            boolean guesses = condition.equals("load") && t < 24;
            boolean saysA = guesses ? t % 2 == 0 : (x <= 2) != (random.nextInt(30) == 0);
            rows.append(String.join(
                    ",",
                    subject,
                    experiment,
                    condition,
                    "" + t,
                    "" + x,
                    x <= 2 ? "A" : "B",
                    saysA ? "A" : "B",
                    "true\n"));
        }
        return rows.toString();
    }

    private static String people() {
        var rows = new StringBuilder();
        for (int s = 0; s < 32; s++) {
            rows.append(person("s" + s, s < 16 ? "1" : "2", s % 2 == 0 ? "load" : "none", 48));
        }
        return rows.toString();
    }

    private String run(String command, String rows, String options) throws IOException {
        Path file = Files.writeString(
                dir.resolve("trials.csv"), "subject,experiment,condition,trial,x,category,response,simulated\n" + rows);
        return Run.ok(Stream.concat(
                        Stream.of(command, file, "--features", "x", "--out", dir.resolve("out")),
                        Stream.of(options.split(" ")))
                .toArray());
    }

    private List<Map<String, String>> table(String name) {
        return Run.rows(dir.resolve("out").resolve(name + ".csv"));
    }

    @Test
    void threeColumnsGiveOneAccount() throws IOException {
        String printed = run("fit", people(), "--models pbi --blocks 24 --by experiment,condition,block");
        assertThat(printed)
                .contains(
                        "differ between the 4 combinations of experiment and condition",
                        "In experiment 1, the shares of the strategies differ between condition load and condition none",
                        "In condition load, at any one time everybody has the same strategy in experiment 1",
                        "Guessing falls from 50% to 0%",
                        "the same 32 subjects")
                .doesNotContain("block 1: ");
        assertThat(table("strategies"))
                .hasSize(16)
                .filteredOn(row -> row.get("model").equals("guess"))
                .allSatisfy(row -> assertThat(row.get("subjects"))
                        .isEqualTo(
                                row.get("condition").equals("load")
                                                && row.get("block").equals("1")
                                        ? "8"
                                        : "0"));
        assertThat(table("transitions"))
                .filteredOn(row -> !row.get("subjects").equals("0"))
                .extracting(row ->
                        row.get("condition") + " " + row.get("from") + " " + row.get("to") + " " + row.get("subjects"))
                .containsExactly("load guess pbi 8", "none pbi pbi 8", "load guess pbi 8", "none pbi pbi 8");
        assertThat(table("group-tests").getFirst())
                .containsAllEntriesOf(Map.of("test", "summed", "subjects", "32", "chi2", "32"));
        assertThat(dir.resolve("out/report.html"))
                .content()
                .contains("download=\"strategies.svg", "download=\"transitions.svg", "McNemar", "into blocks of 24")
                .doesNotContain("Could not be drawn");
    }

    @Test
    void nobodyCountsTwiceAndWhoIsLeftOutIsOnRecord() throws IOException {
        String rows = people()
                + person("s0", "1", "none", 48)
                + person("quit", "1", "none", 4)
                + person("brief", "1", "none", 16)
                + person("alone", "1", "other", 48);
        String printed = run("fit", rows, "--models pbi --by condition --min-trials 10 --where subject!=s3");
        assertThat(printed)
                .contains(
                        "The tests leave out 1 subject (s0)",
                        "(condition other) has fewer than 6 subjects",
                        "fewer than 10 valid trials: quit (4 valid trials)")
                .containsPattern("1 subject \\(brief\\).*few-trials");
        assertThat(table("group-tests").getFirst()).containsEntry("subjects", "32");
        assertThat(table("subjects"))
                .filteredOn(row -> row.get("flags").contains("few-trials"))
                .extracting(row -> row.get("subject"))
                .containsExactly("brief");
        assertThat(dir.resolve("out/run.json")).content().contains("\"left_out\"", "\"quit\"", "by name");
        assertThat(dir.resolve("out/report.html"))
                .content()
                .contains(
                        "The 1 subject left out, and why",
                        "1 further subject with fewer than 10 valid trials",
                        "left out subject s3")
                .doesNotContain("Could not be drawn");
    }

    @Test
    void learnersGetTheSameBlocksAndOneSubjectGetsNoTest() throws IOException {
        String printed = run(
                "learn",
                person("s0", "1", "load", 48),
                "--models delta --blocks 12 --score block!=1 --by block --no-report");
        assertThat(printed).contains("With one subject in each group");
        assertThat(table("curves"))
                .extracting(row -> row.get("block") + " " + row.get("by_block") + " " + row.get("trials"))
                .containsExactly("2 2 12", "3 3 12", "4 4 12");
        assertThat(dir.resolve("out/group-tests.csv")).doesNotExist();
    }

    @Test
    void guessingDiffersBetweenZeithamovasSets() {
        String printed = Run.ok(
                "fit",
                PublishedData.path("zeithamova2006"),
                "--by",
                "block",
                "--models",
                "pbi",
                "--no-report",
                "--out",
                dir.resolve("out"));
        assertThat(printed).contains("Guessing differs between sets");
        assertThat(table("strategies")).hasSize(4 * 5 * 2);
    }
}
