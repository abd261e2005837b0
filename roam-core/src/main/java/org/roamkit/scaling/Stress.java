package org.roamkit.scaling;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Lbfgs;

/** The sum over known pairs of (distance - disparity)^2, where the disparities have the dissimilarities' sum of squares. */
final class Stress implements Loss {
    /** Kruskal's stress-1 is then about 1e-4. */
    private static final double NEGLIGIBLE_SHARE = 1e-8;

    /** A monotone regression takes about as long as this many passes over the distances. */
    private static final int ORDINAL_WORK = 4;

    private final Dissimilarities data;
    private final Transform transform;
    private final double sumOfSquares;
    private final int pairs;

    /** Where each stimulus's pairs begin in an array of all pairs. */
    private final int[] firstPair;

    /** Absent where the disparities are the dissimilarities themselves. */
    private final @Nullable Disparities disparities;

    Stress(Dissimilarities data, Transform transform) {
        this.data = data;
        this.transform = transform;
        sumOfSquares = data.sumOfSquares();
        firstPair = data.firstPairs();
        pairs = firstPair[data.delta.length];
        disparities = transform == Transform.RATIO ? null : new Disparities(transform, data.values());
    }

    @Override
    public Lbfgs.Function in(int dims, double blur) {
        var sum = new DistanceSum(data.partners, dims, blur, i -> data.partners[i].length);
        if (disparities == null) {
            DistanceSum.Term misfit = (i, distances, slopes) -> misfit(i, distances, data.delta[i], slopes);
            return (x, gradient) -> sum.evaluate(x, gradient, misfit);
        }
        Disparities.Regression regression = disparities.regression();
        double[] fitted = new double[pairs];
        // The disparities are the best for these distances, so their own change adds nothing to the gradient.
        return (x, gradient) -> {
            sum.measure(x, (i, distances) -> System.arraycopy(distances, 0, fitted, firstPair[i], count(i)));
            regression.replace(fitted);
            Disparities.normalize(fitted, sumOfSquares);
            return sum.evaluate(x, gradient, (i, distances, slopes) -> {
                System.arraycopy(fitted, firstPair[i], slopes, 0, count(i));
                return misfit(i, distances, slopes, slopes);
            });
        };
    }

    private double misfit(int i, double[] distances, double[] wanted, double[] slopes) {
        int count = count(i);
        for (int at = 0; at < count; at++) {
            slopes[at] = 2 * (distances[at] - wanted[at]);
        }
        return Kernels.dot(slopes, slopes, 0, count) / 4;
    }

    private int count(int i) {
        return data.partners[i].length;
    }

    /** The stress of a configuration, and an even sample of its pairs. */
    Shepard assess(double[][] points) {
        double[] fitted = disparities == null ? new double[0] : data.distances(points);
        if (disparities != null) {
            disparities.regression().replace(fitted);
            Disparities.normalize(fitted, sumOfSquares);
        }
        return Shepard.of(
                data,
                points,
                i -> disparities == null ? data.delta[i] : Arrays.copyOfRange(fitted, firstPair[i], firstPair[i + 1]));
    }

    @Override
    public double[] stiffness() {
        return Arrays.stream(data.degrees()).map(degree -> 2 * degree).toArray();
    }

    @Override
    public long work() {
        return (transform == Transform.ORDINAL ? ORDINAL_WORK : 1L) * pairs;
    }

    @Override
    public double spread() {
        return Math.sqrt(sumOfSquares / Math.max(1, pairs));
    }

    @Override
    public double negligible() {
        return NEGLIGIBLE_SHARE * sumOfSquares;
    }
}
