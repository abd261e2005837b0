package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A simulated study whose 60 features are mixtures of two hidden ones. */
class ManyFeaturesTest {
    private static final int STIMULI = 30;
    private static final int FEATURES = 60;

    @TempDir
    private Path folder;

    private final double[][] hidden = new double[STIMULI][];
    private Path study;
    private Path out;

    @BeforeEach
    void writeStudy() throws IOException {
        var random = new SplittableRandom(1);
        study = Files.createDirectory(folder.resolve("study"));
        out = folder.resolve("out");
        List<String> responses = new ArrayList<>(List.of("subject,stimulus,response,simulated"));
        for (int i = 0; i < STIMULI; i++) {
            hidden[i] = new double[] {i % 2 + random.nextGaussian(), random.nextGaussian()};
            for (int trial = 0; trial < 6; trial++) {
                responses.add("p1,s" + i + "," + (hidden[i][0] + random.nextGaussian() > 0.5 ? "B" : "A") + ",true");
            }
        }
        Files.write(study.resolve("responses.csv"), responses);
        writeStimuli(
                study.resolve("stimuli.csv"),
                STIMULI,
                IntStream.range(0, FEATURES).boxed().toList());
    }

    private Path writeStimuli(Path file, int count, List<Integer> features) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add("stimulus,category," + features.stream().map(j -> "u" + j).collect(Collectors.joining(",")));
        for (int i = 0; i < count; i++) {
            double[] own = hidden[i];
            lines.add("s" + i + "," + (i % 2 == 0 ? "A," : "B,")
                    + features.stream()
                            .map(j -> Double.toString(j + own[0] * Math.cos(j) + own[1] * Math.sin(2 * j)))
                            .collect(Collectors.joining(",")));
        }
        return Files.write(file, lines);
    }

    private static List<Double> column(Path file, String name) {
        return Run.rows(file).stream().map(row -> Double.valueOf(row.get(name))).toList();
    }

    @Test
    void theDefaultsUseEqualAttentionAndSaySo() throws IOException {
        String said = Run.ok("fit", study, "--out", out);
        assertThat(column(out.resolve("fits.csv"), "k")).containsExactly(1.0, 3.0, 3.0, 3.0);
        for (String text : List.of(
                said, Files.readString(out.resolve("run.json")), Files.readString(out.resolve("report.html")))) {
            assertThat(text).contains("With 60 features and 30 stimuli", "attention was equal");
        }
        assertThat(said).contains("Left out pbi", "--components 10");
    }

    @Test
    void theMethodsSayWhatBecameOfTheFeatures() throws IOException {
        Run.ok("recover", study, "--models=gcm:attention=equal", "--components=2", "--simulations=2", "--out", out);
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("The features that were fitted were the first 2 principal components", "with equal attention")
                .doesNotContain("a weight for each feature.");
    }

    @Test
    void componentsKeepWhatTheHiddenFeaturesSay() throws IOException {
        String said = Run.ok("fit", study, "--models", "pbi", "--components", 5, "--no-report", "--out", out);
        assertThat(said).contains("the first 2 principal components of the 60 features, which keep 100%");
        Path space = Files.writeString(
                folder.resolve("space.csv"),
                "stimulus,d1,d2\n"
                        + IntStream.range(0, STIMULI)
                                .mapToObj(i -> "s" + i + "," + hidden[i][0] + "," + hidden[i][1] + "\n")
                                .collect(Collectors.joining()));
        Path other = folder.resolve("other");
        Run.ok("fit", study, "--models", "pbi", "--space", space, "--no-report", "--out", other);
        assertThat(column(out.resolve("fits.csv"), "nll").getFirst())
                .isCloseTo(column(other.resolve("fits.csv"), "nll").getFirst(), within(1e-6));
        assertThat(Run.ok(
                        "fit",
                        study,
                        "--models",
                        "pbi",
                        "--space",
                        space,
                        "--components",
                        1,
                        "--no-report",
                        "--out",
                        folder.resolve("one")))
                .contains("the first principal component of the 2 features");
    }

    /** Components of the three new stimuli alone, or columns taken by place, would give other predictions. */
    @Test
    void savedFitsPlaceNewStimuliOnTheSameComponents() throws IOException {
        Run.ok("fit", study, "--models", "gcm,pbi", "--components", 2, "--no-report", "--out", out);
        Path few = writeStimuli(
                folder.resolve("few.csv"),
                3,
                IntStream.range(0, FEATURES).boxed().toList().reversed());
        Path predicted = folder.resolve("predicted");
        Run.ok("predict", out, "--stimuli", few, "--out", predicted);
        Map<String, Double> fitted = predictions(out);
        assertThat(predictions(predicted))
                .hasSize(12)
                .allSatisfy((key, p) -> assertThat(p).isCloseTo(fitted.get(key), within(1e-7)));
        Path lacking = writeStimuli(
                folder.resolve("lacking.csv"),
                3,
                IntStream.range(1, FEATURES).boxed().toList());
        assertThat(Run.refused("predict", out, "--stimuli", lacking, "--out", folder.resolve("none")))
                .contains("need a numeric column for u0");
    }

    /** By itself, the one new stimulus would have 0 for both its words. */
    @Test
    void newStimuliHaveTheWordsOfTheFit() throws IOException {
        Path trials = Files.writeString(folder.resolve("words.csv"), """
stimulus,colour,shape,category,response,count
a,red,square,A,A,8
a,red,square,A,B,2
b,green,round,B,B,9
b,green,round,B,A,1
c,blue,square,B,B,6
c,blue,square,B,A,4
""");
        Run.ok(
                "fit",
                trials,
                "--features",
                "colour,shape",
                "--column",
                "stimulus=stimulus",
                "--models",
                "gcm:attention=equal",
                "--no-report",
                "--out",
                out);
        Map<String, Double> fitted = predictions(out);
        Path shown = folder.resolve("new.csv");
        Path predicted = folder.resolve("predicted");
        for (String table : List.of(
                "stimulus,shape,colour\na,square,Red\n",
                "stimulus,shape,colour_blue,colour_green,colour_red\na,1,0,0,1\n")) {
            Run.ok("predict", out, "--stimuli", Files.writeString(shown, table), "--out", predicted);
            assertThat(predictions(predicted))
                    .hasSize(2)
                    .allSatisfy((key, p) -> assertThat(p).isCloseTo(fitted.get(key), within(1e-7)));
        }
        Files.writeString(shown, "stimulus,shape,colour\na,square,pink\n");
        assertThat(Run.refused("predict", out, "--stimuli", shown, "--out", predicted))
                .contains("line 2: colour \"pink\"", "blue, green and red");
    }

    private static Map<String, Double> predictions(Path results) {
        return Run.rows(results.resolve("predictions.csv")).stream()
                .collect(Collectors.toMap(
                        row -> row.get("model") + row.get("stimulus") + row.get("category"),
                        row -> Double.valueOf(row.get("predicted"))));
    }

    @Test
    void aNegativeNumberOfComponentsIsRefused() {
        assertThat(Run.refused("fit", study, "--components", -1, "--out", out))
                .contains("--components must be 1 or more");
    }

    @Test
    void aReportOnComponentsDoesNotSpeakOfEqualAttention() throws IOException {
        Run.ok("fit", study, "--models", "gcm", "--components", 2, "--out", out);
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("the first 2 principal components of the 60 features")
                .doesNotContain("equal attention");
    }
}
