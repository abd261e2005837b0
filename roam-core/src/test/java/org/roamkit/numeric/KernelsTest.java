package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KernelsTest {
    private final RandomGenerator random = Seed.DEFAULT.random();

    @Test
    void expIsWithinTwoUnitsInTheLastPlace() {
        double[] x = random.doubles(50_001, -300, 300)
                .map(u -> u * random.nextDouble() * random.nextDouble())
                .toArray();
        double[] result = new double[x.length];
        Kernels.exp(-1, x, result, new double[x.length]);
        for (int i = 0; i < x.length; i++) {
            assertThat(Math.abs(result[i] - StrictMath.exp(-x[i])) / Math.ulp(result[i]))
                    .isLessThanOrEqualTo(2);
        }
    }

    @Test
    void logIsWithinFourUnitsInTheLastPlace() {
        double[] x = random.doubles(50_001, -690, 690)
                .map(u -> Math.exp(u * Math.pow(random.nextDouble(), 6)))
                .toArray();
        double[] result = x.clone();
        Kernels.log(result, result, new double[x.length]);
        for (int i = 0; i < x.length; i++) {
            assertThat(Math.abs(result[i] - StrictMath.log(x[i])) / Math.ulp(result[i]))
                    .isLessThanOrEqualTo(4);
        }
    }

    @Test
    void quickExpHasItsStatedDigits() {
        double[] x = random.doubles(50_001, -300, 300)
                .map(u -> u * random.nextDouble())
                .toArray();
        double[] result = new double[x.length];
        Kernels.quickExp(1, x, result);
        for (int i = 0; i < x.length; i++) {
            assertThat(result[i] / StrictMath.exp(x[i])).isCloseTo(1, within(Math.abs(x[i]) < 30 ? 1e-13 : 1e-9));
        }
    }

    @Test
    void expNeitherWrapsNorGivesNaNFarOut() {
        double[] x = {-1e300, -800, 800, 0};
        Kernels.exp(1, x, x, new double[4]);
        assertThat(x[0]).isBetween(0.0, 1e-100);
        assertThat(x[1]).isBetween(0.0, 1e-100);
        assertThat(x[2]).isGreaterThan(1e100);
        assertThat(x[3]).isEqualTo(1);
    }

    @Test
    void gramMatchesPlainProductsAtAwkwardSizes() {
        for (int count = 1; count < 12; count++) {
            int length = 3 * count + 1;
            double[][] columns = new double[count + Gram.PADDING][];
            Arrays.setAll(columns, _ -> random.doubles(length, -1, 1).toArray());
            double[][] lower = new double[count][count];
            new Gram().add(columns, count, length, IntStream.range(0, count).toArray(), -1, lower);
            for (int a = 0; a < count; a++) {
                for (int b = 0; b <= a; b++) {
                    double[] one = columns[a];
                    double[] other = columns[b];
                    double plain = IntStream.range(0, length)
                            .mapToDouble(i -> one[i] * other[i])
                            .sum();
                    assertThat(lower[a][b]).isCloseTo(-plain, within(1e-12));
                    assertThat(Kernels.dot(one, other)).isCloseTo(plain, within(1e-12));
                }
            }
        }
    }

    @Test
    void aBoundedStepSolvesAgainAroundItsPins() {
        double[][] lower = {{1}, {1, 2}, {0, 1, 1}};
        double[] ones = {1, 1, 1};
        double[] gradient = {-4, -10, -8};
        double[] step = new double[3];
        var solver = new BoundedStep(3);
        assertThat(solver.factor(lower, 1, ones, 3)).isTrue();
        solver.solve(gradient, step);
        assertThat(step).containsExactly(new double[] {1, 2, 3}, within(1e-12));

        // With x2 + x3 = 2, the rest follows from 2 x1 + x2 = 4 and x1 + 2 x2 - x3 = 2.
        solver.limit(1, 3, -9, 2);
        solver.factor(lower, 1, ones, 3);
        solver.solve(gradient, step);
        assertThat(step).containsExactly(new double[] {1.6, 0.8, 1.2}, within(1e-12));
        assertThat(solver.factor(lower, -2, ones, 3)).isFalse();
    }

    @Test
    void assignmentIsAsCheapAsEveryPermutation() {
        for (int size = 1; size <= 6; size++) {
            double[][] cost = new double[size][];
            Arrays.setAll(
                    cost, _ -> random.ints(cost.length, 0, 9).asDoubleStream().toArray());
            int[] rows = Assignment.rowsByColumn(cost);
            assertThat(rows).doesNotHaveDuplicates();
            assertThat(IntStream.range(0, size)
                            .mapToDouble(column -> cost[rows[column]][column])
                            .sum())
                    .isEqualTo(cheapest(cost, 0, 0));
        }
    }

    private static double cheapest(double[][] cost, int row, int taken) {
        return row == cost.length
                ? 0
                : IntStream.range(0, cost.length)
                        .filter(column -> (taken >> column & 1) == 0)
                        .mapToDouble(column -> cost[row][column] + cheapest(cost, row + 1, taken | 1 << column))
                        .min()
                        .orElseThrow();
    }
}
