package org.roamkit.cli;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.PublishedData;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.StudyReader;
import org.roamkit.model.Model;
import org.roamkit.model.Replay;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** {@code roam simulate} with observers who learn, and in a study's own orders. */
class SimulatedLearnersTest {
    static final Path SHEPARD = Run.ROOT.resolve("examples/shepard");
    private static final String ALCOVE = "alcove:c=5.8219:phi=1.9539:rate.weights=0.0754:rate.attention=0.9856";
    private static final String SUSTAIN = "sustain:r=9.01245:beta=1.252233:d=16.924073:eta=0.092327";

    @TempDir
    Path dir;

    private Path simulate(Path study, String options) {
        Path out = dir.resolve("simulated");
        Run.ok(Stream.concat(Stream.of("simulate", study, "--out", out), Stream.of(options.split(" ")))
                .toArray());
        return out;
    }

    /** The share of errors in each of 16 blocks, for one type after another. */
    private double[] classicErrors(String spec, int subjects) {
        Path out = simulate(
                SHEPARD, "--model " + spec + " --blocks 16 --block-trials 16 --trials 0 --subjects " + subjects);
        double[] errors = new double[6 * 16];
        try (Table table = Table.open(out.resolve("responses.csv"), ReadOptions.DETECT)) {
            int set = table.find("set");
            int block = table.find("block");
            int correct = table.find("correct");
            while (table.next()) {
                int at = 16 * (table.text(set).charAt("type".length()) - '1') + Integer.parseInt(table.text(block)) - 1;
                errors[at] += table.text(correct).equals("0") ? 1.0 / (16 * subjects) : 0;
            }
        }
        return errors;
    }

    @ParameterizedTest
    @ValueSource(strings = {ALCOVE, SUSTAIN})
    void shepardsTypesComeInTheirOrder(String spec) {
        double[] errors = classicErrors(spec, 200);
        double[] byType = IntStream.range(0, 6)
                .mapToDouble(
                        type -> Arrays.stream(errors, 16 * type, 16 * type + 16).sum())
                .toArray();
        assertThat(byType[0]).isLessThan(byType[1]);
        assertThat(Arrays.stream(byType, 2, 5)).allMatch(own -> byType[1] < own && own < byType[5]);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({ALCOVE + ",0.141", SUSTAIN + ",0.066"})
    void theClassicSimulationsFitNosofskysDataAsTheyShould(String spec, double expected) {
        List<Map<String, String>> people = Run.rows(PublishedData.path("nosofsky1994/errors.csv"));
        double[] errors = classicErrors(spec, 2000);
        assertThat(IntStream.range(0, errors.length)
                        .mapToDouble(i -> Math.pow(
                                errors[i] - Double.parseDouble(people.get(i).get("error")), 2))
                        .sum())
                .isCloseTo(expected, within(0.005));
    }

    @Test
    void theExampleIsWhatItsReadmeSaysItIs() throws IOException {
        Matcher command = Pattern.compile("roam simulate examples/shepard (.*) --out ")
                .matcher(Files.readString(SHEPARD.resolve("README.md")));
        assertThat(command.find()).isTrue();
        Path out = simulate(SHEPARD, command.group(1));
        Stream.of("stimuli.csv", "responses.csv", "truth.csv")
                .forEach(name -> assertThat(out.resolve(name)).hasSameTextualContentAs(SHEPARD.resolve(name)));
    }

    @Test
    void aLearnerTrainsToTheCriterionAndThenLearnsNoMore() {
        Path out = simulate(
                SHEPARD, "--model delta:rate=0.02:phi=3 --set type1 --block-trials 16 --trials 40 --subjects 100");
        Map<String, Double> right = Run.rows(out.resolve("responses.csv")).stream()
                .collect(groupingBy(
                        row -> row.get("phase").equals("test")
                                ? "test " + (Integer.parseInt(row.get("block")) > 10)
                                : row.get("block"),
                        averagingDouble(row -> Integer.parseInt(row.get("stimulus")) <= 4
                                        == row.get("response").equals("A")
                                ? 1
                                : 0)));
        assertThat(right.get("1")).isLessThan(0.6);
        assertThat(right.get("test false")).isGreaterThan(0.7).isCloseTo(right.get("test true"), within(0.02));
    }

    @Test
    void exemplarsAreShownInTheProportionsThatTheTableGives() throws IOException {
        Path stimuli = Files.writeString(
                dir.resolve("stimuli.csv"), "stimulus,category,shown,x\na,A,0.3,0\nb,A,0.2,1\nc,B,0.5,2\nd,,,3\n");
        Path out = simulate(stimuli, "--model recency --blocks 3 --block-trials 20 --trials 0 --subjects 1");
        assertThat(Run.rows(out.resolve("responses.csv")).stream()
                        .collect(groupingBy(row -> row.get("stimulus"), counting())))
                .isEqualTo(Map.of("a", 18L, "b", 12L, "c", 30L));
        out = simulate(stimuli, "--model gcm --blocks 1000 --block-trials 3 --trials 0 --subjects 1");
        assertThat(Run.rows(out.resolve("responses.csv")).stream()
                        .filter(row -> row.get("stimulus").equals("b"))
                        .count())
                .isBetween(550L, 650L);
    }

    /** Three subjects, with tests amid training, feedback that is sometimes withheld or contrary, and misses. */
    private Path trialFile(boolean ownStimuli) throws IOException {
        var random = new SplittableRandom(1);
        var text = new StringBuilder("subject,phase,block,trial,x,y,category,feedback,response\n");
        for (int subject = 1; subject <= 3; subject++) {
            for (int trial = 0; trial < 80 + 20 * subject; trial++) {
                double x = ownStimuli ? random.nextDouble(subject) : random.nextInt(3) / 2.0;
                boolean isTest = trial % 20 >= 15;
                text.append("s%d,%s,%d,%d,%s,%d,%s,%d,%s\n"
                        .formatted(
                                subject,
                                isTest ? "test" : "practice",
                                trial / 20 + 1,
                                trial + 1,
                                x,
                                random.nextInt(2),
                                x + 0.3 * random.nextGaussian() > 0.5 ? "high" : "low",
                                isTest || random.nextInt(8) == 0 ? 0 : 1,
                                random.nextInt(20) == 0 ? "" : x + random.nextGaussian() > 0.5 ? "high" : "low"));
            }
        }
        return Files.writeString(dir.resolve("trials.csv"), text);
    }

    private static List<?> task(Unit unit) {
        Trials trials = unit.trials();
        return IntStream.range(0, trials.rows())
                .mapToObj(row -> List.of(
                        Arrays.toString(unit.set().points()[trials.stimulus()[row]]),
                        trials.label()[row],
                        trials.taught(row),
                        trials.response()[row] == Trials.NONE,
                        trials.timeline().phase(row),
                        trials.timeline().block()[row],
                        trials.timeline().trial()[row]))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"alcove,false", "alcove,true", "gcm,false", "gcm,true"})
    void whatIsSimulatedInAStudysOrderIsReadInThatOrder(String spec, boolean ownStimuli) throws IOException {
        Path file = trialFile(ownStimuli);
        Path out = simulate(file, "--features x,y --order study --subjects 4 --model " + spec);
        assertThat(Files.exists(out.resolve("stimuli.csv"))).isEqualTo(!ownStimuli);
        StudyReader reader = new StudyReader().withLearning(true).withFeatures(List.of("x", "y"));
        List<Unit> real = reader.read(file).units();
        Study simulated = reader.read(out);
        assertThat(simulated.simulated()).isTrue();
        assertThat(simulated.units()).hasSize(4);
        assertThat(real.getFirst().trials().timeline().phases()).hasSize(10);
        Model model = Model.parse(spec);
        for (int u = 0; u < 4; u++) {
            Unit own = simulated.units().get(u);
            Unit source = real.get(u % 3);
            assertThat(task(own)).isEqualTo(task(source));
            var parameters = new TypicalObserver(model, source.set()).draw(0.7, Seed.DEFAULT.random());
            double[] last = new Replay(model, source, parameters).logProbabilities()[70];
            assertThat(new Replay(model, own, parameters).logProbabilities()[70])
                    .containsExactly(last, within(1e-9));
        }
    }

