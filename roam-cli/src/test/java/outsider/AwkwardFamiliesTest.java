package outsider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.InputException;
import org.roamkit.cli.Run;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The contract as someone outside Roam's packages meets it, with the models that its authors did not think of. */
class AwkwardFamiliesTest {
    private static final double NEVER = Double.NEGATIVE_INFINITY;
    private static final Parameter C = Parameter.positive("c", 0.1, 10, "how sure");
    private static final int[][] COUNTS = {{6, 2, 2}, {2, 6, 2}, {1, 1, 8}, {3, 3, 4}};
    private static final StimulusSet SET = set("", "A", "B", "C");
    private static final Unit UNIT = new Unit("ann", List.of(), SET, Trials.ofCounts(COUNTS));

    @TempDir
    Path dir;

    private record Own(String name, List<Parameter> parameters, BiFunction<StimulusSet, Parameters, Categorizer> code)
            implements Family {
        @Override
        public String title() {
            return name + " <b>";
        }

        @Override
        public String claim() {
            return "a test: none";
        }

        @Override
        public Categorizer categorizer(Model model, StimulusSet set, Parameters values) {
            return code.apply(set, values);
        }
    }

    private static StimulusSet set(String name, String... labels) {
        return StimulusSet.of(
                name,
                List.of("x", "y"),
                List.of(
                        Stimulus.of("s1", labels[0], 1, 0),
                        Stimulus.of("s2", labels[1], 0, 1),
                        Stimulus.of("s3", labels[2], 0, 0),
                        Stimulus.of("s4", "", 1, 1)));
    }

    private static void register(
            String name, BiFunction<StimulusSet, Parameters, Categorizer> code, Parameter... parameters) {
        Families.register(new Own(name, List.of(parameters), code));
    }

    private static Fit fit(String spec) {
        return Fit.of(UNIT, Model.parse(spec));
    }

    /** The multinomial nll of COUNTS, given weights in proportion to P. */
    private static double nll(IntFunction<double[]> weights) {
        double nll = 0;
        for (int i = 0; i < COUNTS.length; i++) {
            double[] own = weights.apply(i);
            for (int k = 0, trials = 0; k < own.length; k++) {
                for (int n = 1; n <= COUNTS[i][k]; n++) {
                    nll -= Math.log(own[k] / Arrays.stream(own).sum() * ++trials / n);
                }
            }
        }
        return nll;
    }

    private static void assertIsRefused(String spec, String... words) {
        assertThatThrownBy(() -> fit(spec)).isInstanceOf(InputException.class).hasMessageContainingAll(words);
    }

    /** Every command that takes a model, with its report. */
    private void useEverywhere(String model) throws IOException {
        Path study = dir.resolve("study");
        Files.writeString(
                Files.createDirectories(study).resolve("stimuli.csv"),
                "stimulus,category,x,y\ns1,A,1,0\ns2,B,0,1\ns3,C,0,0\ns4,,1,1\n");
        Run.ok("simulate", study, "--model", model, "--subjects=2", "--out", dir.resolve("sim"));
        Run.ok(
                "fit",
                dir.resolve("sim"),
                "--models",
                model,
                "--cross-validate=2",
                "--bootstrap=20",
                "--out",
                dir.resolve("fit"));
        assertThat(dir.resolve("fit/report.html"))
                .content(StandardCharsets.UTF_8)
                .contains(model + " &lt;b&gt;", "A test: none.", "by sampling those evenly")
                .doesNotContain(model + " <b>", "Levenberg");
        Run.ok("predict", dir.resolve("fit"), "--stimuli", study.resolve("stimuli.csv"), "--out", dir.resolve("new"));
        assertThat(Run.rows(dir.resolve("new/predictions.csv")))
                .filteredOn(row -> row.get("model").equals(model))
                .hasSize(2 * 4 * 3);
        Run.ok("recover", study, "--models", model + ",guess", "--simulations=2", "--out", dir.resolve("recover"));
        Run.ok("learn", dir.resolve("sim"), "--models", model + ",delta", "--out", dir.resolve("learn"));
    }

    @Test
    void noParameters() throws IOException {
        register("bare", (_, _) -> x -> new double[] {x[0], x[1], 0});
        double expected = nll(i -> new double[] {Math.exp(SET.points()[i][0]), Math.exp(SET.points()[i][1]), 1});
        assertThat(fit("bare").estimate().k()).isZero();
        assertThat(fit("bare").estimate().nll()).isCloseTo(expected, within(1e-10));
        assertThat(fit("bare:lapse=free").estimate().k()).isOne();
        useEverywhere("bare");
    }

