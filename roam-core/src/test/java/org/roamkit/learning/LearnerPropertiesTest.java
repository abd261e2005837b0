package org.roamkit.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Cohort;
import org.roamkit.model.Inputs;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** What must hold of every learner, on seeded sets with one to four features and two to four categories. */
class LearnerPropertiesTest {
    private static final int TRIALS = 60;
    private static final List<String> SPECS = List.of("delta", "alcove", "sustain", "rxl1", "rxl3", "recency");

    static Stream<Arguments> cases() {
        return SPECS.stream().flatMap(spec -> IntStream.range(0, 4).mapToObj(seed -> Arguments.of(spec, seed)));
    }

    /** Training, and then the transfer items without feedback. */
    private static Unit unit(int seed) {
        int[] sizes = new int[2 + seed % 3];
        Arrays.fill(sizes, 5);
        StimulusSet set = Simulated.set(seed, 4 - seed, sizes);
        return new Unit("", List.of(), set, Trials.inRandomOrder(set, TRIALS, 1, new Seed(seed).random()));
    }

    private static Parameters typical(String spec, Unit unit, long seed) {
        return new TypicalObserver(Model.parse(spec), unit.set()).draw(0.7, new Seed(seed).random());
    }

    private static double[][] logP(String spec, Unit unit, Parameters parameters) {
        return new Replay(Model.parse(spec), unit, parameters).logProbabilities();
    }

    private static double[] flat(double[][] rows) {
        return Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    }

    private static void assertAlike(double[][] actual, double[][] expected) {
        assertThat(flat(actual)).containsExactly(flat(expected), within(1e-9));
    }

    private static double[][] map(double[][] rows, UnaryOperator<double[]> change) {
        return Arrays.stream(rows).map(change).toArray(double[][]::new);
    }

    private static double[] reversed(double[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> values[values.length - 1 - i])
                .toArray();
    }

    private static Unit moved(Unit unit, UnaryOperator<double[]> change) {
        return unit.in(unit.set().at(unit.set().features(), map(unit.set().points(), change)));
    }

