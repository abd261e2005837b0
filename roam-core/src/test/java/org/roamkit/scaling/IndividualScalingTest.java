package org.roamkit.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roamkit.numeric.Seed;

class IndividualScalingTest {
    private static final double[][] WEIGHTS = {{3, 1}, {2.5, 2}, {1, 2}, {3, 0.5}};

    private static List<Judgements> observers(Simulated truth, Function<Simulated, Judgements> task) {
        return Arrays.stream(WEIGHTS).map(truth::stretched).map(task).toList();
    }

    private static IndividualScaling.Fit fit(List<Judgements> observers) {
        return new IndividualScaling(observers, Scaling.Options.DEFAULT).fit(2, Seed.DEFAULT);
    }

    /** The largest error, in units of the true axes' standard deviations, of the weights in their better order. */
    private static double weightError(IndividualScaling.Fit fit, Simulated truth) {
        double[] errors = new double[2];
        for (int axis = 0; axis < 2; axis++) {
            int own = axis;
            double sd = Math.sqrt(StatUtils.populationVariance(Arrays.stream(truth.points())
                    .mapToDouble(point -> point[own])
                    .toArray()));
            for (int observer = 0; observer < WEIGHTS.length; observer++) {
                for (int order = 0; order < 2; order++) {
                    errors[order] = Math.max(
                            errors[order],
                            Math.abs(fit.weights()[observer][axis ^ order] / sd - WEIGHTS[observer][axis]));
                }
            }
        }
        return Math.min(errors[0], errors[1]);
    }

    @Property(tries = 12, seed = "1")
    void theGradientMatchesFiniteDifferences(@ForAll long seed, @ForAll Transform transform) {
        Simulated some = Simulated.of(6, 2, seed);
        var loss = new WeightedLoss(
                List.of(
                        new Stress(some.noisy(0.3), transform),
                        new TriadLikelihood(some.triads(40, 1)),
                        new OddLikelihood(some.oddOnes(40))),
                List.of(new int[] {0, 1, 2, 3, 4, 5}, new int[] {2, 3, 4, 5, 6, 7}, new int[] {0, 2, 3, 5, 6, 7}),
                8,
                3);
        ScalingTest.assertGradient(
                loss.function(), some.random().doubles(3 * (8 + 3), -2, 2).toArray());
    }

    @Property(tries = 10, seed = "2")
    void exactDistancesGiveTheWeightsThoughEachObserverLacksSomePairs(@ForAll long seed) {
        Simulated truth = Simulated.of(12, 2, seed);
        IndividualScaling.Fit found = fit(observers(truth, own -> own.matrix(0.6, distance -> distance)));
        assertThat(weightError(found, truth)).isLessThan(1e-4);
        // Four observers who each lack pairs can be too few to show that they differ; with every pair they do.
        assertThat(found.group().flags()).isSubsetOf(Embedding.SAME_WEIGHTS);
        assertThat(truth.stretched(WEIGHTS[2]).missedBy(found.observers().get(2).points()))
                .isLessThan(1e-8);
        assertThat(fit(observers(truth, own -> own.matrix(1, distance -> distance)))
                        .group()
                        .flags())
                .isEmpty();
    }

    @Test
    void choicesGiveTheWeightsToo() {
        Simulated truth = Simulated.of(10, 2, 3);
        assertThat(weightError(fit(observers(truth, own -> own.triads(4000, 1))), truth))
                .isLessThan(0.4);
        assertThat(weightError(fit(observers(truth, own -> own.oddOnes(4000))), truth))
                .isLessThan(0.4);
    }

    @Property(tries = 8, seed = "4")
    void neitherTheOrderOfObserversNorTheUnitMatters(@ForAll long seed, @ForAll boolean isTiny) {
        double unit = isTiny ? 1e-6 : 1e6;
        List<Judgements> plain = observers(Simulated.of(10, 2, seed), own -> own.noisy(0.3));
        List<Judgements> other = plain.reversed().stream()
                .<Judgements>map(own -> Dissimilarities.of(
                        own.stimuli(),
                        Arrays.stream(own.dissimilarities().delta)
                                .map(row -> MathArrays.scale(unit, row))
                                .toArray(double[][]::new)))
                .toList();
        assertThat(MathArrays.scale(1 / unit, fit(other).weights()[3]))
                .containsExactly(fit(plain).weights()[0], within(1e-3));
    }

