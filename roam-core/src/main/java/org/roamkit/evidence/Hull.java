package org.roamkit.evidence;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.BoundedStep;
import org.roamkit.numeric.Kernels;

/** The convex hull of a category's training exemplars, in standardised features. */
final class Hull {
    /** A hull thinner than this in some direction is flat there. */
    private static final double THINNEST = 1e-7;

    private static final int TURNS = 10;

    private final double[][] points;
    private final int dimension;

    Hull(double[][] points) {
        this.points = points;
        dimension = span(points);
    }

    /** The rank of the differences between the points, by Gram-Schmidt on the longest that is left. */
    private static int span(double[][] points) {
        double[][] rest = Arrays.stream(points)
                .map(point -> MathArrays.ebeSubtract(point, points[0]))
                .toArray(double[][]::new);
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

    /** The distance to another hull, or a little more: each in turn comes as near as it can to the other's last point. */
    double gapTo(Hull other) {
        double[] own = Kernels.mean(points);
        double[] theirs = new double[own.length];
        for (int turn = 0; turn < TURNS; turn++) {
            other.place(other.nearest(own), theirs, 0);
            place(nearest(theirs), own, 0);
        }
        return MathArrays.distance(own, theirs);
    }

    /** The mixture nearest to a target. */
    Mixture nearest(double[] target) {
        double[] everyFeature = new double[target.length];
        Arrays.fill(everyFeature, 1);
        return nearest(new Mixture(new int[] {0}, new double[] {1}), target, everyFeature);
    }

    /**
     * Moves a mixture as near to a target as it can go, by Wolfe's (1976) algorithm.
     *
     * @param counts 1 for each feature on which nearness counts, and 0 for the others
     */
    Mixture nearest(Mixture start, double[] target, double[] counts) {
        Mixture mixture = start;
        double[] gap = new double[target.length];
        double least = Double.POSITIVE_INFINITY;
        for (boolean isInside = false; ; ) {
            place(mixture, gap, 0);
            Kernels.addScaled(gap, -1, target);
            Kernels.multiply(gap, gap, counts);
            double squared = Kernels.dot(gap, gap);
            if (squared < 1e-26 || (isInside && squared > least * (1 - 1e-9))) {
                return mixture;
            }
            least = isInside ? squared : least;
            int entering = isInside && mixture.size() <= dimension ? steepest(mixture, gap, 0) : -1;
            int[] support = Arrays.copyOf(mixture.points(), mixture.size() + (entering < 0 ? 0 : 1));
            support[support.length - 1] = entering < 0 ? support[support.length - 1] : entering;
            double[] weights = Arrays.copyOf(mixture.weights(), support.length);
            double[] change = towardPlane(support, gap, counts);
            // The move stops short where a weight runs out, and that point leaves the mixture.
            double reach = 1;
            for (int a = 0; a < weights.length; a++) {
                reach = change[a] < 0 ? Math.min(reach, weights[a] / -change[a]) : reach;
            }
            Kernels.addScaled(weights, reach, change);
            mixture = Mixture.of(support, weights, support.length);
            isInside = reach == 1 || reach == 0;
        }
    }

    /** The change of weights that closes as much of the gap as the plane through these points allows. */
    private double[] towardPlane(int[] support, double[] gap, double[] counts) {
        int size = support.length - 1;
        double[][] edges = new double[size][];
        double[][] products = new double[size][size];
        double[] slope = new double[size];
        double[] ones = new double[size];
        for (int a = 0; a < size; a++) {
            edges[a] = MathArrays.ebeSubtract(points[support[a + 1]], points[support[0]]);
            Kernels.multiply(edges[a], edges[a], counts);
            for (int b = 0; b <= a; b++) {
                products[a][b] = Kernels.dot(edges[a], edges[b]);
            }
            slope[a] = Kernels.dot(edges[a], gap);
            ones[a] = 1;
        }
        double[] change = new double[size + 1];
        var solver = new BoundedStep(size);
        // A little damping picks the least change where the edges are not independent.
        if (solver.factor(products, 1e-10, ones, size)) {
            solver.solve(slope, slope);
            for (int a = 0; a < size; a++) {
                change[a + 1] = slope[a];
                change[0] -= slope[a];
            }
        }
        return change;
    }
}
