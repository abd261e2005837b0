package org.roamkit.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;

class ProcrustesTest {
    @Property(tries = 20, seed = "1")
    void undoesATurnAMirrorAStretchAndAShift(@ForAll long seed) {
        Simulated truth = Simulated.of(8, 2, seed);
        double angle = truth.random().nextDouble(7);
        double[][] moved = Arrays.stream(truth.points())
                .map(p -> new double[] {
                    3 * (p[0] * Math.cos(angle) + p[1] * Math.sin(angle)) + 10,
                    3 * (p[0] * Math.sin(angle) - p[1] * Math.cos(angle)) - 4
                })
                .toArray(double[][]::new);
        assertThat(Points.flatten(Procrustes.align(moved, truth.points()).points()))
                .containsExactly(Points.flatten(truth.points()), within(1e-9));
    }

    @Test
    void aMissingDimensionIsFlat() {
        double[][] line = {{-1}, {1}, {0}, {0}};
        double[][] cross = {{-2, 0}, {2, 0}, {0, 1}, {0, -1}};
        assertThat(Procrustes.align(line, cross).rsd()).isCloseTo(2, within(1e-12));
        // The scale is 4 / 10, which leaves 2 * 0.2^2 + 2 * 0.4^2.
        assertThat(Procrustes.align(cross, line).rsd()).isCloseTo(0.4, within(1e-12));
    }

    @Test
    void chanceIsWhatAligningUniformPointsGives() {
        Simulated target = Simulated.of(9, 3, 2);
        for (int dims : new int[] {2, 4}) {
            var aligned = IntStream.range(0, 4000)
                    .mapToObj(_ -> IntStream.range(0, 9)
                            .mapToObj(_ -> target.random().doubles(dims).toArray())
                            .toArray(double[][]::new))
                    .mapToDouble(
                            points -> Procrustes.align(points, target.points()).rsd())
                    .summaryStatistics();
            Chance chance = Chance.of(target.points(), dims, 10_050, Seed.DEFAULT);
            assertThat(chance.mean() / aligned.getAverage()).isCloseTo(1, within(0.01));
            assertThat(chance.p(0)).isEqualTo(1.0 / 10_051);
            assertThat(chance.p(chance.rsd()[5024])).isEqualTo(5026.0 / 10_051);
        }
    }

    @Test
    void twoStimuliMatchAnyTargetByChance() {
        assertThat(Chance.of(new double[][] {{0.1}, {0.7}}, 1, 1000, Seed.DEFAULT)
                        .p(0))
                .isEqualTo(1);
    }

    @Test
    void pairedTestMatchesSciPy() {
        RsdComparison test =
                RsdComparison.of(new double[] {.14, .12, .17, .15, .11}, new double[] {.19, .2, .16, .22, .18});
        assertThat(test.t()).isCloseTo(-3.2003787654626508, within(1e-12));
        assertThat(test.p()).isCloseTo(0.03288893339651377, within(1e-9));
    }

    @Test
    void triadsAreBinnedByTheDifferenceOfTheirMeanRatings() {
        // Mean ratings with w: x 3, y 7, z 7.5. Nobody rated v.
        var ratings = new Ratings(
                List.of("w", "x", "y", "z"),
                new int[] {0, 2, 0, 3},
                new int[] {1, 0, 3, 0},
                new double[] {3, 7, 7, 8},
                Ratings.Scale.ONE_TO_NINE);
        var triads = new Triads(
                List.of("v", "w", "x", "y", "z"),
                new int[] {1, 1, 1, 1, 1, 1},
                new int[] {2, 3, 3, 4, 4, 0},
                new int[] {3, 2, 4, 3, 3, 2},
                new boolean[] {true, false, true, true, false, true});
        Agreement agreement = Agreement.of(ratings, triads);
        assertThat(agreement.bins())
                .containsExactly(
                        new Agreement.Bin(-4, 1, 0),
                        new Agreement.Bin(-1, 2, 1),
                        new Agreement.Bin(1, 1, 1),
                        new Agreement.Bin(4, 1, 1));
        assertThat(agreement.unrated()).isEqualTo(1);
        assertThat(agreement.plus(agreement).correlation()).as("from four bins").isNaN();
        var atTheMeans = new Agreement(List.of(new Agreement.Bin(0, 8, 5)), 0);
        assertThat(agreement.plus(atTheMeans).correlation()).isCloseTo(4.5 / Math.sqrt(34 * 0.6875), within(1e-12));
    }

    @Property(tries = 30, seed = "9")
    void withoutReflectionAPlaneIsTurnedByTheBestAngle(@ForAll long seed) {
        double[][] points = Simulated.of(7, 2, seed).points();
        double[][] target = Simulated.of(7, 2, seed + 1).points();
        // As complex numbers, the best turn and scale is a regression through the origin.
        double[] z = Points.centred(points, 2).data;
        double[] t = Points.centred(target, 2).data;
        double across = 0;
        for (int at = 0; at < z.length; at += 2) {
            across += z[at] * t[at + 1] - z[at + 1] * t[at];
        }
        double rsd = Kernels.dot(t, t) - (Math.pow(Kernels.dot(z, t), 2) + across * across) / Kernels.dot(z, z);
        assertThat(Procrustes.align(points, target, false).rsd()).isCloseTo(rsd, within(1e-9));
    }

    @Test
    void chanceWithoutReflectionIsThatOfAlignedRandomPoints() {
        Simulated target = Simulated.of(5, 3, 4);
        double mean = 0;
        for (int draw = 0; draw < 4000; draw++) {
            double[][] random = new double[5][];
            Arrays.setAll(random, _ -> target.random().doubles(3).toArray());
            mean += Procrustes.align(random, target.points(), false).rsd() / 4000;
        }
        assertThat(Chance.of(target.points(), 3, false, 20_000, Seed.DEFAULT).mean())
                .isCloseTo(mean, within(0.02 * mean));
        assertThat(Chance.of(target.points(), 3, true, 20_000, Seed.DEFAULT).mean())
                .isLessThan(0.98 * mean);
    }
}
