package org.roamkit.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roamkit.numeric.Lbfgs;
import org.roamkit.numeric.Normal;
import org.roamkit.numeric.Seed;

class ScalingTest {
    private static Embedding fit(Judgements judgements, Transform transform, int dims) {
        return new Scaling(judgements, new Scaling.Options(transform, TriadMethod.LIKELIHOOD, 0))
                .fit(dims, Seed.DEFAULT);
    }

    @Property(tries = 30, seed = "1")
    void gradientsMatchFiniteDifferences(@ForAll long seed, @ForAll Transform transform, @ForAll boolean sparse) {
        Simulated truth = Simulated.of(14, 2, seed);
        double[] x = Points.flatten(Simulated.of(14, 3, seed + 1).points());
        Dissimilarities tied = truth.matrix(sparse ? 0.5 : 1, Math::ceil);
        for (Loss loss : List.of(
                new Stress(tied, transform),
                new TriadLikelihood(truth.triads(sparse ? 20 : 300, 1)),
                new OddLikelihood(truth.oddOnes(sparse ? 20 : 300)))) {
            assertGradient(loss.in(3, sparse ? 0.3 : 0), x);
        }
    }

    static void assertGradient(Lbfgs.Function function, double[] x) {
        double[] gradient = new double[x.length];
        function.evaluate(x, gradient);
        for (int at = 0; at < x.length; at++) {
            double[] moved = x.clone();
            moved[at] += 1e-6;
            double above = function.evaluate(moved, new double[x.length]);
            moved[at] -= 2e-6;
            double below = function.evaluate(moved, new double[x.length]);
            assertThat(gradient[at]).isCloseTo((above - below) / 2e-6, within(1e-4));
        }
    }

