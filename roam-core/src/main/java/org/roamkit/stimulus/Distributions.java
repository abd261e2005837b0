package org.roamkit.stimulus;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.roamkit.InputException;
import org.roamkit.numeric.Normal;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/**
 * Categories as normal distributions over some parameters of a drawing. A draw that cannot be pictured, such as a line
 * of negative length, is made again.
 */
public record Distributions(List<Feature> features, List<Cloud> clouds) {
    /** How many stimuli stand for a design where one fixed list is needed, unless it says otherwise. */
    public static final int SAMPLE = 200;

    /** Drawing more than this share again would leave the categories far from what their numbers say. */
    private static final double MOST_OUT_OF_RANGE = 0.02;

    /** Features have four decimals, so that a table holds just what was shown. */
    private static final double ROUNDING = 1e4;

    /**
     * A category, or a part of one.
     *
     * @param weight how often it is shown; only the ratios matter
     */
    public record Cloud(String category, double weight, Gaussian shape) {
        /** Refuses a cloud much of which is out of range. */
        public void requireWithin(List<Feature> features) {
            for (int j = 0; j < features.size(); j++) {
                Feature feature = features.get(j);
                double outside = Normal.cdf((feature.lowest() - shape.mean(j)) / shape.sd(j))
                        + Normal.cdf((shape.mean(j) - feature.highest()) / shape.sd(j));
                if (outside > MOST_OUT_OF_RANGE) {
                    throw new InputException("category " + quote(category) + " would have " + feature.name()
                            + " outside its range, " + feature.range() + ", on " + (int) Math.ceil(100 * outside)
                            + "% of trials, and the limit is 2%; move its mean, or narrow it");
                }
            }
        }
    }

    public Distributions {
        features = List.copyOf(features);
        clouds = List.copyOf(clouds);
        for (Cloud cloud : clouds) {
            cloud.requireWithin(features);
        }
    }

    /** In the order of their labels. */
    public List<String> categories() {
        return clouds.stream().map(Cloud::category).distinct().sorted().toList();
    }

    /**
     * So many new stimuli with no ids, cloud by cloud. Each cloud gets its share of them, rounded up or down by chance.
     */
    public List<Stimulus> draw(int count, RandomGenerator random) {
        double step = clouds.stream().mapToDouble(Cloud::weight).sum() / count;
        double offset = random.nextDouble();
        List<Stimulus> stimuli = new ArrayList<>(count);
        double reached = 0;
        for (int c = 0; c < clouds.size(); c++) {
            Cloud cloud = clouds.get(c);
            reached = c == clouds.size() - 1 ? Double.POSITIVE_INFINITY : reached + cloud.weight;
            while (stimuli.size() < count && (stimuli.size() + offset) * step < reached) {
                double[] point = cloud.shape.at(() -> normal(random));
                Arrays.setAll(point, j -> Math.rint(point[j] * ROUNDING) / ROUNDING + 0);
                if (allows(point)) {
                    stimuli.add(Stimulus.of("", cloud.category, point));
                }
            }
        }
        return stimuli;
    }

    /** Box and Muller's method, spelt out because a stored session is resumed by drawing it again, on whatever machine. */
    private static double normal(RandomGenerator random) {
        return Math.sqrt(-2 * StrictMath.log(1 - random.nextDouble()))
                * StrictMath.cos(2 * Math.PI * random.nextDouble());
    }

    /** The same stimuli every time, named f01, f02 and so on. */
    StimulusSet sample(String name, int count) {
        List<Stimulus> stimuli = new ArrayList<>();
        draw(count, Seed.DEFAULT.with("sample").random())
                .forEach(each -> LevelMapping.add(stimuli, each.categories().getFirst(), each.features()));
        return new StimulusSet(name, features.stream().map(Feature::name).toList(), categories(), stimuli);
    }

    boolean allows(double[] point) {
        for (int j = 0; j < point.length; j++) {
            if (!features.get(j).allows(point[j])) {
                return false;
            }
        }
        return true;
    }

    /** The lowest and the highest value of a feature, but for fewer than one draw in a million. */
    double[] extremes(int feature) {
        DoubleSummaryStatistics ends = clouds.stream()
                .map(Cloud::shape)
                .flatMapToDouble(shape -> DoubleStream.of(-5, 5).map(z -> shape.mean(feature) + z * shape.sd(feature)))
                .summaryStatistics();
        return new double[] {
            Math.max(ends.getMin(), features.get(feature).lowest()),
            Math.min(ends.getMax(), features.get(feature).highest())
        };
    }

    /** The same text for the same distributions, in every release: a study's database keeps it. */
    @Override
    public String toString() {
        return features.stream().map(Feature::name).toList()
                + clouds.stream()
                        .map(cloud -> "; " + cloud.category + ": weight " + cloud.weight + ", " + cloud.shape)
                        .collect(Collectors.joining());
    }
}
