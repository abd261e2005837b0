package org.roamkit.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.roamkit.numeric.Kernels;

/** The convex hull of a category's training exemplars, in standardised features. */
final class Hull {
    /** A hull thinner than this in some direction is flat there. */
    private static final double THINNEST = 1e-7;

    private final double[][] points;
    private final int dimension;

    Hull(double[][] points) {
        this.points = points;
        dimension = span(points);
    }

    /** The rank of the differences between the points, by Gram-Schmidt on the longest that is left. */
    private static int span(double[][] points) {
        double[][] rest =
                Arrays.stream(points).map(point -> difference(point, points[0])).toArray(double[][]::new);
        for (int rank = 0; ; rank++) {
            double[] longest = rest[0];
            for (double[] each : rest) {
                longest = Kernels.dot(each, each) > Kernels.dot(longest, longest) ? each : longest;
            }
            double[] axis = longest.clone();
            double squared = Kernels.dot(axis, axis);
            if (squared < THINNEST * THINNEST) {
                return rank;
            }
            for (double[] each : rest) {
                Kernels.addScaled(each, -Kernels.dot(each, axis) / squared, axis);
            }
        }
    }

    private static double[] difference(double[] one, double[] other) {
        double[] difference = one.clone();
        Kernels.addScaled(difference, -1, other);
        return difference;
    }

    /** In how many directions a point of the hull can move. */
    int dimension() {
        return dimension;
    }

    int size() {
        return points.length;
    }

    double[] point(int index) {
        return points[index];
    }

    /** Writes a mixture's coordinates into theta, from the given variable on. */
    void place(Mixture mixture, double[] theta, int first) {
        for (int j = 0; j < points[0].length; j++) {
            double sum = 0;
            for (int a = 0; a < mixture.size(); a++) {
                sum += mixture.weights()[a] * points[mixture.points()[a]][j];
            }
            theta[first + j] = sum;
        }
    }

    /** A random mixture of this many points, or fewer if one is drawn twice. */
    Mixture draw(int count, RandomGenerator random) {
        int[] chosen = new int[count];
        double[] weights = new double[count];
        for (int a = 0; a < count; a++) {
            chosen[a] = random.nextInt(points.length);
            weights[a] = 1e-3 + random.nextExponential();
            for (int b = 0; b < a; b++) {
                weights[a] = chosen[b] == chosen[a] ? 0 : weights[a];
            }
        }
        return Mixture.of(chosen, weights, count);
    }

    /** The point outside the mixture toward which a function with this gradient falls fastest, or -1 if none does. */
    int steepest(Mixture mixture, double[] gradient, int first) {
        int steepest = -1;
        double lowest = 0;
        for (int a = 0; a < mixture.size(); a++) {
            lowest += mixture.weights()[a] * height(mixture.points()[a], gradient, first);
        }
        for (int index = 0; index < points.length; index++) {
            double height = height(index, gradient, first);
            if (height < lowest && !mixture.has(index)) {
                lowest = height;
                steepest = index;
            }
        }
        return steepest;
    }

    private double height(int index, double[] gradient, int first) {
        double height = 0;
        for (int j = 0; j < points[index].length; j++) {
            height += gradient[first + j] * points[index][j];
        }
        return height;
    }

    /** The mixture nearest to a target, by Wolfe's (1976) algorithm. */
    Mixture nearest(double[] target) {
        var mixture = new Mixture(new int[] {0}, new double[] {1});
        double[] gap = new double[target.length];
        double least = Double.POSITIVE_INFINITY;
        while (true) {
            place(mixture, gap, 0);
            Kernels.addScaled(gap, -1, target);
            double squared = Kernels.dot(gap, gap);
            int entering = steepest(mixture, gap, 0);
            if (entering < 0 || squared >= least || squared < 1e-26 || mixture.size() > dimension) {
                return mixture;
            }
            least = squared;
            int[] support = Arrays.copyOf(mixture.points(), mixture.size() + 1);
            support[mixture.size()] = entering;
            mixture = approach(support, Arrays.copyOf(mixture.weights(), support.length), target)
                    .orElse(mixture);
        }
    }

    /** Moves toward the nearest point of the support's plane, dropping each point whose weight runs out on the way. */
    private Optional<Mixture> approach(int[] support, double[] weights, double[] target) {
        if (support.length == 1) {
            return Optional.of(new Mixture(support, weights));
        }
        double[] origin = points[support[0]];
        double[][] edges = IntStream.range(1, support.length)
                .mapToObj(a -> difference(points[support[a]], origin))
                .toArray(double[][]::new);
        var solver = new QRDecomposition(MatrixUtils.createRealMatrix(edges).transpose(), 1e-10).getSolver();
        if (!solver.isNonSingular()) {
            return Optional.empty();
        }
        double[] along =
                solver.solve(new ArrayRealVector(difference(target, origin))).toArray();
        double[] goal = new double[support.length];
        Arrays.setAll(goal, a -> a == 0 ? 1 - Arrays.stream(along).sum() : along[a - 1]);
        double reach = 1;
        for (int a = 0; a < goal.length; a++) {
            reach = goal[a] < 0 ? Math.min(reach, weights[a] / (weights[a] - goal[a])) : reach;
        }
        Kernels.addScaled(weights, reach, difference(goal, weights));
        Mixture moved = Mixture.of(support, weights, support.length);
        return reach == 1 ? Optional.of(moved) : approach(moved.points(), moved.weights(), target);
    }
}
