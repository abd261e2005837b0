package org.roamkit.stimulus;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErf;
import org.hipparchus.random.SobolSequenceGenerator;

/**
 * The share of trials on which an ideal observer is right: one who knows the categories' distributions, and always
 * answers with the likeliest.
 *
 * @param byOneFeature for each feature, the same for an observer who sees only that one
 */
public record BestAccuracy(double overall, List<Double> byOneFeature) {
    /** For each cloud. They are spread evenly, and not at random, which leaves an error of about 0.0002. */
    private static final int POINTS = 1 << 16;

    public static BestAccuracy of(Distributions distributions) {
        List<Distributions.Cloud> clouds = distributions.clouds();
        List<String> categories = distributions.categories();
        int features = distributions.features().size();
        int[] category = clouds.stream()
                .mapToInt(each -> categories.indexOf(each.category()))
                .toArray();
        double total = clouds.stream().mapToDouble(Distributions.Cloud::weight).sum();
        // What falls out of range is drawn again, which makes the rest of that cloud so much denser.
        double[] weightOfPoint = clouds.stream()
                .mapToDouble(each ->
                        each.weight() / total / points(distributions, each).count())
                .toArray();

        double[] right = new double[features + 1];
        for (int c = 0; c < clouds.size(); c++) {
            int source = c;
            points(distributions, clouds.get(c)).forEach(point -> {
                for (int seen = 0; seen <= features; seen++) {
                    double[] evidence = new double[categories.size()];
                    for (int other = 0; other < clouds.size(); other++) {
                        Gaussian shape = clouds.get(other).shape();
                        evidence[category[other]] += weightOfPoint[other]
                                * Math.exp(
                                        seen == features
                                                ? shape.logDensity(point)
                                                : shape.logDensity(seen, point[seen]));
                    }
                    right[seen] += isFirstGreatest(evidence, category[source]) ? weightOfPoint[source] : 0;
                }
            });
        }
        return new BestAccuracy(
                right[features], Arrays.stream(right, 0, features).boxed().toList());
    }

    private static boolean isFirstGreatest(double[] values, int at) {
        for (int k = 0; k < values.length; k++) {
            if (k < at ? values[k] >= values[at] : values[k] > values[at]) {
                return false;
            }
        }
        return true;
    }

    private static Stream<double[]> points(Distributions distributions, Distributions.Cloud cloud) {
        var sobol = new SobolSequenceGenerator(distributions.features().size());
        return Stream.generate(sobol::nextVector)
                .limit(POINTS)
                .map(uniform -> cloud.shape()
                        .at(Arrays.stream(uniform)
                                .map(share -> Math.sqrt(2) * InverseErf.value(2 * share - 1 + 1.0 / POINTS))
                                .iterator()::nextDouble))
                .filter(distributions::allows);
    }
}
