package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReproduceCommandTest {
    @Test
    void refusesDataThatItCannotUseAndWritesNothing(@TempDir Path dir) throws IOException {
        Path out = dir.resolve("out");
        Path data = dir.resolve("data");
        assertThat(Run.refused("reproduce", "--data", data, "--out", out)).contains("no such folder");
        Files.createDirectories(data);
        assertThat(Run.refused("reproduce", "--data", data, "--out", out)).contains("no responses.csv");
        assertThat(Run.refused("reproduce", "--data", data, "--model", "gcm", "--out", out))
                .contains("only one");
        Files.writeString(data.resolve("pairs.csv"), "subject,a,b,rating\np,x,y,3\n");
        assertThat(Run.refused("reproduce", "--data", data, "--out", out)).contains("no stimuli.csv");
        writeStudy(data.resolve("one"));
        writeStudy(data.resolve("two"));
        assertThat(Run.refused("reproduce", "--data", data, "--out", out)).contains("would both stand for");
        assertThat(Run.refused("reproduce", "--model", "gmc", "--out", out)).contains("gmc");
        assertThat(out).doesNotExist();
    }

    private static void writeStudy(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("stimuli.csv"), """
                stimulus,category,size,tilt
                a,A,1,2
                b,A,2,5
                c,A,3,1
                d,B,5,4
                e,B,6,1
                f,B,7,6
                g,,4,3
                """);
        var responses = new StringBuilder("subject,stimulus,response,count\n");
        int[] choseA = {9, 7, 8, 3, 2, 1, 5};
        for (int i = 0; i < choseA.length; i++) {
            char stimulus = (char) ('a' + i);
            responses.append("p," + stimulus + ",A," + choseA[i] + "\np," + stimulus + ",B," + (10 - choseA[i]) + "\n");
        }
        Files.writeString(folder.resolve("responses.csv"), responses);
    }

    @Test
    @Tag("slow")
    void makesTheTablesOfAnotherDesignWithTheNumbersOfRoamFit(@TempDir Path dir) throws IOException {
        Path study = dir.resolve("study");
        Path out = dir.resolve("out");
        writeStudy(study);
        assertThat(Run.ok("reproduce", "--data", study, "--out", out))
                .contains("From your data", "no Figure 5", "nothing is fitted in an HMAX space")
                .doesNotContain("rxm1 against pbi");
        Run.ok("fit", study, "--models", "rxm2", "--count", "paper", "--no-report", "--out", dir.resolve("fit"));

        assertThat(number(cell(out, "physical", "paper", "rxm2"), "ours"))
                .isEqualTo(number(Run.rows(dir.resolve("fit/fits.csv")).getFirst(), "aic"));
        assertThat(Run.rows(out.resolve("table1.csv")))
                .hasSize(8)
                .allSatisfy(
                        row -> assertThat(row).containsEntry("published", "").containsEntry("simulated", "false"));
        assertThat(out.resolve("report.html")).content().doesNotContain("simulated data", "Could not be drawn", "NaN");
        assertFailuresAndStepsAreOnThePage(out);
    }

    /** The example of the manual: roam reproduce. */
    @Test
    @Tag("slow")
    void runsTheWholePaper(@TempDir Path dir) throws IOException {
        Path out = dir.resolve("out");
        Run.ok("reproduce", "--out", out);

        for (String figure : List.of("1", "2a", "2b", "3", "4", "5a", "5b")) {
            assertThat(out.resolve("figures/figure" + figure + ".svg"))
                    .content()
                    .contains("<text");
        }
        for (int table = 1; table <= 3; table++) {
            assertThat(out.resolve("tables/table" + table + ".tex")).content().contains("simulated gcm observers");
        }
        assertThat(out.resolve("report.html"))
                .content()
                .contains("What does not reproduce", "177.44")
                .doesNotContain("Could not be drawn", "NaN");
        assertFailuresAndStepsAreOnThePage(out);

        List<Map<String, String>> findings = Run.rows(out.resolve("findings.csv"));
        assertThat(number(findings.getFirst(), "ours")).isCloseTo(0.3268, within(0.0003));
        assertThat(findings)
                .filteredOn(row -> "no observers".equals(row.get("rests_on")) && "false".equals(row.get("agrees")))
                .extracting(row -> row.get("ours"))
                .hasSize(4)
                .contains("13, 21, 29, 21, 29");

        // Two exemplars with one more coordinate each are 4 in AIC.
        assertThat(number(cell(out, "physical", "free", "rxm1"), "ours"))
                .isCloseTo(number(cell(out, "physical", "paper", "rxm1"), "ours") + 4, within(1e-9));
        assertThat(cell(out, "physical", "free", "rxm1")).containsEntry("published", "177.44");
        assertThat(cell(out, "physical", "free", "gcm")).containsEntry("best", "true");
        assertThat(cell(out, "HMAX", "paper", "wpsm"))
                .containsEntry("published", "248.37")
                .containsEntry("published_worse", "true");
        try (Stream<Path> files = Files.walk(out)) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(Files.readString(file)).doesNotContain(".unfinished"));
        }

        // The same trials, given as a user's, make the same table on one thread, and replace every earlier result.
        String table1 = Files.readString(out.resolve("table1.csv"));
        Path data = Files.move(out.resolve("simulated/experiment1"), dir.resolve("renamed"));
        Run.ok("reproduce", "--data", data, "--threads", 1, "--no-report", "--out", out);
        assertThat(out.resolve("table1.csv")).hasContent(table1);
        assertThat(List.of("table2.csv", "report.html", "fits/experiment2/fits.csv", "fits/experiment2/run.json"))
                .allSatisfy(stale -> assertThat(out.resolve(stale)).doesNotExist());
    }

    /** One AIC of Table 2. */
    private static Map<String, String> cell(Path out, String space, String count, String model) {
        return Run.rows(out.resolve("table2.csv")).stream()
                .filter(row -> row.entrySet()
                        .containsAll(Map.of("space", space, "count", count, "model", model)
                                .entrySet()))
                .findFirst()
                .orElseThrow();
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(Objects.requireNonNull(row.get(column)));
    }

    private static void assertFailuresAndStepsAreOnThePage(Path out) throws IOException {
        String page = StringEscapeUtils.unescapeHtml4(Files.readString(out.resolve("report.html")));
        String failures = StringUtils.substringBetween(page, "What does not reproduce</h2>", "<h2");
        assertThat(Run.rows(out.resolve("findings.csv")))
                .allSatisfy(row -> assertThat(failures.contains("<li>" + row.get("claim") + ". "))
                        .as(row.get("claim"))
                        .isEqualTo("false".equals(row.get("agrees"))));
        try (Stream<Path> files = Files.walk(out)) {
            assertThat(files.filter(file -> file.endsWith("report.html"))
                            .map(out::relativize)
                            .filter(file -> file.getNameCount() > 1))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(page)
                            .contains("href=\"" + file.toString().replace('\\', '/') + '"'));
        }
    }
}
