package org.roamkit.vision;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Correlation;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;

/**
 * How much of a set's physical features the C2 responses keep: the two checks of Peters, Gabbiani and Koch (2003).
 *
 * @param distances Pearson's r, over pairs of stimuli, between Euclidean distance in the features and in C2; NaN if
 *     either does not vary
 * @param sampled how many stimuli those pairs were made of
 * @param bestUnits one for each feature that varies; none for fewer than ten stimuli
 */
public record FeatureChecks(double distances, int sampled, List<BestUnit> bestUnits) {
    /** The unit whose response is most strongly correlated with a feature, whether r is positive or negative. */
    public record BestUnit(String feature, int unit, double r) {}

    /** Pairs grow as the square of the stimuli, and this many already give r to two decimals. */
    private static final int MOST_SAMPLED = 500;

    /** With fewer stimuli, the best of 576 unrelated units reaches about 0.9 by chance. */
    private static final int FEWEST_FOR_BEST_UNIT = 10;

    /** Checks a set against its responses, in its order. There is nothing to check without features, or five stimuli. */
    static Optional<FeatureChecks> of(StimulusSet set, double[][] c2, Seed seed) {
        if (set.features().isEmpty() || set.size() < Correlation.FEWEST_POINTS) {
            return Optional.empty();
        }
        List<Integer> sample =
                new ArrayList<>(IntStream.range(0, set.size()).boxed().toList());
        if (sample.size() > MOST_SAMPLED) {
            Collections.shuffle(sample, seed.with(set.name()).random());
            sample = sample.subList(0, MOST_SAMPLED);
        }
        double[][] points = set.points();
        var pairs = new SimpleRegression();
        for (int i = 0; i < sample.size(); i++) {
            int one = sample.get(i);
            for (int other : sample.subList(0, i)) {
                pairs.addData(MathArrays.distance(points[one], points[other]), MathArrays.distance(c2[one], c2[other]));
            }
        }
        List<BestUnit> best = set.size() < FEWEST_FOR_BEST_UNIT ? List.of() : bestUnits(set.features(), points, c2);
        return Optional.of(new FeatureChecks(pairs.getR(), sample.size(), best));
    }

    private static List<BestUnit> bestUnits(List<String> features, double[][] points, double[][] c2) {
        double[] featureMeans = Kernels.mean(points);
        double[] unitMeans = Kernels.mean(c2);
        List<BestUnit> found = new ArrayList<>();
        for (int f = 0; f < features.size(); f++) {
            double featureSquares = 0;
            double[] unitSquares = new double[unitMeans.length];
            double[] products = new double[unitMeans.length];
            for (int i = 0; i < points.length; i++) {
                double x = points[i][f] - featureMeans[f];
                featureSquares += x * x;
                accumulate(x, c2[i], unitMeans, unitSquares, products);
            }
            var best = new BestUnit(features.get(f), -1, 0);
            for (int unit = 0; unit < products.length; unit++) {
                double r = products[unit] / Math.sqrt(featureSquares * unitSquares[unit]);
                if (Math.abs(r) > Math.abs(best.r)) {
                    best = new BestUnit(best.feature, unit, Math.clamp(r, -1, 1));
                }
            }
            if (best.unit >= 0) {
                found.add(best);
            }
        }
        return List.copyOf(found);
    }

    private static void accumulate(double x, double[] responses, double[] means, double[] squares, double[] products) {
        for (int unit = 0; unit < means.length; unit++) {
            double y = responses[unit] - means[unit];
            squares[unit] += y * y;
            products[unit] += x * y;
        }
    }
}
