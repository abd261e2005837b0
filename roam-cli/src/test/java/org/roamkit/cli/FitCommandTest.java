package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitCommandTest {
    private static final List<String> TABLES = List.of(
            "fits.csv",
            "parameters.csv",
            "predictions.csv",
            "comparison.csv",
            "head-to-head.csv",
            "subjects.csv",
            "fits.json");
    private static final String MODELS = "gcm,pbi,rxm1,spc2";

    @TempDir
    static Path shared;

    private static Path study;
    private static Path results;

    @TempDir
    Path dir;

    @BeforeAll
    static void fitASimulatedStudy() {
        study = shared.resolve("study");
        results = shared.resolve("results");
        Run.ok("simulate", "experiment1", "--set", "cartoon,fish", "--model", "gcm", "--subjects", 3, "--out", study);
        fit(study, results, "--models", MODELS, "--threads", 2);
    }

    private static String fit(Path from, Path out, Object... options) {
        return Run.ok(Stream.concat(Stream.of("fit", from, "--out", out), Stream.of(options))
                .toArray());
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    @Test
    void tablesAreTheSameOnOneThreadAndInAnyOrderOfRows() throws IOException {
        for (String name : List.of("stimuli.csv", "responses.csv")) {
            List<String> lines = new ArrayList<>(Files.readAllLines(study.resolve(name)));
            Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
            Files.write(dir.resolve(name), lines);
        }
        fit(dir, dir.resolve("out"), "--models", MODELS, "--threads", 1);
        TABLES.forEach(
                name -> assertThat(dir.resolve("out").resolve(name)).hasSameBinaryContentAs(results.resolve(name)));
    }

    @Test
    void aUnitsResultsDoNotDependOnTheOthers() {
        fit(study, dir, "--models", "spc2", "--where", "subject=sim05");
        assertThat(Run.rows(results.resolve("parameters.csv")))
                .containsSequence(Run.rows(dir.resolve("parameters.csv")));
    }

    @Test
    void theTablesAgreeWithEachOther() {
        for (Map<String, String> fit : Run.rows(results.resolve("fits.csv"))) {
            double nll = number(fit, "nll");
            assertThat(number(fit, "aic")).isEqualTo(2 * nll + 2 * number(fit, "k"));
            assertThat(number(fit, "bic")).isEqualTo(2 * nll + number(fit, "k") * Math.log(140));
            assertThat(fit).containsEntry("trials", "140").containsEntry("simulated", "true");
        }
        List<Map<String, String>> comparison = Run.rows(results.resolve("comparison.csv"));
        assertThat(comparison.stream().map(row -> row.get("set")).distinct()).containsExactly("", "cartoon", "fish");
        assertThat(comparison.subList(0, 4).stream()
                        .mapToDouble(row -> number(row, "wins"))
                        .sum())
                .isCloseTo(6, within(1e-9));
        assertThat(results.resolve("run.json")).content().contains("\"sha256\"", "\"seed\" : 2003", "\"spc2\"");
    }

    @Test
    void saysWhatItLeftOutAndGivesAVerdict() {
        assertThat(fit(study, dir))
                .contains(
                        "Left out rxm1, rxm2, rxm3, spc2 and spc3",
                        "simulated",
                        "cue validity",
                        "gcm:rule=luce:gamma=free",
                        "There is no clear winner",
                        "Nobody is just guessing");
    }

    @Test
    void splitsPoolsAndJoins() {
        fit(study, dir, "--models", "pbi", "--by", "block", "--pool");
        assertThat(Run.rows(dir.resolve("fits.csv")))
                .map(row -> String.join(" ", row.get("subject"), row.get("set"), row.get("block"), row.get("trials")))
                .containsExactly(
                        "pooled cartoon 1 300", "pooled cartoon 2 120", "pooled fish 1 300", "pooled fish 2 120");
        fit(Run.ROOT.resolve("examples/experiment2"), dir, "--models", "gcm", "--pool", "--joint");
        assertThat(Run.rows(dir.resolve("fits.csv")))
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsEntry("set", "")
                        .containsEntry("k", "6")
                        .containsEntry("trials", "6720"));
    }

    @Test
    void predictionsForTheFittedStimuliAreTheFitsOwn() {
        Run.ok("predict", results, "--stimuli", study.resolve("stimuli.csv"), "--out", dir);
        List<Map<String, String>> fitted = Run.rows(results.resolve("predictions.csv"));
        List<Map<String, String>> predicted = Run.rows(dir.resolve("predictions.csv"));
        assertThat(predicted).hasSameSizeAs(fitted);
        for (int i = 0; i < fitted.size(); i++) {
            assertThat(number(predicted.get(i), "predicted"))
                    .isCloseTo(number(fitted.get(i), "predicted"), within(1e-6));
        }
        assertThat(Run.refused("predict", results, "--stimuli", study, "--out", results))
                .contains("would replace");
    }

    @Test
    void newStimuliFindTheirSetHoweverItsNumberIsSpelt() throws IOException {
        Path trials = Files.writeString(
                dir.resolve("p1.csv"), "set,x,category,response\n5,1,A,A\n5,8,B,B\n6,1,A,B\n6,8,B,A\n");
        Run.ok("fit", trials, "--features", "x", "--models", "pbi", "--out", dir.resolve("fits"));
        Path stimuli = Files.writeString(dir.resolve("new.csv"), "set,stimulus,x\n5.0,n1,3\n");
        Run.ok("predict", dir.resolve("fits"), "--stimuli", stimuli, "--out", dir.resolve("out"));
        assertThat(Run.rows(dir.resolve("out/predictions.csv")))
                .map(row -> row.get("set"))
                .containsOnly("5");
        Files.writeString(stimuli, "set,stimulus,x\n5.000,n1,3\n6,n1,3\n");
        assertThat(Run.refused("predict", dir.resolve("fits"), "--stimuli", stimuli, "--out", dir.resolve("other")))
                .contains("no fit is of set \"5.000\"");
    }

    @Test
    void savedFitsOfFormatOneStillPredict() throws IOException {
        Path stimuli = Files.writeString(dir.resolve("new.csv"), "stimulus,angle,size\nn1,0,1\n");
        Path saved = Run.ROOT.resolve("roam-cli/src/test/resources/fits-format-1");
        Run.ok("predict", saved, "--stimuli", stimuli, "--out", dir.resolve("out"));
        // Under pbi z = 2 * 1 - 1 = 1. Under gcm the stimulus is 1 from each exemplar, so z = -t / sigma = -2.
        assertThat(Run.rows(dir.resolve("out/predictions.csv")).stream()
                        .mapToDouble(row -> number(row, "predicted"))
                        .toArray())
                .containsExactly(new double[] {0.841344746, 0.158655254, 0.022750132, 0.977249868}, within(1e-9));
        Files.writeString(stimuli, "stimulus,angle\nn1,0\n");
        assertThat(Run.refused("predict", saved, "--stimuli", stimuli, "--out", dir.resolve("out")))
                .contains("column for size");
    }

    @Test
    void simulatedObserversCanComeFromFits() {
        Run.ok("simulate", study, "--model", "rxm1", "--from", results, "--subjects", 3, "--out", dir);
        assertThat(Run.rows(dir.resolve("truth.csv")))
                .map(row -> List.of(row.get("source"), row.get("parameter"), row.get("value")))
                .isEqualTo(Run.rows(results.resolve("parameters.csv")).stream()
                        .filter(row -> row.get("model").equals("rxm1"))
                        .map(row -> List.of(row.get("subject"), row.get("parameter"), row.get("value")))
                        .toList());
        assertThat(Run.refused("simulate", study, "--model", "qbi", "--from", results, "--out", dir))
                .contains("no saved fit");
        assertThat(Run.refused("simulate", study, "--model", "gcm", "--out", study))
                .contains("would replace");
    }

    @Test
    void subjectsWhoDidAllThreeTasksAreFittedInTheirOwnSpaces() {
        for (String task : List.of("categorization", "pairs", "triads")) {
            Run.ok(
                    "simulate",
                    "experiment1",
                    "--set",
                    "cartoon",
                    "--model",
                    "gcm",
                    "--task",
                    task,
                    "--subjects",
                    10,
                    "--out",
                    dir.resolve(task));
        }
        List<Object> options = new ArrayList<>(List.of("--models", "gcm,pbi", "--space", "physical"));
        for (String task : List.of("pairs", "triads")) {
            Path out = dir.resolve(task + "-space");
            Run.ok(
                    "scale",
                    dir.resolve(task).resolve(task + ".csv"),
                    "--target",
                    dir.resolve("pairs/stimuli.csv"),
                    "--out",
                    out);
            assertThat(Run.rows(out.resolve("summary.csv"))).hasSize(10).allMatch(row -> number(row, "p") < 0.005);
            options.addAll(List.of("--space", out.resolve("space.csv")));
        }
        assertThat(fit(dir.resolve("categorization"), dir.resolve("fit"), options.toArray()))
                .contains("Against physical");
        assertThat(Run.rows(dir.resolve("fit/fits.csv")))
                .hasSize(60)
                .map(row -> row.get("nll"))
                .doesNotHaveDuplicates();
        assertThat(Run.rows(dir.resolve("fit/spaces.csv")))
                .hasSize(6)
                .allMatch(row -> number(row, "correlation") > 0.5);

        String subject = Run.rows(dir.resolve("fit/fits.csv")).getFirst().get("subject");
        options.add("--where=subject=" + subject);
        assertThat(fit(dir.resolve("categorization"), dir.resolve("one"), options.toArray()))
                .doesNotContain("correlation");
        assertThat(Run.rows(dir.resolve("one/spaces.csv")))
                .extracting(row -> row.get("correlation"))
                .containsOnly("");
    }

    @Test
    void aStimulusThatIsOnlyEverAnAnchorDoesNotStray() {
        Run.ok("simulate", "experiment1", "--set", "brunswik1", "--task", "triads", "--out", dir);
        Run.ok(
                "scale",
                dir.resolve("triads.csv"),
                "--target",
                dir.resolve("stimuli.csv"),
                "--no-report",
                "--out",
                dir.resolve("out"));
        assertThat(Run.rows(dir.resolve("out/summary.csv")))
                .anyMatch(row -> row.get("flags").contains("tethered"))
                .allMatch(row -> number(row, "p") < 0.005);
    }

    @Test
    void recoversFromTheStudysOwnFits() {
        Run.ok("recover", study, "--models", "gcm,pbi", "--simulations", 6, "--out", dir);
        assertThat(Run.rows(dir.resolve("confusion.csv")).stream()
                        .mapToDouble(row -> number(row, "share"))
                        .sum())
                .isCloseTo(2, within(1e-9));
        assertThat(Run.rows(results.resolve("parameters.csv")))
                .map(row -> row.get("value"))
                .containsAll(Run.rows(dir.resolve("recovery.csv")).stream()
                        .map(row -> row.get("true"))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--modles gcm | did you mean --models?",
                "--models gmc | did you mean gcm?",
                "--criterion dic | aicc",
                "--joint | no subject has two sets",
                "--threads 0 | from 1",
                "--effort hard | thorough",
                "--cross-validate 21 | more folds than stimuli",
                "--cross-validate 1 | 2 or more",
                "--bootstrap -1 | 1 to 100,000",
                "--space nowhere.csv | nowhere.csv",
                "--pool --joint --models gcm | same features",
                "--models pbi:features=EH | in set \"fish\""
            })
    void refusesBadUsageAndWritesNothing(String options, String mend) {
        Object[] words = Stream.concat(
                        Stream.of("fit", study, "--out", dir.resolve("out")), Stream.of(options.split(" ")))
                .toArray();
        assertThat(Run.refused(words)).containsIgnoringCase(mend);
        assertThat(dir).isEmptyDirectory();
    }
}
