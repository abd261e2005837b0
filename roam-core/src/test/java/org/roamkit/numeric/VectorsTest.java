package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VectorsTest {
    /** So many rounds take the vector loop from the interpreter through both compilers. */
    @Test
    void similaritiesAreTheSameBitsWithVectorsColdAndWarm() {
        Vectors.expect(Long.MAX_VALUE / 4);
        assumeTrue(Vectors.areOn(), "this Java has no wide vectors, or does not export their loader");
        RandomGenerator random = Seed.DEFAULT.random();
        for (int round = 0; round < 20_000; round++) {
            double[] squares = random.doubles(16, -40, 14).map(Math::exp).toArray();
            squares[round % 16] = 0;
            double[] sum = random.doubles(16).toArray();
            double[] plainSquares = squares.clone();
            double[] plainSum = sum.clone();
            Kernels.addSimilarities(1.7, squares, sum, new double[16]);
            Kernels.addSimilaritiesPlainly(1.7, plainSquares, plainSum, new double[16]);
            assertThat(Arrays.equals(sum, plainSum) && Arrays.equals(squares, plainSquares))
                    .as("round %d", round)
                    .isTrue();
        }
    }

    @Test
    void productsOfColumnsAreTheSameBitsWithVectorsColdAndWarm() {
        Vectors.expect(Long.MAX_VALUE / 4);
        assumeTrue(Vectors.areOn(), "this Java has no wide vectors, or does not export their loader");
        RandomGenerator random = Seed.DEFAULT.random();
        var gram = new Gram();
        for (int round = 0; round < 2_000; round++) {
            int count = random.nextInt(1, 30);
            int length = random.nextInt(1, 40);
            double[][] columns = new double[count + Gram.PADDING][];
            Arrays.setAll(columns, _ -> random.doubles(length, -1, 1).toArray());
            int[] place = IntStream.range(0, count).map(a -> 2 * a).toArray();
            double[][] lower = new double[2 * count][2 * count];
            double[][] plain = new double[2 * count][2 * count];
            gram.add(columns, count, length, place, -1, lower);
            gram.addPlainly(columns, count, length, place, -1, plain);
            assertThat(Arrays.deepEquals(lower, plain)).as("round %d", round).isTrue();
        }
    }

    @Test
    void similaritiesAreTheirFormula() {
        double[] squares = {0.01, 4, 400};
        double[] sum = {0, 1, 0};
        Kernels.addSimilarities(3, squares, sum, new double[3]);
        assertThat(sum[1]).isCloseTo(1 + 3 * Math.exp(-2), withinPercentage(1e-10));
        assertThat(sum[2]).isCloseTo(3 * Math.exp(-20), withinPercentage(1e-10));
        assertThat(squares[0]).isCloseTo(3 * Math.exp(-0.1) / 0.1, withinPercentage(1e-10));
    }
}
