package org.roamkit.cli;

import static java.util.Objects.requireNonNull;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.PublishedData;

/** What roam learn writes and shows, on small simulated studies. */
final class LearnCommandTest {
    private static final String RECENCY = "recency:attention=equal:c=4:background=1:forgetting=0.1:gamma=1";

    @TempDir
    Path dir;

    /**
     * Two people on two sets of four stimuli, whose first feature decides the category. Blocks have eight trials, and
     * the last is a test. p2 stops a block before p1, and everyone misses trial 3.
     */
    private Path study(int features, boolean hasBlocks) throws IOException {
        var random = new Random(1);
        var stimuli = new StringBuilder("set,stimulus,category");
        IntStream.range(0, features).forEach(j -> stimuli.append(",f" + j));
        var responses =
                new StringBuilder("subject,set,phase,trial,stimulus,response," + (hasBlocks ? "block" : "part"));
        for (String set : List.of("one", "two")) {
            for (int i = 0; i < 4; i++) {
                stimuli.append("\n" + set + ",s" + i + "," + category("s" + i) + "," + 10 * i);
                IntStream.range(1, features).forEach(_ -> stimuli.append("," + random.nextInt(100)));
            }
            for (int person = 1; person <= 2; person++) {
                int blocks = 6 - person;
                List<String> order = new ArrayList<>(List.of("s0", "s1", "s2", "s3"));
                for (int t = 0; t < 8 * blocks; t++) {
                    if (t % 4 == 0) {
                        Collections.shuffle(order, random);
                    }
                    String shown = order.get(t % 4);
                    boolean isRight = random.nextDouble() < 0.65 + t / 120.0;
                    String response = t == 2 ? "" : isRight == category(shown).equals("A") ? "A" : "B";
                    responses.append("\np%d,%s,%s,%d,%s,%s,%d"
                            .formatted(
                                    person,
                                    set,
                                    t / 8 == blocks - 1 ? "test" : "train",
                                    t + 1,
                                    shown,
                                    response,
                                    t / 8 + 1));
                }
            }
        }
        Path folder = Files.createDirectories(dir.resolve("study"));
        Files.writeString(folder.resolve("stimuli.csv"), stimuli);
        Files.writeString(folder.resolve("responses.csv"), responses);
        return folder;
    }

    private static String category(String stimulus) {
        return stimulus.compareTo("s2") < 0 ? "A" : "B";
    }

    private String learn(Path study, String options) {
        return Run.ok(Stream.concat(
                        Stream.of("learn", study, "--out", dir.resolve("out")),
                        Stream.of(options.strip().split(" +")))
                .toArray());
    }

    /** The rows that have these values, given as columns and values in turn. */
    private List<Map<String, String>> rows(String table, String... wanted) {
        return Run.rows(dir.resolve("out/" + table + ".csv")).stream()
                .filter(row -> IntStream.range(0, wanted.length / 2)
                        .allMatch(i -> wanted[2 * i + 1].equals(row.get(wanted[2 * i]))))
                .toList();
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(requireNonNull(row.get(column)));
    }

    private static List<Map<String, String>> alike(
            List<Map<String, String>> rows, Map<String, String> as, String... columns) {
        return rows.stream()
                .filter(row -> Stream.of(columns)
                        .allMatch(column -> as.getOrDefault(column, "").isEmpty()
                                || as.getOrDefault(column, "")
                                        .equals(row.getOrDefault("by_" + column, row.get(column)))))
                .toList();
    }