    @Tag("slow")
    @Test
    void aParameterForEachCategoryAndFeature() throws IOException {
        register(
                "linear",
                (set, p) -> x -> set.categories().stream()
                        .mapToDouble(k -> p.get("v." + k + ".x") * x[0]
                                + p.get("v." + k + ".y") * x[1]
                                + Math.log(p.get("b." + k)))
                        .toArray(),
                Parameter.between("v.CATEGORY.FEATURE", -8, 8, "a slope"),
                Parameter.bias("b", "a leaning"));
        // With the fourth stimulus left out and one category as the reference, the model is saturated.
        int[][] three = {COUNTS[0], COUNTS[1], COUNTS[2], {0, 0, 0}};
        Fit fit = Fit.of(UNIT.with(Trials.ofCounts(three)), Model.parse("linear:v.C.x=0:v.C.y=0"));
        assertThat(fit.estimate().k()).isEqualTo(6);
        assertThat(fit.deviance()).isCloseTo(0, within(1e-3));
        assertThat(fit.parameters().get("v.A.x")).isCloseTo(Math.log(6.0 / 2 / (1.0 / 8)), within(0.05));
        assertThat(fit.parameters().get("b.C")).isCloseTo(0.8, within(0.01));
        assertThat(fit("linear:bias=equal").estimate().k()).isEqualTo(6);
        assertIsRefused("linear:v.D.x=1", "no parameter or option", "v.D.x");
        useEverywhere("linear");
    }

    @Test
    void aParameterKeepsItsCapitalsAndCanBeFixedInAnyCase() {
        register(
                "camel",
                (set, p) -> x -> new double[] {p.each("slopeOf", set.features())[0] * x[0], 0, 0},
                Parameter.between("slopeOf.FEATURE", -5, 5, "a slope"));
        for (String spec : List.of("camel:slopeOf.x=2", "camel:SLOPEOF.x=2")) {
            assertThat(fit(spec).estimate().nll())
                    .isCloseTo(nll(i -> new double[] {Math.exp(2 * SET.points()[i][0]), 1, 1}), within(1e-10));
        }
        assertThat(fit("camel:features=y").parameters().values()).containsOnlyKeys("slopeOf.y");
    }

    @Test
    void aResponseThatIsRuledOutNeedsLapses() {
        register(
                "strict",
                (_, _) -> x -> x[0] > x[1]
                        ? new double[] {0, NEVER, NEVER}
                        : x[1] > x[0] ? new double[] {NEVER, 0, NEVER} : new double[] {NEVER, NEVER, 0});
        assertIsRefused("strict", "probability 0", "ann", "s1", ":lapse=free");
        // 16 of the 40 responses break the rule, and two lapses in three do.
        assertThat(fit("strict:lapse=free").parameters().get("lapse")).isCloseTo(0.6, within(2e-3));
        assertThat(fit("strict:lapse=0.3").estimate().nll())
                .isCloseTo(
                        nll(i -> IntStream.range(0, 3)
                                .mapToDouble(k -> k == Math.min(i, 2) ? 0.8 : 0.1)
                                .toArray()),
                        within(1e-10));
    }

    @Test
    void aCategoryThatIsRuledOutAndNeverChosenCostsNothing() {
        register("twoonly", (_, p) -> _ -> new double[] {Math.log(p.get("c")), 0, NEVER}, C);
        Fit fit = Fit.of(
                UNIT.with(Trials.ofCounts(new int[][] {{3, 1, 0}, {6, 2, 0}, {3, 1, 0}, {0, 0, 0}})),
                Model.parse("twoonly"));
        assertThat(fit.parameters().get("c")).isCloseTo(3, within(0.02));
        assertIsRefused("twoonly", "probability 0");
    }

    @Test
    void aVeryLowProbabilityIsNotZero() {
        register("steep", (_, _) -> _ -> new double[] {0, -1000, -1000});
        assertThat(fit("steep").estimate().nll())
                .isCloseTo(28_000 + nll(_ -> new double[] {1, 1, 1}) - 40 * Math.log(3), within(1e-8));
    }

    @Test
    void theSearchAvoidsNaN() {
        register(
                "holed",
                (_, p) -> _ -> new double[] {0, 0, Math.log(p.get("t"))},
                Parameter.between("t", -10, 3, "odds"));
        assertThat(fit("holed").parameters().get("t")).isCloseTo(16.0 / 12, within(0.01));
        assertIsRefused("holed:t=-1", "NaN", "[1.0, 0.0]");
        register("broken", (_, _) -> _ -> new double[] {Double.NaN, 0, 0}, C);
        assertIsRefused("broken", "NaN");
        assertThat(Run.refused("simulate", "experiment2", "--model=broken", "--out", dir))
                .contains("2 categories, and gives 3");
        register("nothing", (_, _) -> _ -> new double[] {NEVER, NEVER}, C);
        assertThat(Run.refused("simulate", "experiment2", "--model=nothing", "--out", dir))
                .contains("[-Infinity, -Infinity]");
    }

