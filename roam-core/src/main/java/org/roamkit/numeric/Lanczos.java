package org.roamkit.numeric;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;

/**
 * The leading eigenvectors of a large symmetric matrix, from its products with a few hundred vectors. Finding all of them
 * would take minutes for the thousands of features of a network.
 */
final class Lanczos {
    /** An eigenvector is found when the matrix turns it by no more than this share of the largest eigenvalue. */
    private static final double TOLERANCE = 1e-10;

    private static final int STEPS_BETWEEN_CHECKS = 30;

    private Lanczos() {}

    /** The largest value comes first. There are fewer than are wanted if the matrix has no more above zero. */
    static List<Eigen> leading(UnaryOperator<double[]> matrix, int size, int wanted) {
        List<double[]> basis = new ArrayList<>();
        double[] diagonal = new double[size];
        double[] beside = new double[size];
        double[] next = Seed.DEFAULT.random().doubles(size, -1, 1).toArray();
        double length = Math.sqrt(Kernels.dot(next, next));
        double largest = 0;
        for (int step = 0; ; step++) {
            Kernels.scale(next, 1 / length, next);
            basis.add(next);
            next = matrix.apply(next);
            diagonal[step] = Kernels.dot(next, basis.getLast());
            largest = Math.max(largest, diagonal[step]);
            // Twice, since once leaves enough rounding error for a found eigenvector to come back.
            removeAll(next, basis);
            removeAll(next, basis);
            length = Math.sqrt(Kernels.dot(next, next));
            beside[step] = length;
            boolean isWhole = step + 1 == size || length <= TOLERANCE * largest;
            if (isWhole || (step >= wanted && step % STEPS_BETWEEN_CHECKS == 0)) {
                List<Eigen> small = ofTridiagonal(diagonal, beside, step + 1).stream()
                        .limit(wanted)
                        .toList();
                double allowed = TOLERANCE * small.getFirst().value() / length;
                if (isWhole
                        || small.stream().allMatch(each -> Math.abs(each.direction()[basis.size() - 1]) <= allowed)) {
                    return small.stream().map(each -> inFull(each, basis)).toList();
                }
            }
        }
    }

    private static void removeAll(double[] vector, List<double[]> directions) {
        for (double[] direction : directions) {
            Kernels.addScaled(vector, -Kernels.dot(vector, direction), direction);
        }
    }

    private static List<Eigen> ofTridiagonal(double[] diagonal, double[] beside, int size) {
        var matrix = new DMatrixRMaj(size, size);
        for (int a = 0; a < size; a++) {
            matrix.set(a, a, diagonal[a]);
            if (a + 1 < size) {
                matrix.set(a, a + 1, beside[a]);
                matrix.set(a + 1, a, beside[a]);
            }
        }
        return Eigen.of(matrix);
    }

    private static Eigen inFull(Eigen small, List<double[]> basis) {
        double[] direction = new double[basis.getFirst().length];
        for (int a = 0; a < basis.size(); a++) {
            Kernels.addScaled(direction, small.direction()[a], basis.get(a));
        }
        return new Eigen(direction, small.value());
    }
}
