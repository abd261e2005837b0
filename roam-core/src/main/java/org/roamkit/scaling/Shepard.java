package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * How closely distances follow dissimilarities.
 *
 * @param stress the sum over all known pairs of (distance - disparity)^2
 * @param stress1 Kruskal's: the root of that sum's share of the squared distances, with the disparities at their best
 *     scale, so that it does not depend on the size of the configuration
 * @param sample the points of a Shepard diagram: every pair or, where there are too many to draw, an even sample
 */
public record Shepard(double stress, double stress1, List<Pair> sample) {
    /** The disparity is the transformed dissimilarity, which the distance should equal. */
    public record Pair(double dissimilarity, double distance, double disparity) {}

    private static final int MOST_SAMPLED = 2000;

    /** Several observers' as one: the sum of their stress, and the root mean square of their stress-1. */
    static Shepard together(List<Shepard> all) {
        long stride = Math.max(
                1, Math.ceilDiv(all.stream().mapToLong(own -> own.sample.size()).sum(), MOST_SAMPLED));
        List<Pair> pairs = all.stream().flatMap(own -> own.sample.stream()).toList();
        return new Shepard(
                all.stream().mapToDouble(Shepard::stress).sum(),
                Math.sqrt(all.stream()
                        .mapToDouble(own -> own.stress1 * own.stress1)
                        .filter(Double::isFinite)
                        .average()
                        .orElse(Double.NaN)),
                IntStream.range(0, pairs.size())
                        .filter(at -> at % stride == 0)
                        .mapToObj(pairs::get)
                        .toList());
    }

    static Shepard of(Dissimilarities data, double[][] points, IntFunction<double[]> disparitiesOf) {
        long stride = Math.max(1, Math.ceilDiv(data.trials(), MOST_SAMPLED));
        List<Pair> sample = new ArrayList<>();
        double stress = 0;
        double distanceSquares = 0;
        double disparitySquares = 0;
        double misfitAlongDisparities = 0;
        long untilSampled = 1;
        for (int i = 0; i < points.length; i++) {
            double[] disparities = disparitiesOf.apply(i);
            for (int at = 0; at < disparities.length; at++) {
                double distance = MathArrays.distance(points[i], points[data.partners[i][at]]);
                double misfit = distance - disparities[at];
                stress += misfit * misfit;
                distanceSquares += distance * distance;
                disparitySquares += disparities[at] * disparities[at];
                misfitAlongDisparities += misfit * disparities[at];
                if (--untilSampled == 0) {
                    sample.add(new Pair(data.delta[i][at], distance, disparities[at]));
                    untilSampled = stride;
                }
            }
        }
        double atBestScale = stress - misfitAlongDisparities * (misfitAlongDisparities / disparitySquares);
        return new Shepard(stress, Math.sqrt(Math.max(0, atBestScale) / distanceSquares), List.copyOf(sample));
    }
}
