package org.roamkit.study;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The stimuli of one categorization problem. They are kept in the order of their ids, so that nothing computed from a
 * set depends on the order of rows in a file.
 *
 * @param name empty where a study has no sets
 * @param categories in the order of their labels; the first is "category 1"
 * @param projection how its features were made from the user's, if they were
 */
public record StimulusSet(
        String name, List<String> features, List<String> categories, List<Stimulus> stimuli, Projection projection)
        implements Serializable {
    private static final Comparator<Stimulus> BY_ID = Comparator.comparing(Stimulus::id, NaturalOrder.IDS);

    public StimulusSet {
        features = FeatureNames.of(features);
        categories = categories.stream().distinct().sorted().toList();
        stimuli = IdSorter.sort(stimuli, Stimulus::id, BY_ID);
    }

    /** A set with the user's own features. */
    public StimulusSet(String name, List<String> features, List<String> categories, List<Stimulus> stimuli) {
        this(name, features, categories, stimuli, Projection.NONE);
    }

    /** The set whose categories are those of its training exemplars. */
    public static StimulusSet of(String name, List<String> features, List<Stimulus> stimuli) {
        List<String> categories =
                stimuli.stream().flatMap(each -> each.categories().stream()).toList();
        return new StimulusSet(name, features, categories, stimuli);
    }

    /** Every stimulus of several versions of a set, under each label as often as any version taught it so. */
    public static StimulusSet union(List<StimulusSet> own) {
        List<String> categories = own.stream()
                .flatMap(set -> set.categories().stream())
                .distinct()
                .sorted()
                .toList();
        Map<String, Stimulus> byId = new LinkedHashMap<>();
        for (StimulusSet set : own) {
            for (Stimulus each : set.stimuli()) {
                byId.merge(
                        each.id(),
                        each,
                        (one, other) -> one.categories().equals(other.categories())
                                        && one.shown().equals(other.shown())
                                ? one
                                : one.taught(
                                        categories,
                                        categories.stream()
                                                .mapToDouble(
                                                        label -> Math.max(one.shownAs(label), other.shownAs(label)))
                                                .toArray()));
            }
        }
        return new StimulusSet(
                own.getFirst().name(),
                own.getFirst().features(),
                categories,
                List.copyOf(byId.values()),
                own.getFirst().projection());
    }

    public int size() {
        return stimuli.size();
    }

    /** The position of a stimulus, or a negative number if the set lacks it. */
    public int indexOf(String id) {
        return Collections.binarySearch(stimuli, Stimulus.of(id, ""), BY_ID);
    }

    /** The features on which any two stimuli differ. */
    public List<String> varyingFeatures() {
        return features.stream()
                .filter(feature -> varies(List.of(this), feature))
                .toList();
    }

    /** One feature of every stimulus of some sets. */
    public static DoubleStream values(List<StimulusSet> sets, String feature) {
        return sets.stream().flatMapToDouble(set -> {
            int column = set.features.indexOf(feature);
            return set.stimuli.stream().mapToDouble(each -> each.features()[column]);
        });
    }

    public static boolean varies(List<StimulusSet> sets, String feature) {
        double first = Double.NaN;
        for (StimulusSet set : sets) {
            int column = set.features.indexOf(feature);
            for (Stimulus each : set.stimuli) {
                double value = each.features()[column];
                if (!Double.isNaN(first) && value != first) {
                    return true;
                }
                first = value;
            }
        }
        return false;
    }

    /** Coordinates, stimuli by features. */
    public double[][] points() {
        return stimuli.stream().map(Stimulus::features).toArray(double[][]::new);
    }

    /** Coordinates of a category's training exemplars. */
    public double[][] exemplars(String category) {
        return stimuli.stream()
                .filter(each -> each.categories().contains(category))
                .map(Stimulus::features)
                .toArray(double[][]::new);
    }

    /** How much each of a category's {@link #exemplars} counts: as often as it was taught, with a mean of 1 in the set. */
    public double[] weights(String category) {
        DoubleSummaryStatistics all = timesShown();
        double mean = all.getMin() == all.getMax() ? all.getMax() : all.getAverage();
        return stimuli.stream()
                .filter(each -> each.categories().contains(category))
                .mapToDouble(each -> each.shownAs(category) / mean)
                .toArray();
    }

    /**
     * So many showings of its exemplars, not yet shuffled, each as the positions of a stimulus and its category. An
     * exemplar gets its share of them, rounded up or down by chance, so that over many draws the shares are exact.
     */
    public int[][] showings(int count, RandomGenerator random) {
        double step = timesShown().getSum() / count;
        double offset = random.nextDouble();
        int[][] showings = new int[count][];
        int[] exemplar = {};
        int made = 0;
        double reached = 0;
        for (int i = 0; i < size(); i++) {
            for (String category : stimuli.get(i).categories()) {
                exemplar = new int[] {i, categories.indexOf(category)};
                reached += stimuli.get(i).shownAs(category);
                while (made < count && (made + offset) * step < reached) {
                    showings[made++] = exemplar;
                }
            }
        }
        // Rounding may leave the last place open.
        Arrays.fill(showings, made, count, exemplar);
        return showings;
    }

    /** How many trials it takes to show the rarest exemplar once, and the others in proportion. */
    public long passLength() {
        DoubleSummaryStatistics all = timesShown();
        return all.getCount() == 0 ? 0 : Math.round(all.getSum() / all.getMin());
    }

    /** Whether some exemplars were taught more often than others. */
    public boolean isWeighted() {
        DoubleSummaryStatistics all = timesShown();
        return all.getMin() < all.getMax();
    }

    private DoubleSummaryStatistics timesShown() {
        var all = new DoubleSummaryStatistics();
        for (Stimulus each : stimuli) {
            for (double times : each.shown()) {
                all.accept(times);
            }
        }
        return all;
    }

    /** The same stimuli, taught so many times under each label: stimuli by categories. */
    public StimulusSet taught(double[][] times) {
        List<Stimulus> taught = IntStream.range(0, size())
                .mapToObj(i -> stimuli.get(i).taught(categories, times[i]))
                .toList();
        return new StimulusSet(name, features, categories, taught, projection);
    }

    /** The same exemplars, each taught once under each of its labels. */
    public StimulusSet evenlyTaught() {
        List<Stimulus> even = stimuli.stream()
                .map(each -> new Stimulus(each.id(), each.categories(), each.features(), each.image()))
                .toList();
        return new StimulusSet(name, features, categories, even, projection);
    }

    /** The same stimuli at other coordinates, given in this set's order. */
    public StimulusSet at(List<String> newFeatures, double[][] points) {
        List<Stimulus> moved = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            moved.add(stimuli.get(i).at(points[i]));
        }
        return new StimulusSet(name, newFeatures, categories, moved);
    }
}