    @Test
    void slipsInTheCodeAreNamed() {
        register("few", (_, _) -> _ -> new double[2], C);
        assertIsRefused("few", "3 categories, and gives 2");
        register("many", (_, _) -> _ -> new double[4], C);
        assertIsRefused("many", "3 categories, and gives 4");
        register("beyond", (_, _) -> x -> new double[] {x[0], x[1], x[2]}, C);
        assertIsRefused("beyond", "AwkwardFamiliesTest.java line", "Index 2");
        register("typo", (_, p) -> _ -> new double[] {p.get("k"), 0, 0}, C);
        assertIsRefused("typo", "typo", "no parameter", "there are c");
        register("forgetful", (_, _) -> new Categorizer() {
            @Override
            public double[] logProbabilities(double[] stimulus) {
                return new double[3];
            }

            @Override
            public void learn(double[] stimulus, int category) {}
        });
        assertIsRefused("forgetful", "learns()");
    }

    @Test
    void aModelThatDoesNotRepeatItselfIsRefused() {
        var random = new Random(1);
        register("noisy", (_, p) -> _ -> new double[] {p.get("c") * random.nextGaussian(), 0, 0}, C);
        assertIsRefused("noisy", "two different likelihoods");
    }

    @Test
    void aFalseSharpnessIsRefused() {
        register(
                "blunt",
                (_, p) -> x -> new double[] {p.get("c") * x[0] - 2, p.get("c") * x[1] - 2, 0},
                Parameter.sharpness("c", 0.01, 100, "not on all"));
        assertIsRefused("blunt", "a sharpness must multiply every ln P");
    }

    @Test
    void changingAStimulusDoesNoHarm() {
        register("greedy", (_, p) -> x -> new double[] {x[0] *= p.get("c"), x[1] *= p.get("c"), 0}, C);
        double c = fit("greedy").parameters().get("c");
        assertThat(fit("greedy").estimate().nll())
                .isCloseTo(
                        nll(i -> new double[] {Math.exp(c * SET.points()[i][0]), Math.exp(c * SET.points()[i][1]), 1}),
                        within(1e-10));
    }

    @Test
    void jointSetsShareTheParameters() {
        register(
                "leaning",
                (set, p) -> _ -> Arrays.stream(p.each("b", set.categories()))
                        .map(Math::log)
                        .toArray(),
                Parameter.bias("b", "a leaning"));
        Trials others = Trials.ofCounts(new int[][] {{2, 0, 0}, {2, 0, 0}, {2, 0, 0}, {4, 0, 0}});
        Fit joint = new Fitter(
                        List.of(UNIT, new Unit("ann", List.of(), set("two", "A", "B", "C"), others)), Search.DEFAULT)
                .fit(Model.parse("leaning"));
        assertThat(joint.estimate().k()).isEqualTo(2);
        assertThat(joint.parameters().each("b", SET.categories()))
                .containsExactly(new double[] {0.44, 0.24, 0.32}, within(2e-3));
        var unlike = new Fitter(
                List.of(UNIT, new Unit("ann", List.of(), set("two", "D", "E", "F"), others)), Search.DEFAULT);
        assertThatThrownBy(() -> unlike.fit(Model.parse("leaning"))).hasMessageContaining("cannot share its biases");
    }

    @Test
    void declarationsThatASpecCouldNotTellApartAreRefused() {
        BiFunction<StimulusSet, Parameters, Categorizer> flat = (_, _) -> _ -> new double[3];
        for (String taken : List.of("gcm", "rxm", "paper", "learners")) {
            assertThatThrownBy(() -> register(taken, flat)).hasMessageContaining("the name " + taken + " is taken");
        }
        assertThatThrownBy(() -> register("my model", flat)).hasMessageContaining("lower-case letter");
        assertThatThrownBy(() -> register("rxm2", flat)).hasMessageContaining("is taken");
        assertThatThrownBy(() -> register("mine", flat, C, C)).hasMessageContaining("c twice");
        assertThatThrownBy(() -> register("mine", flat, Parameter.between("lapse", 0, 1, "")))
                .hasMessageContaining("another name");
        assertThatThrownBy(() -> register("mine", flat, Parameter.between("a:b", 0, 1, "")))
                .hasMessageContaining("a:b");
        assertThatThrownBy(() -> Parameter.between("t", 0, Double.POSITIVE_INFINITY, ""))
                .hasMessageContaining("must be finite");
        // None of those was kept, and the same family twice is no clash.
        register("mine", flat);
        register("mine", flat);
        register("pairs", flat, Parameter.between("q.FEATURE.FEATURE", 0, 1, ""));
        assertIsRefused("pairs", "a search of its own");
    }
}
