package org.roamkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.ManualsModels;
import org.roamkit.model.Families;
import org.roamkit.model.Family;

/** docs/adding-a-model.md, followed to the letter. The likelihoods are worked out again here, from the CSV files. */
@Tag("slow")
class AddingAModelTest {
    private static final Path STUDY = Run.ROOT.resolve("examples/experiment2");
    private static final List<String> FEATURES = List.of("EH", "ES", "NL", "MH");
    private static final Map<String, Map<String, String>> STIMULI =
            ofRot0("stimuli.csv").stream().collect(Collectors.toMap(row -> row.get("stimulus"), row -> row));
    private static final List<Map<String, String>> TRIALS = ofRot0("responses.csv");

    @TempDir
    static Path dir;

    private static Path jar;

    @BeforeAll
    static void followThePage() throws IOException, InterruptedException, ReflectiveOperationException {
        jar = ManualsModels.build(dir.resolve("mylab"), source -> source);
        var loader = new URLClassLoader(
                new URL[] {dir.resolve("mylab/classes").toUri().toURL()}, Family.class.getClassLoader());
        ServiceLoader.load(Family.class, loader).forEach(Families::register);
        for (String command : ManualsModels.blocks("sh").get(1).lines().toList()) {
            Run.ok(Stream.of(command.split(" "))
                    .skip(1)
                    .map(word -> word.startsWith("results/")
                            ? dir.resolve(word)
                            : word.startsWith("examples/") ? Run.ROOT.resolve(word) : word)
                    .toArray());
        }
    }

