package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roamkit.inference.Ranking.ModelRank;
import org.roamkit.numeric.Seed;

class StatisticsTest {
    @Test
    void wilcoxonIsExactWithTies() {
        // By listing all 4,096 patterns of signs in NumPy; the last difference counts as zero.
        Wilcoxon test = Wilcoxon.test(new double[] {1.5, -0.5, 2, 2, 3, -1.5, 4, 2, 6, 1, 3, -2, -0.0009});
        assertThat(test).isEqualTo(new Wilcoxon(0.02587890625, true));
        assertThat(Wilcoxon.test(
                        IntStream.rangeClosed(1, 50).mapToDouble(i -> -i).toArray()))
                .isEqualTo(new Wilcoxon(Math.scalb(1.0, -49), false));
        assertThat(Wilcoxon.test(new double[] {0, 1e-4}).p()).isEqualTo(1);
    }

    @Test
    void wilcoxonBeyondFiftyMatchesSciPy() {
        double[] differences = IntStream.range(0, 80)
                .mapToDouble(i -> Math.rint(Math.sin(i * i) * 5 + 1))
                .toArray();
        assertThat(Wilcoxon.test(differences).p()).isCloseTo(0.005769711934491133, within(1e-12));
    }

    @Test
    void holmStepsDown() {
        double[] adjusted = Wilcoxon.holm(new double[] {0.01, 0.04, 0.03, 0.005, Double.NaN});
        assertThat(Arrays.copyOf(adjusted, 4)).containsExactly(new double[] {0.03, 0.06, 0.06, 0.02}, within(1e-15));
        assertThat(adjusted[4]).isNaN();
    }

    @Test
    void theBestMeanRankWinsAndTiesAreShared() {
        double[][] aic = {{10, 11, 10.0005}, {20, 21, 20}, {90, 21, 90}, {91, 92, 91}, {92, 93, 92}};
        Ranking ranking = Ranking.of(Measure.AIC, aic);
        assertThat(ranking.standings()).map(ModelRank::median).containsExactly(90.0, 21.0, 90.0);
        assertThat(ranking.best()).containsExactly(0, 2);
        assertThat(Ranking.of(Measure.VARIANCE, aic).best()).containsExactly(1);
    }

    /** So many subjects for whom each model is beyond doubt. */
    private static double[][] decisive(int... subjects) {
        return IntStream.range(0, subjects.length)
                .boxed()
                .flatMap(model -> IntStream.range(0, subjects[model])
                        .mapToObj(_ -> IntStream.range(0, subjects.length)
                                .mapToDouble(m -> m == model ? 0 : -500)
                                .toArray()))
                .toArray(double[][]::new);
    }

    @Test
    void exceedanceMatchesTheClosedFormForTwoModels() {
        // The posterior is Beta(8, 4), which exceeds a half as often as 11 tosses of a coin give at most 7 heads.
        RandomEffects effects = RandomEffects.of(decisive(7, 3));
        double exceedance = 1 - (165 + 55 + 11 + 1) / 2048.0;
        // The evidence is 2^-10 under equal frequencies, and B(8, 4) = 1/1320 under a uniform prior.
        double risk = (1 / 1024.0) / (1 / 1024.0 + 1 / 1320.0);
        assertThat(effects.frequency()).containsExactly(new double[] {8 / 12.0, 4 / 12.0}, within(1e-9));
        assertThat(effects.exceedance()[0]).isCloseTo(exceedance, within(1e-8));
        assertThat(effects.protectedExceedance()[0]).isCloseTo((1 - risk) * exceedance + risk / 2, within(1e-8));
        assertThat(RandomEffects.of(decisive(1, 0)).exceedance()[0]).isCloseTo(0.75, within(1e-8));
    }

    @Test
    void exceedanceMatchesSamplingForFourModels() {
        int[] subjects = {40, 36, 0, 30};
        RandomGenerator random = Seed.DEFAULT.random();
        double[] sampled = new double[4];
        for (int draw = 0; draw < 40_000; draw++) {
            double[] gamma = Arrays.stream(subjects)
                    .mapToDouble(n -> IntStream.rangeClosed(0, n)
                            .mapToDouble(_ -> random.nextExponential())
                            .sum())
                    .toArray();
            sampled[
                    IntStream.range(0, 4)
                            .reduce((a, b) -> gamma[a] > gamma[b] ? a : b)
                            .orElseThrow()] += 1 / 40_000.0;
        }
        assertThat(RandomEffects.of(decisive(subjects)).exceedance()).containsExactly(sampled, within(0.01));
    }
}
