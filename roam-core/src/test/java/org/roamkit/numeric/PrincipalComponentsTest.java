package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class PrincipalComponentsTest {
    private static final int SIZE = 640;

    /** Cosines of whole frequencies are centred and at right angles, so the components of their products are known. */
    private static double wave(int frequency, int at) {
        return Math.sqrt(2.0 / SIZE) * Math.cos(Math.PI * frequency * (at + 0.5) / SIZE);
    }

    @Test
    void theFirstOfManyAreThoseThatTheVectorsWereMadeFrom() {
        double[] spreads = {9, 8.9, 5, 4, 3.99, 2, 1};
        double[][] vectors = new double[SIZE][SIZE];
        for (int c = 0; c < spreads.length; c++) {
            int frequency = c + 1;
            double[] axis = new double[SIZE];
            Arrays.setAll(axis, j -> wave(frequency + 10, j));
            for (int i = 0; i < SIZE; i++) {
                Kernels.addScaled(vectors[i], spreads[c] * wave(frequency, i), axis);
            }
        }
        var found = PrincipalComponents.first(vectors, 5);
        assertThat(found.kept()).isEqualTo(5);
        for (int c = 0; c < 5; c++) {
            assertThat(found.shares()[c])
                    .isCloseTo(spreads[c] * spreads[c] / Kernels.dot(spreads, spreads), within(1e-9));
            assertThat(Math.abs(found.scores()[7][c])).isCloseTo(Math.abs(spreads[c] * wave(c + 1, 7)), within(1e-6));
        }
        assertThat(PrincipalComponents.first(vectors, 20).kept()).isEqualTo(spreads.length);
    }

    @Test
    void lanczosConvergesWhereEigenvaluesLieClose() {
        RandomGenerator random = Seed.DEFAULT.random();
        double[] diagonal = random.doubles(400).toArray();
        double[] sorted = Arrays.stream(diagonal).sorted().toArray();
        var found = Lanczos.leading(
                vector -> {
                    double[] product = new double[vector.length];
                    Kernels.multiply(product, diagonal, vector);
                    return product;
                },
                diagonal.length,
                3);
        for (int c = 0; c < 3; c++) {
            assertThat(found.get(c).value()).isCloseTo(sorted[sorted.length - 1 - c], within(1e-9));
        }
    }
}