    @Test
    @Tag("slow")
    void aCrowdOfLikeObserversWithFewTrialsIsNotSaidToDiffer() {
        Simulated truth = Simulated.of(12, 2, 5).stretched(2, 2);
        IndividualScaling.Fit found = new IndividualScaling(
                        Stream.generate(() -> truth.oddOnes(10)).limit(120).toList(),
                        new Scaling.Options(Transform.RATIO, TriadMethod.LIKELIHOOD, 2))
                .fit(2, Seed.DEFAULT);
        assertThat(found.group().flags()).contains(Embedding.SAME_WEIGHTS);
        assertThat(found.typical()[0]).isLessThan(5);
    }

    /** Of ten simulated groups of eight who judge a plane, how many are said to differ in their weights. */
    private static long saidToDiffer(int dims, Transform transform, BiFunction<Simulated, Integer, Judgements> judge) {
        var options = new Scaling.Options(transform, TriadMethod.LIKELIHOOD, 1);
        return IntStream.range(0, 10)
                .mapToObj(seed -> Simulated.of(12, 2, seed))
                .map(truth -> IntStream.range(0, 8)
                        .mapToObj(who -> judge.apply(truth, who))
                        .toList())
                .map(group -> new IndividualScaling(group, options).fit(dims, Seed.DEFAULT))
                .filter(fit -> !fit.group().flags().contains(Embedding.SAME_WEIGHTS))
                .count();
    }

    /** On a scale of nine steps. */
    private static Judgements rated(Simulated seen, double offset, double slope, double noise) {
        return seen.matrix(
                1,
                distance -> Math.clamp(Math.rint(seen.random().nextGaussian(offset + slope * distance, noise)), 0, 8));
    }

    @Test
    void aDimensionTooManyIsNoDifferenceInWeights() {
        assertThat(saidToDiffer(4, Transform.RATIO, (truth, _) -> rated(truth, 0, 2, 1)))
                .isZero();
        assertThat(saidToDiffer(4, Transform.RATIO, (truth, _) -> truth.triads(200, 1)))
                .isZero();
    }

    @Test
    void howPeopleUseTheScaleIsNoDifferenceInWeights() {
        for (Transform transform : Transform.values()) {
            assertThat(saidToDiffer(
                            2, transform, (truth, who) -> rated(truth.stretched(1.4, 0.7), 0.4 * who, 1.5, 0.7)))
                    .isZero();
        }
        assertThat(saidToDiffer(
                        2,
                        Transform.RATIO,
                        (truth, who) -> truth.stretched(2 + who, 2 + who).noisy(0.5)))
                .isZero();
    }

    @Test
    void guessingIsNoDifferenceInWeights() {
        assertThat(saidToDiffer(
                        4,
                        Transform.RATIO,
                        (truth, who) -> who % 2 == 0 ? rated(truth, 0, 2, 0.5) : rated(truth, 4, 0, 3)))
                .isZero();
    }

    @Test
    void weightsThatDoDifferAreFound() {
        assertThat(saidToDiffer(
                        2,
                        Transform.RATIO,
                        (truth, who) -> rated(truth.stretched(0.6 + 0.11 * who, 1.4 - 0.11 * who), 0, 2, 1)))
                .isEqualTo(10);
        assertThat(saidToDiffer(
                        2,
                        Transform.RATIO,
                        (truth, who) -> truth.stretched(0.6 + 0.11 * who, 1.4 - 0.11 * who)
                                .triads(400, 1)))
                .isEqualTo(10);
    }

    @Test
    void aDimensionThatSomeoneIgnoresHasAWeightOfZero() {
        Simulated truth = Simulated.of(10, 2, 6);
        List<Judgements> all = Stream.of(truth.stretched(3, 1), truth.stretched(2, 2), truth.stretched(3, 0))
                .<Judgements>map(own -> own.noisy(0))
                .toList();
        assertThat(fit(all).weights()[2]).containsOnlyOnce(0.0);
    }
}