    private static Unit labelled(Unit unit, int[] labels) {
        Trials own = unit.trials();
        return unit.with(new Trials(
                own.stimulus(), own.response(), own.count(), labels, own.feedback(), own.scored(), own.timeline()));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCohortEqualsItsMembersAlone(String spec, int seed) {
        Unit unit = unit(seed);
        Model model = Model.parse(spec);
        // An odd number, so that the vectorised loops have a tail.
        List<Parameters> members =
                IntStream.range(0, 19).mapToObj(m -> typical(spec, unit, m)).toList();
        Map<String, double[]> values = new LinkedHashMap<>();
        for (String name : members.getFirst().values().keySet()) {
            values.put(
                    name,
                    members.stream().mapToDouble(member -> member.get(name)).toArray());
        }
        StimulusSet set = new Inputs(model, unit.set()).set();
        Cohort cohort = model.family().cohort(model, set, values);
        double[][] scores = new double[set.categories().size()][members.size()];
        double[][][] together = new double[members.size()][unit.trials().rows()][];
        for (int row = 0; row < unit.trials().rows(); row++) {
            double[] stimulus = set.points()[unit.trials().stimulus()[row]];
            cohort.score(stimulus, scores);
            for (int m = 0; m < members.size(); m++) {
                together[m][row] = Categorical.normalised(Learner.of(m, scores));
            }
            if (unit.trials().feedback().get(row)) {
                cohort.learn(stimulus, unit.trials().taught(row));
            }
        }
        for (int m = 0; m < members.size(); m++) {
            assertAlike(together[m], logP(spec, unit, members.get(m)));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theUnitsAndOrderOfFeaturesDoNotMatter(String spec, int seed) {
        Unit unit = unit(seed);
        Parameters parameters = typical(spec, unit, seed);
        double[][] expected = logP(spec, unit, parameters);
        Unit rescaled = moved(
                unit,
                point -> IntStream.range(0, point.length)
                        .mapToDouble(j -> point[j] * (j % 2 == 0 ? 0.037 : -2540) + 13 * j)
                        .toArray());
        assertAlike(logP(spec, rescaled, parameters), expected);
        StimulusSet set = unit.set();
        Unit turned = unit.in(set.at(set.features().reversed(), map(set.points(), LearnerPropertiesTest::reversed)));
        assertAlike(logP(spec, turned, parameters), expected);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theNamesOfCategoriesDoNotMatter(String spec, int seed) {
        Unit unit = unit(seed);
        StimulusSet set = unit.set();
        int last = set.categories().size() - 1;
        List<Stimulus> renamed = set.stimuli().stream()
                .map(each -> each.isTrained()
                        ? Stimulus.of(
                                each.id(),
                                "name"
                                        + (last
                                                - set.categories()
                                                        .indexOf(each.categories()
                                                                .getFirst())),
                                each.features())
                        : each)
                .toList();
        int[] labels = IntStream.of(unit.trials().label())
                .map(k -> k == Trials.NONE ? k : last - k)
                .toArray();
        Unit other = labelled(unit.in(StimulusSet.of("", set.features(), renamed)), labels);
        Parameters parameters = typical(spec, unit, seed);
        assertAlike(map(logP(spec, other, parameters), LearnerPropertiesTest::reversed), logP(spec, unit, parameters));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aPredictionDependsOnEarlierFeedbackAlone(String spec, int seed) {
        Unit unit = unit(seed);
        int now = 20 + seed;
        int[] labels = unit.trials().label().clone();
        for (int row = now; row < TRIALS; row++) {
            labels[row] = (labels[row] + 1) % unit.set().categories().size();
        }
        Unit other = labelled(unit.with(unit.trials().answering(new int[labels.length])), labels);
        Parameters parameters = typical(spec, unit, seed);
        double[][] before = logP(spec, unit, parameters);
        double[][] after = logP(spec, other, parameters);
        assertThat(flat(Arrays.copyOf(after, now + 1))).isEqualTo(flat(Arrays.copyOf(before, now + 1)));
        assertThat(flat(after)).isNotEqualTo(flat(before));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aLapseIsAUniformGuessThatChangesNoLearning(String spec, int seed) {
        Unit unit = unit(seed);
        Parameters parameters = typical(spec, unit, seed);
        double[][] mixed = map(
                logP(spec, unit, parameters),
                row -> Arrays.stream(row)
                        .map(each -> Math.log(0.8 * Math.exp(each) + 0.2 / row.length))
                        .toArray());
        Fit fit = Fit.of(unit, Model.parse(fixing(spec + ":lapse=0.2", parameters)));
        assertAlike(
                map(
                        fit.predicted().getFirst(),
                        row -> Arrays.stream(row).map(Math::log).toArray()),
                mixed);
        assertThat(fit.estimate().k()).isZero();
    }

    private static String fixing(String spec, Parameters parameters) {
        return parameters.values().entrySet().stream()
                .map(each -> ":" + each)
                .collect(Collectors.joining("", spec, ""));
    }

    @ParameterizedTest
    @FieldSource("SPECS")
    void namingFeaturesIsLeavingOutTheOthers(String spec) {
        Unit unit = unit(0);
        Unit narrow = unit.in(unit.set().at(List.of("f2", "f4"), map(unit.set().points(), point ->
                new double[] {point[1], point[3]})));
        Parameters parameters = typical(spec, narrow, 1);
        assertAlike(logP(spec + ":features=f2+f4", unit, parameters), logP(spec, narrow, parameters));
    }

    @ParameterizedTest
    @FieldSource("SPECS")
    void withoutScalingFeaturesAreTakenAsTheyAre(String spec) {
        Unit unit = unit(1);
        Parameters parameters = typical(spec, unit, 1);
        Unit scaled = unit.in(new Inputs(Model.parse(spec), unit.set()).set());
        double[][] expected = logP(spec, unit, parameters);
        assertAlike(logP(spec + ":scale=none", scaled, parameters), expected);
        Unit halved =
                moved(scaled, point -> Arrays.stream(point).map(x -> x / 2).toArray());
        if (parameters.has("c") && !spec.equals("alcove")) {
            assertAlike(
                    logP(spec + ":scale=none", halved, parameters.with(Map.of("c", 2 * parameters.get("c")))),
                    expected);
        }
        assertThat(flat(logP(spec + ":scale=none", halved, parameters))).isNotEqualTo(flat(expected));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void withRoomForEveryTraceTheRoamingLearnerIsRecency(int seed) {
        Unit unit = unit(seed);
        Parameters parameters = typical("recency", unit, seed);
        double[][] expected = logP("recency", unit, parameters);
        assertAlike(logP("rxl5", unit, parameters), expected);
        assertAlike(logP("rxl50", unit, parameters), expected);
        assertThat(flat(logP("rxl1", unit, parameters))).isNotEqualTo(flat(expected));
    }

    @Test
    void alcovePassesItsTargetOnlyIfAllowed() {
        StimulusSet set = StimulusSet.of("", List.of("x"), List.of(Stimulus.of("a", "A", 0), Stimulus.of("b", "B", 1)));
        // Both units answer the stimulus, with 1 and 1/2, so that a full step gives O = 1 + 1/4.
        var parameters =
                new Parameters(Map.of("c", Math.log(2), "phi", 1.0, "rate.weights", 1.0, "rate.attention", 0.0));
        Map.of("alcove", 1.0, "alcove:overshoot=allow", 1.25).forEach((spec, output) -> {
            Categorizer learner = Model.parse(spec).categorizer(set, parameters);
            double[] stimulus = {0};
            learner.logProbabilities(stimulus);
            learner.learn(stimulus, 0);
            double[] logP = learner.logProbabilities(stimulus);
            assertThat(logP[0] - logP[1]).isCloseTo(2 * output, within(1e-12));
        });
    }

    @Test
    void equalAttentionAndFixedParametersAreKeptAndNotCounted() {
        Unit unit = unit(0);
        Fit free = Fit.of(unit, Model.parse("rxl2"));
        Fit held = Fit.of(unit, Model.parse("rxl2:attention=equal:forgetting=0"));
        assertThat(free.estimate().k()).isEqualTo(4 + 3);
        assertThat(held.estimate().k()).isEqualTo(3);
        assertThat(held.parameters().values())
                .containsAllEntriesOf(Map.of(
                        "alpha.f1", 0.25, "alpha.f2", 0.25, "alpha.f3", 0.25, "alpha.f4", 0.25, "forgetting", 0.0));
    }

    /** The accuracy is measured afresh, in other orders than the draw was tuned on. */
    @ParameterizedTest
    @FieldSource("SPECS")
    void aTypicalLearnerReachesTheWantedAccuracy(String spec) {
        StimulusSet set = Simulated.set(5, 4, 5, 5);
        double accuracy = IntStream.range(0, 20)
                .mapToDouble(seed -> {
                    Trials trials = Trials.inRandomOrder(
                            set, 200, new Seed(seed).with("order").random());
                    var unit = new Unit("", List.of(), set, trials);
                    double[][] logP = logP(spec, unit, typical(spec, unit, seed));
                    return IntStream.range(150, 200)
                                    .mapToDouble(row -> Math.exp(logP[row][trials.label()[row]]))
                                    .sum()
                            / 50;
                })
                .average()
                .orElseThrow();
        assertThat(accuracy).isCloseTo(0.7, within(0.02));
    }
}