    @Test
    void eachSubjectsFitGoesThroughTheirOwnTrials() {
        Path fits = dir.resolve("fits");
        Run.ok("learn", SHEPARD, "--where", "set=type2", "--models", "rxl2", "--no-report", "--out", fits);
        String chosen = "--where subject=sim09 --where subject=sim11";
        Path out = simulate(SHEPARD, "--model rxl2 --order study " + chosen + " --from " + fits);
        assertThat(Run.rows(out.resolve("truth.csv")))
                .allMatch(row -> row.get("source").equals(row.get("order")))
                .map(row -> List.of(row.get("source"), row.get("parameter"), row.get("value")))
                .isEqualTo(Run.rows(fits.resolve("parameters.csv")).stream()
                        .filter(row -> List.of("sim09", "sim11").contains(row.get("subject")))
                        .map(row -> List.of(row.get("subject"), row.get("parameter"), row.get("value")))
                        .toList());
        // In a new order a fitted learner begins knowing nothing.
        out = simulate(
                SHEPARD,
                "--model rxl2 --set type2 --blocks 1 --block-trials 1 --trials 0 --subjects 1000 --from " + fits);
        assertThat(Run.rows(out.resolve("responses.csv")).stream()
                        .filter(row -> row.get("correct").equals("1"))
                        .count())
                .isBetween(450L, 550L);
    }

    @ParameterizedTest
    @CsvSource({
        "--order study --blocks 3, leave out --trials",
        "--order study --pool, leave out --by and --pool",
        "--order study --by block, leave out --by and --pool",
        "--order study --task pairs, are for categorization",
        "--order study --subjects 0, --subjects must be 1 or more",
        "--order study --subjects 2000000000, limit of 50 million",
        "--blocks 1000 --subjects 1000, limit of 50 million",
        "--blocks 0 --trials 0, would have no trials",
        "--block-trials 0, at least 1 trial"
    })
    void optionsThatMakeNoSenseAreRefused(String options, String message) {
        assertThat(Run.refused(Stream.concat(
                                Stream.of("simulate", SHEPARD, "--model", "delta", "--out", dir),
                                Stream.of(options.split(" ")))
                        .toArray()))
                .contains(message);
    }

    @Test
    void aDesignHasNoOrderOfItsOwn() {
        assertThat(Run.refused("simulate", "experiment2", "--model", "delta", "--order", "study", "--out", dir))
                .contains("needs a study with responses");
    }
}