    private String report() throws IOException {
        String page = Files.readString(dir.resolve("out/report.html"));
        assertThat(page).doesNotContain("Could not be drawn", "NaN");
        return page;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--score phase=test",
                "--by block",
                "--pool",
                "--joint",
                "--space physical --space SPACE",
                "--cross-validate 2 --bootstrap 2"
            })
    void theTablesAgreeWithEachOtherUnderEveryOption(String options) throws IOException {
        Path space = Files.writeString(dir.resolve("space.csv"), "stimulus,d1\ns0,0\ns1,3\ns2,2\ns3,5\n");
        learn(
                study(2, true),
                "--models delta,rxl1:attention=equal:c=3,gcm,guess " + options.replace("SPACE", space.toString()));
        List<Map<String, String>> predictions = rows("predictions");
        int scored = options.contains("--score") ? 32 : 144;
        assertThat(predictions).hasSize(scored * 2 * 4 * (options.contains("--space") ? 2 : 1));
        for (Map<String, String> fit : rows("fits")) {
            List<Map<String, String>> chosen =
                    alike(predictions, fit, "subject", "set", "model", "space", "block").stream()
                            .filter(row -> number(row, "count") == 1)
                            .toList();
            assertThat(chosen).hasSize((int) number(fit, "trials"));
            assertThat(chosen.stream()
                            .mapToDouble(row -> -Math.log(number(row, "predicted")))
                            .sum())
                    .isCloseTo(number(fit, "nll"), within(1e-4));
        }
        List<Map<String, String>> curves = rows("curves");
        assertThat(curves).hasSize(predictions.size() / 16);
        for (Map<String, String> block : curves) {
            List<Map<String, String>> correct =
                    alike(predictions, block, "subject", "person", "set", "model", "space", "block").stream()
                            .filter(row -> number(row, "trials") == 1)
                            .filter(row -> category(requireNonNull(row.get("stimulus")))
                                    .equals(row.get("category")))
                            .toList();
            assertThat(correct).hasSize((int) number(block, "trials"));
            Map.of("observed", "count", "predicted", "predicted")
                    .forEach((mean, each) -> assertThat(number(block, mean))
                            .isCloseTo(
                                    correct.stream().collect(Collectors.averagingDouble(row -> number(row, each))),
                                    within(1e-12)));
        }
        // One trace in each of two categories, at the end of each of 18 blocks.
        assertThat(rows("states", "kind", "count"))
                .hasSize(2 * 18 * (options.contains("--space") ? 2 : 1))
                .allMatch(row -> number(row, "value") == 1);
        assertThat(report()).contains("Learning curves", "plain sum of −ln P").doesNotContain("coefficient");
    }

    @Test
    void aLearnersParameterMayVaryOverSetsOrGroups() throws IOException {
        Path study = study(2, true);
        String shared = "recency:attention=equal:background=1:forgetting=0.1";
        String varied = shared + ":vary=c+gamma";
        Path joint = dir.resolve("joint");
        Path apart = dir.resolve("apart");
        assertThat(Run.ok(
                        "learn",
                        study,
                        "--joint",
                        "--models",
                        shared + "," + varied,
                        "--cross-validate",
                        2,
                        "--bootstrap",
                        2,
                        "--out",
                        joint))
                .contains("Likelihood-ratio tests");
        assertThat(Files.readString(joint.resolve("report.html"))).contains("Likelihood-ratio tests");
        Run.ok("learn", study, "--models", shared, "--no-report", "--out", apart);
        assertThat(totalNll(joint, varied)).isCloseTo(totalNll(apart, shared), within(0.01));
        assertThat(Run.rows(joint.resolve("nested.csv")))
                .map(row -> row.get("subject") + " " + row.get("df"))
                .containsExactly("p1 2", "p2 2", " 4");
        assertThat(Run.refused("learn", study, "--models", varied, "--out", dir.resolve("no")))
                .contains("needs --joint");

        Path blocks = dir.resolve("blocks");
        Run.ok(
                "learn",
                study,
                "--where",
                "set=one",
                "--by",
                "block",
                "--joint",
                "--models",
                shared + ":vary=gamma",
                "--out",
                blocks);
        assertThat(Run.rows(blocks.resolve("parameters.csv")))
                .allMatch(row -> "".equals(row.get("block")))
                .map(row -> row.get("parameter"))
                .contains("c", "gamma@1", "gamma@4");
        Path unseen = Files.writeString(dir.resolve("new.csv"), "stimulus,f0,f1\nnew,5,50\n");
        Run.ok("predict", blocks, "--stimuli", unseen, "--out", dir.resolve("later"));
        assertThat(Run.rows(dir.resolve("later/predictions.csv")))
                .map(row -> row.get("block"))
                .contains("1", "4");
    }

    @Test
    void aRuggedLearnerFitsNoWorseWhenAParameterVaries() throws IOException {
        Path out = dir.resolve("rugged");
        Run.ok("learn", study(2, true), "--joint", "--models", "sustain,sustain:vary=eta", "--no-report", "--out", out);
        assertThat(totalNll(out, "sustain:vary=eta")).isLessThan(totalNll(out, "sustain"));
        assertThat(Run.rows(out.resolve("nested.csv"))).allSatisfy(row -> {
            assertThat(row.get("p")).isEmpty();
            assertThat(row.get("note")).contains("many optima");
        });
    }

    private static double totalNll(Path results, String model) {
        return Run.rows(results.resolve("fits.csv")).stream()
                .filter(row -> model.equals(row.get("model")))
                .mapToDouble(row -> Double.parseDouble(row.get("nll")))
                .sum();
    }

    @Test
    void aMissedTrialHasAPredictionAndTeaches() throws IOException {
        Path file = Files.writeString(dir.resolve("t.csv"), """
                subject,trial,size,category,response
                p,11,10,A,B
                p,12,30,B,
                p,14,20,A,A
                """);
        learn(file, "--features size --no-report --models " + RECENCY);
        List<Map<String, String>> first = rows("predictions", "category", "A");
        assertThat(first)
                .extracting(row -> row.get("trial") + " " + row.get("count") + "/" + row.get("trials"))
                .containsExactly("11 0/1", "12 0/0", "14 1/1");
        double a = 1 + 0.9 * Math.exp(-2);
        double b = 1 + Math.exp(-2);
        assertThat(first.stream().mapToDouble(row -> number(row, "predicted")).toArray())
                .containsExactly(
                        new double[] {0.5, (1 + Math.exp(-4)) / (2 + Math.exp(-4)), a / (a + b)}, within(1e-9));
        assertThat(rows("states", "kind", "place"))
                .extracting(row -> row.get("category") + " at " + row.get("value") + ": "
                        + Math.round(100 * number(row, "strength")))
                .containsExactly("A at 10: 81", "A at 20: 100", "B at 30: 90");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 20})
    void theReportDrawsAnyNumberOfFeatures(int features) throws IOException {
        String out = learn(
                study(features, false),
                "--models alcove:c=3:phi=2,sustain:r=2:beta=2,rxl1:attention=equal,recency:attention=equal");
        assertThat(out)
                .contains("a block is 16 trials", "at an end of its range")
                .doesNotContain(" at-bound)");
        assertThat(rows("curves", "subject", "p1", "set", "one", "model", "rxl1:attention=equal"))
                .extracting(row -> row.get("trials"))
                .containsExactly("15", "16", "8");
        assertThat(report()).contains("how many people did each block", "Kruschke (1992)", "scaled to run from 0 to 1");
        Stream.of("learning-curves", "people", "fit-against-m", "places", "clusters")
                .forEach(name ->
                        assertThat(dir.resolve("out/figures/" + name + ".svg")).exists());
        assertThat(Files.exists(dir.resolve("out/figures/attention-over-trials.svg")))
                .isEqualTo(features > 1);
    }

    @Test
    void statesGrowOnlyAsTheTrialsDoWhenEveryStimulusIsNew() throws IOException {
        var random = new Random(2);
        var trials = new StringBuilder("subject,trial,size,category,response\n");
        for (int t = 1; t <= 500; t++) {
            double size = random.nextDouble();
            trials.append("p," + t + "," + size + "," + (size < 0.5 ? "A," : "B,")
                    + (random.nextDouble() > size ? "A\n" : "B\n"));
        }
        learn(Files.writeString(dir.resolve("t.csv"), trials), "--features size --no-report --models " + RECENCY);
        assertThat(rows("states", "kind", "place")).hasSize(25 + 50 + 500);
        assertThat(rows("states", "kind", "count", "block", "10").stream()
                        .mapToDouble(row -> number(row, "value"))
                        .sum())
                .isEqualTo(250);
    }

    @Test
    void checkSaysWhatLearnWouldGoThrough() throws IOException {
        assertThat(Run.ok("check", study(2, true)))
                .containsPattern("train +112 +112")
                .containsPattern("test +32 +0")
                .contains("roam learn would take the trials in the order of their trial numbers.");
        Path file = Files.writeString(dir.resolve("t.csv"), """
                subject,block,trial,size,category,response,feedback
                p,2,1,10,A,B,0
                p,1,1,30,B,B,1
                p,1,2,20,A,A,1
                """);
        assertThat(Run.ok("check", file, "--features", "size"))
                .contains("2 of 3 trials had feedback.", "in the order of their block and trial numbers.");
    }

    @Test
    void trialsWithoutAnOrderAndALearnerNamedToFitGetAClearMessage() throws IOException {
        Path study = study(2, true);
        Path out = dir.resolve("out");
        assertThat(Run.refused("fit", study, "--models", "gcm,alcove", "--out", out))
                .contains("\"alcove\"", "roam learn");

        Files.writeString(
                study.resolve("responses.csv"), "subject,set,stimulus,response,count\np,one,s0,A,5\np,one,s3,B,4\n");
        assertThat(Run.refused("learn", study, "--out", out)).contains("in their order", "counts", "roam fit");
        assertThat(Run.ok("check", study)).contains("no order", "counts");

        Files.writeString(
                study.resolve("responses.csv"),
                IntStream.range(0, 24)
                        .mapToObj(t -> "p,one,s" + t / 6 + ",A\n")
                        .collect(Collectors.joining("", "subject,set,stimulus,response\n", "")));
        assertThat(Run.refused("learn", study, "--out", out))
                .contains("subject \"p\"", "sorted by stimulus", "column called trial");
        assertThat(Run.ok("check", study)).contains("no order", "sorted by stimulus");
        assertThat(out.resolve("fits.csv")).doesNotExist();
    }

    @Test
    void aPublishedStudyThatIsSortedByStimulusIsRefused() {
        assertThat(Run.refused("learn", PublishedData.path("zeithamova2006"), "--out", dir))
                .contains("sorted by stimulus");
    }
}
