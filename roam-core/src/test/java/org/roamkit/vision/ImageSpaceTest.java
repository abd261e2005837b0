package org.roamkit.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.numeric.PrincipalComponents;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

class ImageSpaceTest {
    @ParameterizedTest
    @CsvSource({"7, 30", "301, 9", "12, 12"})
    void componentsAreThoseOfASingularValueDecomposition(int count, int units) {
        var random = new SplittableRandom(count);
        double[][] vectors = Stream.generate(() -> random.doubles(units).toArray())
                .limit(count)
                .toArray(double[][]::new);
        RealMatrix centred = MatrixUtils.createRealMatrix(vectors);
        for (int unit = 0; unit < units; unit++) {
            double mean = Arrays.stream(centred.getColumn(unit)).average().orElseThrow();
            centred.setColumnVector(unit, centred.getColumnVector(unit).mapSubtract(mean));
        }
        var svd = new SingularValueDecomposition(centred);

        var found = PrincipalComponents.of(vectors, 4);

        assertThat(found.shares()).hasSize(Math.min(count - 1, units));
        for (int k = 0; k < 4; k++) {
            RealVector axis = svd.getV().getColumnVector(k);
            double sign = axis.getMaxValue() > -axis.getMinValue() ? 1 : -1;
            assertThat(MatrixUtils.createRealMatrix(found.scores()).getColumn(k))
                    .containsExactly(centred.operate(axis).mapMultiply(sign).toArray(), within(1e-9));
            assertThat(found.shares()[k])
                    .isCloseTo(Math.pow(svd.getSingularValues()[k] / centred.getFrobeniusNorm(), 2), within(1e-12));
        }
    }

    @Test
    void keepsOnlyTheComponentsThatExist() {
        double[] one = {0.1, 0.7, 0.3};
        double[] other = {0.2, 0.3, 0.9};
        assertThat(PrincipalComponents.of(new double[][] {one}, 4).kept()).isZero();
        assertThat(PrincipalComponents.of(new double[][] {one, one, one}, 4).kept())
                .isZero();
        assertThat(PrincipalComponents.of(new double[][] {one, other, one, other}, 4)
                        .kept())
                .isOne();
    }

    /** Three kinds of stimulus in turn. */
    private static Optional<FeatureChecks> checksOf(int count) {
        double[] sizes = {0, 1, 3};
        List<Stimulus> stimuli = IntStream.range(0, count)
                .mapToObj(i -> Stimulus.of("s" + i, "", sizes[i % 3], 0.1))
                .toList();
        double[][] c2 = IntStream.range(0, count)
                .mapToObj(i -> new double[] {0.5, 2 - i % 3})
                .toArray(double[][]::new);
        return FeatureChecks.of(StimulusSet.of("", List.of("size", "fixed"), stimuli), c2, Seed.DEFAULT);
    }

    @Test
    void noCorrelationComesFromTooFewStimuli() {
        assertThat(checksOf(4)).isEmpty();
        assertThat(checksOf(9).orElseThrow().bestUnits()).isEmpty();
    }

    @Test
    void checksMatchASumDoneByHand() {
        FeatureChecks checks = checksOf(12).orElseThrow();

        // Distances 1, 3, 2 against 1, 2, 1, each 16 times, and 18 of 0 against 0.
        assertThat(checks.distances()).isCloseTo(3360 / Math.sqrt(5568.0 * 2240), within(1e-12));
        assertThat(checks.bestUnits()).singleElement().satisfies(best -> {
            assertThat(best.unit()).isOne();
            assertThat(best.r()).isCloseTo(-3 / Math.sqrt(2 * 14 / 3.0), within(1e-12));
        });
    }
}
