package org.roamkit.population;

import java.io.Serializable;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Kernels;

/**
 * Where a learner's candidates come from: a mixture of narrow and wide normal bumps on points that the chain visited in
 * its warm-up, and of one broad normal that covers the population.
 *
 * @param visited points by parameters
 * @param slack an SD that is added to that of the visited points
 * @param centre of the broad part, whose parameters are independent
 */
record Cloud(double[][] visited, double[] slack, double[] centre, double[] spread) implements Serializable {
    private static final double BROAD_SHARE = 0.2;

    /** In SDs of the visited points. */
    private static final double[] WIDTHS = {0.25, 0.7};

    /** The cloud, ready to draw from. An instance serves one thread. */
    static final class Mixture {
        private final Cloud cloud;
        private final Cholesky shape;
        private final double logDeterminant;

        /** Parameters by points, in SDs of the visited points. */
        private final double[][] standard;

        private final double[][] work;

        Mixture(Cloud cloud) {
            this.cloud = cloud;
            int size = cloud.centre.length;
            double[] mean = Kernels.mean(cloud.visited);
            double[] covariance = new double[size * size];
            for (double[] point : cloud.visited) {
                for (int at = 0; at < covariance.length; at++) {
                    int i = at / size;
                    int j = at % size;
                    covariance[at] += (point[i] - mean[i]) * (point[j] - mean[j]) / cloud.visited.length;
                }
            }
            shape = new Cholesky(size);
            shape.factor(
                    covariance, Arrays.stream(cloud.slack).map(sd -> sd * sd).toArray());
            logDeterminant = shape.logDeterminant()
                    - Arrays.stream(cloud.spread).map(Math::log).sum();
            standard = new double[size][cloud.visited.length];
            for (int m = 0; m < cloud.visited.length; m++) {
                double[] point = cloud.visited[m].clone();
                shape.solve(point);
                for (int j = 0; j < size; j++) {
                    standard[j][m] = point[j];
                }
            }
            work = new double[2][cloud.visited.length];
        }

        double[] draw(RandomGenerator random) {
            double[] point = new double[standard.length];
            if (random.nextDouble() < BROAD_SHARE) {
                Arrays.setAll(point, j -> cloud.centre[j] + cloud.spread[j] * random.nextGaussian());
                return point;
            }
            int m = random.nextInt(cloud.visited.length);
            double width = WIDTHS[random.nextInt(WIDTHS.length)];
            Arrays.setAll(point, j -> standard[j][m] + width * random.nextGaussian());
            shape.times(point);
            return point;
        }

        /** Less a constant. */
        double logDensity(double[] point) {
            double[] own = point.clone();
            shape.solve(own);
            double[] squares = work[0];
            Arrays.fill(squares, 0);
            double broad = Math.log(BROAD_SHARE);
            for (int j = 0; j < own.length; j++) {
                addSquares(standard[j], own[j], squares);
                broad -= Math.pow((point[j] - cloud.centre[j]) / cloud.spread[j], 2) / 2;
            }
            double bumps = 0;
            for (double width : WIDTHS) {
                Kernels.quickExp(-0.5 / (width * width), squares, work[1]);
                double sum = 0;
                for (double each : work[1]) {
                    sum += each;
                }
                bumps += sum * Math.pow(width, -own.length);
            }
            double narrow = Math.log(bumps * (1 - BROAD_SHARE) / (WIDTHS.length * squares.length)) - logDeterminant;
            return Categorical.logSum(broad, narrow);
        }

        private static void addSquares(double[] values, double from, double[] sum) {
            for (int m = 0; m < sum.length; m++) {
                sum[m] += (values[m] - from) * (values[m] - from);
            }
        }
    }
}