    @Property(tries = 50, seed = "2")
    void ordinalDisparitiesAreTheIsotonicRegression(@ForAll long seed) {
        var random = new Seed(seed).random();
        double[] delta = random.ints(15, 0, 6).asDoubleStream().toArray();
        double[] distances =
                Arrays.stream(delta).map(each -> each + 8 * random.nextDouble()).toArray();
        double[] fitted = distances.clone();
        new Disparities(Transform.ORDINAL, delta).regression().replace(fitted);
        List<Integer> order = IntStream.range(0, 15)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(at -> delta[at]).thenComparingDouble(at -> distances[at]))
                .toList();
        // The textbook form: the largest, over starts up to here, of the smallest mean over ends from here on.
        for (int at = 0; at < 15; at++) {
            double expected = 0;
            for (int from = 0; from <= at; from++) {
                double smallest = Double.POSITIVE_INFINITY;
                for (int to = at + 1; to <= 15; to++) {
                    double sum = order.subList(from, to).stream()
                            .mapToDouble(pair -> distances[pair])
                            .sum();
                    smallest = Math.min(smallest, sum / (to - from));
                }
                expected = Math.max(expected, smallest);
            }
            assertThat(fitted[order.get(at)]).isCloseTo(expected, within(1e-12));
        }
    }

    @Test
    void exactDistancesAreRecoveredInAnyUnitWithPairsMissing() {
        for (double unit : new double[] {1e-9, 1, 1e9}) {
            Simulated truth = Simulated.of(90, 3, 3);
            Embedding found = fit(truth.matrix(0.3, distance -> unit * distance), Transform.RATIO, 3);
            assertThat(truth.missedBy(found.points())).isLessThan(1e-12);
            assertThat(MathArrays.distance(found.points()[0], found.points()[1]) / unit)
                    .isCloseTo(truth.distance(0, 1), within(1e-6));
            assertThat(found.flags()).isEmpty();
        }
    }

    @Test
    void eachTransformUndoesItsOwnDistortion() {
        Simulated truth = Simulated.of(25, 2, 4);
        Dissimilarities shifted = truth.matrix(1, distance -> 5 + distance);
        Dissimilarities bent = truth.matrix(1, Math::exp);
        assertThat(fit(shifted, Transform.RATIO, 2).shepard().stress1()).isGreaterThan(0.1);
        assertThat(fit(shifted, Transform.INTERVAL, 2).shepard().stress1()).isLessThan(1e-6);
        assertThat(fit(bent, Transform.INTERVAL, 2).shepard().stress1()).isGreaterThan(0.1);
        Embedding ordinal = fit(bent, Transform.ORDINAL, 2);
        assertThat(truth.missedBy(ordinal.points())).isLessThan(1e-3);
        assertThat(ordinal.flags()).isEmpty();
    }

    @Test
    void triadsGiveTheSpaceInUnitsOfNoiseAndTheirPlainLikelihood() {
        Simulated truth = Simulated.of(15, 2, 5);
        Triads triads = truth.triads(8000, 0.5);
        Embedding found = fit(triads, Transform.RATIO, 2);
        double[][] x = found.points();
        double nll = 0;
        double stretch = 0;
        for (int trial = 0; trial < 8000; trial++) {
            double toA = MathArrays.distance(x[triads.anchor()[trial]], x[triads.a()[trial]]);
            double toB = MathArrays.distance(x[triads.anchor()[trial]], x[triads.b()[trial]]);
            nll -= Math.log(Normal.cdf(triads.choseB()[trial] ? toA - toB : toB - toA));
            stretch += toA / truth.distance(triads.anchor()[trial], triads.a()[trial]) / 8000;
        }
        assertThat(found.choices().orElseThrow().nll()).isCloseTo(nll, within(1e-8));
        assertThat(stretch).isCloseTo(2, within(0.15));
        assertThat(truth.missedBy(x)).isLessThan(0.01);
    }

    @Test
    void oddOnesGiveTheSpaceAndTheirPlainLikelihood() {
        Simulated truth = Simulated.of(12, 2, 10).stretched(2, 2);
        OddOneOut trials = truth.oddOnes(6000);
        Embedding found = fit(trials, Transform.RATIO, 2);
        var fitted = new Simulated(found.points(), truth.random());
        double nll = 0;
        for (int trial = 0; trial < 6000; trial++) {
            double left = Math.exp(-fitted.distance(trials.a()[trial], trials.b()[trial]));
            nll -= Math.log(left
                    / (left
                            + Math.exp(-fitted.distance(trials.a()[trial], trials.odd()[trial]))
                            + Math.exp(-fitted.distance(trials.b()[trial], trials.odd()[trial]))));
        }
        assertThat(found.choices().orElseThrow().nll()).isCloseTo(nll, within(1e-8));
        assertThat(truth.missedBy(found.points())).isLessThan(0.02);
        assertThat(fit(new OddOneOut(trials.stimuli(), trials.b(), trials.a(), trials.odd()), Transform.RATIO, 2)
                        .points())
                .isDeepEqualTo(found.points());
    }

    /** The choice is statistical, and errs in about one such study in ten. */
    @Test
    @Tag("slow")
    void heldOutPairsMostlyPickTheTrueNumberOfDimensionsThroughASaturatingScale() {
        List<Integer> tried = List.of(1, 2, 3, 4);
        long right = IntStream.range(0, 9)
                .filter(study -> {
                    Simulated truth = Simulated.of(24, 1 + study % 3, study);
                    var scaling = new Scaling(
                            truth.matrix(
                                    1,
                                    distance -> Math.abs(1
                                            - Math.exp(-distance / 4)
                                            + 0.02 * truth.random().nextGaussian())),
                            Scaling.Options.DEFAULT);
                    return new Dimensionality(
                                            tried,
                                            tried.stream()
                                                    .map(each -> scaling.crossValidate(each, 5, Seed.DEFAULT))
                                                    .toList())
                                    .supported()
                            == 1 + study % 3;
                })
                .count();
        assertThat(right).isGreaterThanOrEqualTo(7);
    }

    @Test
    void heldOutTrialsPickTheTrueNumberOfDimensions() {
        var scaling = new Scaling(
                Simulated.of(14, 2, 6).triads(1500, 0.7),
                new Scaling.Options(Transform.RATIO, TriadMethod.LIKELIHOOD, 4));
        List<Prediction> heldOut = IntStream.of(1, 2, 5)
                .mapToObj(dims ->
                        scaling.crossValidate(dims, 5, Seed.DEFAULT).choices().orElseThrow())
                .toList();
        assertThat(heldOut).allMatch(each -> each.trials() == 1500);
        assertThat(heldOut.get(1).nll())
                .isLessThan(heldOut.get(0).nll())
                .isLessThan(heldOut.get(2).nll());
    }

    @Test
    void anObserverWhoNeverErrsGetsAFiniteSpaceAndAFlag() {
        Simulated truth = Simulated.of(12, 2, 7);
        Embedding found = fit(truth.triads(300, 0), Transform.RATIO, 2);
        assertThat(found.flags()).containsExactly(Embedding.NO_CONTRADICTION);
        assertThat(Arrays.stream(Points.flatten(found.points()))).allMatch(x -> Math.abs(x) < 1000);
        assertThat(truth.missedBy(found.points())).isLessThan(0.05);
    }

    @Test
    void aChainIsUnderdeterminedAndTwoClustersDegenerate() {
        double gap = Double.NaN;
        var chain = Dissimilarities.of(List.of("a", "b", "c", "d"), new double[][] {{}, {1}, {gap, 1}, {gap, gap, 1}});
        assertThat(fit(chain, Transform.RATIO, 2).flags()).containsExactly(Embedding.UNDERDETERMINED);

        Simulated noise = Simulated.of(14, 6, 8);
        for (int i = 0; i < 7; i++) {
            noise.points()[i][0] += 15;
        }
        assertThat(fit(noise.matrix(1, each -> each), Transform.ORDINAL, 2).flags())
                .contains(Embedding.DEGENERATE);
    }

    @Test
    void proportionsAreSharesOfTheTrialsThatOfferedAPair() {
        // Anchor 0: 1 beats 2 twice and loses to it once. Anchor 1: 3 beats 0.
        var triads = new Triads(
                List.of("w", "x", "y", "z"),
                new int[] {0, 0, 0, 1},
                new int[] {1, 2, 1, 0},
                new int[] {2, 1, 2, 3},
                new boolean[] {false, true, true, true});
        Dissimilarities shares = triads.dissimilarities();
        assertThat(List.of(shares.between(0, 1), shares.between(0, 2), shares.between(1, 3), shares.between(2, 3)))
                .containsExactly(2.0 / 4, 2.0 / 3, 0.0, Double.NaN);
        assertThat(shares.coverage()).isEqualTo(new Coverage(6, 3, 1, 3, 4));
    }

    @Test
    void aProblemSplitOverCoresGivesTheSameBitsOnAnyNumber() {
        Dissimilarities large = Simulated.of(520, 2, 9).matrix(1, Math::sqrt);
        var scaling = new Scaling(large, new Scaling.Options(Transform.RATIO, TriadMethod.LIKELIHOOD, 2));
        try (var one = new ForkJoinPool(1);
                var three = new ForkJoinPool(3)) {
            assertThat(one.submit(() -> scaling.fit(2, Seed.DEFAULT).points()).join())
                    .isDeepEqualTo(
                            three.submit(() -> scaling.fit(2, Seed.DEFAULT).points())
                                    .join());
        }
    }
}