    private static List<Map<String, String>> ofRot0(String file) {
        return Run.rows(STUDY.resolve(file)).stream()
                .filter(row -> row.get("set").equals("rot0"))
                .toList();
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    private static List<Map<String, String>> rows(String file, String model) {
        return Run.rows(dir.resolve(file)).stream()
                .filter(row -> row.get("model").equals(model))
                .toList();
    }

    private static Map<String, Double> parameters(String folder, String model) {
        return rows(folder + "/parameters.csv", model).stream()
                .collect(Collectors.toMap(row -> row.get("parameter"), row -> number(row, "value")));
    }

    private static double nearestPOfA(String stimulus, Map<String, Double> p) {
        Map<String, Double> least = new HashMap<>();
        STIMULI.values()
                .forEach(exemplar -> least.merge(
                        exemplar.get("category"),
                        FEATURES.stream()
                                .mapToDouble(f -> p.get("w." + f)
                                        * Math.abs(number(exemplar, f) - number(STIMULI.get(stimulus), f)))
                                .sum(),
                        Math::min));
        double lapse = p.getOrDefault("lapse", 0.0);
        return lapse / 2 + (1 - lapse) / (1 + Math.exp(p.get("c") * (least.get("A") - least.get("B"))));
    }

    private static double nearestNll(Map<String, Double> p) {
        double nll = 0;
        for (String stimulus : STIMULI.keySet()) {
            double pOfA = nearestPOfA(stimulus, p);
            int[] counts = new int[2];
            for (Map<String, String> trial : TRIALS) {
                if (trial.get("phase").equals("test") && trial.get("stimulus").equals(stimulus)) {
                    int k = trial.get("response").equals("A") ? 0 : 1;
                    counts[k]++;
                    // The binomial coefficient, a factor at a time.
                    nll -= Math.log((k == 0 ? pOfA : 1 - pOfA) * (counts[0] + counts[1]) / counts[k]);
                }
            }
        }
        return nll;
    }

    private static double[] scaled(String stimulus) {
        return FEATURES.stream()
                .mapToDouble(f -> {
                    var all = STIMULI.values().stream()
                            .mapToDouble(row -> number(row, f))
                            .summaryStatistics();
                    return (number(STIMULI.get(stimulus), f) - all.getMin()) / (all.getMax() - all.getMin());
                })
                .toArray();
    }

    /** P(A) on each trial and, after the last, for one more stimulus. */
    private static double[] driftPOfA(Map<String, Double> p, String afterwards) {
        Map<String, double[]> prototypes =
                Map.of("A", new double[] {.5, .5, .5, .5}, "B", new double[] {.5, .5, .5, .5});
        double[] pOfA = new double[TRIALS.size() + 1];
        for (int t = 0; t < pOfA.length; t++) {
            String stimulus = t < TRIALS.size() ? TRIALS.get(t).get("stimulus") : afterwards;
            double[] x = scaled(stimulus);
            double[] a = prototypes.get("A");
            double[] b = prototypes.get("B");
            double lead = IntStream.range(0, 4)
                    .mapToDouble(j -> (a[j] - b[j]) * (2 * x[j] - a[j] - b[j]))
                    .sum();
            pOfA[t] = 1 / (1 + Math.exp(-p.get("c") * lead));
            if (t < TRIALS.size() && TRIALS.get(t).get("phase").equals("training")) {
                double[] taught = prototypes.get(STIMULI.get(stimulus).get("category"));
                Arrays.setAll(taught, j -> (1 - p.get("rate")) * taught[j] + p.get("rate") * x[j]);
            }
        }
        return pOfA;
    }

    private static double driftNll(Map<String, Double> p) {
        double[] pOfA = driftPOfA(p, "f01");
        return IntStream.range(0, TRIALS.size())
                .mapToDouble(t -> -Math.log(TRIALS.get(t).get("response").equals("A") ? pOfA[t] : 1 - pOfA[t]))
                .sum();
    }

    private static void assertIsFitted(String folder, String model, int k, ToDoubleFunction<Map<String, Double>> nll) {
        Map<String, String> fit = rows(folder + "/fits.csv", model).getFirst();
        Map<String, Double> found = parameters(folder, model);
        assertThat(number(fit, "k")).as(model).isEqualTo(k);
        assertThat(number(fit, "nll")).as(model).isCloseTo(nll.applyAsDouble(found), within(1e-8));
        for (String name : found.keySet()) {
            for (double factor : model.contains(name + "=0") ? new double[0] : new double[] {0.95, 1.05}) {
                Map<String, Double> moved = new HashMap<>(found);
                moved.put(name, factor * found.get(name));
                assertThat(nll.applyAsDouble(moved)).as(model + " " + name).isGreaterThan(number(fit, "nll") - 0.005);
            }
        }
    }

    @Test
    void bothAreFittedAtTheirOptima() {
        assertIsFitted("results/nearest", "nearest", 4, AddingAModelTest::nearestNll);
        assertIsFitted("results/nearest", "nearest:lapse=free", 5, AddingAModelTest::nearestNll);
        assertIsFitted("results/drift", "drift", 2, AddingAModelTest::driftNll);
        assertIsFitted("results/drift", "drift:rate=0.1", 1, AddingAModelTest::driftNll);
        assertThat(parameters("results/drift", "drift:rate=0.1")).containsEntry("rate", 0.1);
    }

    @Test
    void bothAreReportedAndListed() {
        assertThat(dir.resolve("results/nearest/report.html"))
                .content(StandardCharsets.UTF_8)
                .contains("nearest exemplar");
        assertThat(dir.resolve("results/drift/report.html"))
                .content(StandardCharsets.UTF_8)
                .contains("drifting prototype");
        assertThat(Run.ok("models"))
                .contains("nearest exemplar", "w.FEATURE: how much a feature counts", "drifting prototype");
    }

    @ParameterizedTest
    @CsvSource({"fit,nearest", "learn,drift"})
    void bothAreCrossValidatedAndBootstrapped(String command, String model) {
        String out = "checked-" + model;
        Run.ok(
                command,
                STUDY,
                "--where=set=rot0",
                "--models",
                model,
                "--cross-validate=4",
                "--bootstrap=20",
                "--no-report",
                "--out",
                dir.resolve(out));
        Map<String, String> fit = rows(out + "/fits.csv", model).getFirst();
        // Held-out responses cost a little more than fitted ones.
        assertThat(number(fit, "cv_nll") - number(fit, "nll")).isBetween(0.0, 15.0);
        Map<String, String> c = rows(out + "/parameters.csv", model).getLast();
        assertThat(number(c, "value")).isStrictlyBetween(number(c, "lower"), number(c, "upper"));
    }

    @Test
    void bothPredictFromTheirSavedFits() {
        for (String model : List.of("nearest", "drift")) {
            Path out = dir.resolve("predicted-" + model);
            Run.ok("predict", dir.resolve("results/" + model), "--stimuli", rot0Stimuli(), "--out", out);
            Map<String, Double> p = parameters("results/" + model, model);
            assertThat(rows(out + "/predictions.csv", model).stream()
                            .filter(row -> row.get("category").equals("A"))
                            .limit(30))
                    .hasSize(30)
                    .allSatisfy(row -> assertThat(number(row, "predicted"))
                            .isCloseTo(
                                    model.equals("nearest")
                                            ? nearestPOfA(row.get("stimulus"), p)
                                            : driftPOfA(p, row.get("stimulus"))[TRIALS.size()],
                                    within(1e-9)));
        }
    }

    private static Path rot0Stimuli() {
        try (Stream<String> lines = Files.lines(STUDY.resolve("stimuli.csv"))) {
            return Files.write(
                    dir.resolve("rot0.csv"),
                    lines.filter(line -> line.matches("(set|rot0),.*")).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @CsvSource({"fit,nearest,nearest:c=4,4", "learn,drift,drift:rate=0.1:c=8,8"})
    void simulatedObserversGiveBackTheirParameters(String command, String model, String truth, double c) {
        Path study = dir.resolve("simulated-" + model);
        Run.ok("simulate", rot0Stimuli(), "--model", truth, "--subjects=1", "--trials=40", "--out", study);
        Run.ok(command, study, "--models", model, "--no-report", "--out", dir.resolve("again-" + model));
        assertThat(parameters("again-" + model, model).get("c")).isCloseTo(c, within(0.2 * c));
    }

    @ParameterizedTest
    @CsvSource({"nearest", "drift"})
    void bothAreRecovered(String model) {
        Path out = dir.resolve("recovered-" + model);
        Run.ok("recover", rot0Stimuli(), "--models", model + ",guess", "--simulations=4", "--out", out);
        assertThat(Run.rows(out.resolve("confusion.csv")))
                .filteredOn(row ->
                        row.get("generating").equals(model) && row.get("fitted").equals(model))
                .singleElement()
                .satisfies(row -> assertThat(number(row, "share")).isEqualTo(1));
    }

    /** In a Java of its own, which knows no model but by its class path. */
    private static Run java(Path more, Object... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + more));
        Stream.of(words).map(Object::toString).forEach(command::add);
        Process process = new ProcessBuilder(command)
                .directory(Run.ROOT.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), printed, "");
    }

    @Test
    void theJarIsAllThatTheCommandNeeds() throws IOException, InterruptedException {
        assertThat(java(jar, Roam.class.getName(), "models").out()).contains("nearest exemplar", "drifting prototype");
    }

    @Test
    void theProgramRuns() throws IOException, InterruptedException {
        // Without the list of services, so that it is the program that registers the model.
        Path classes = Files.createDirectories(dir.resolve("unlisted/mylab"));
        Files.copy(dir.resolve("mylab/classes/mylab/Nearest.class"), classes.resolve("Nearest.class"));
        Run run = java(classes.getParent(), dir.resolve("mylab/Compare.java"));
        assertThat(run.exit()).as(run.out()).isZero();
        assertThat(run.out()).contains("fits best", "ahead of \"nearest exemplar\"");
    }

    @Test
    void aFaultyJarIsExplained() throws IOException, InterruptedException {
        Path clash = ManualsModels.build(dir.resolve("clash"), source -> source.replace("\"drift\"", "\"gcm\""));
        assertThat(java(clash, Roam.class.getName(), "models"))
                .isEqualTo(
                        new Run(2, "cannot add the model mylab.Drift: the name gcm is taken; give it another\n", ""));
        Files.delete(dir.resolve("clash/classes/mylab/Nearest.class"));
        Run missing = java(dir.resolve("clash/classes"), Roam.class.getName(), "models");
        assertThat(missing.exit()).isEqualTo(2);
        assertThat(missing.out()).contains("cannot load a model from the class path", "mylab.Nearest");
    }
}
