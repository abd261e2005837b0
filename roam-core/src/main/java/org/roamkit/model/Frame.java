package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/**
 * A stimulus set as a model sees it: only the features that it uses, standardised, so that no search depends on the
 * user's units or origin. Sets that are fitted jointly share one standardisation.
 */
final class Frame {
    final List<String> features;
    final List<String> categories;
    final double[] centre;
    final double[] spread;

    /** The stimuli to score, standardised, features by stimuli. */
    final double[][] x;

    /** How many stimuli there are to score. */
    final int size;

    /** Every set that is fitted with this one, and this one. */
    final List<StimulusSet> together;

    private final StimulusSet set;
    private final double[][] points;

    /** The points are in the user's units, with all of the set's features. */
    Frame(List<StimulusSet> together, StimulusSet set, List<String> features, double[][] points) {
        this.together = together;
        this.set = set;
        this.features = features;
        this.points = points;
        categories = set.categories();
        size = points.length;
        centre = new double[features.size()];
        spread = new double[features.size()];
        x = new double[features.size()][];
        for (int j = 0; j < x.length; j++) {
            double[] values = values(together, features.get(j));
            double mean = Arrays.stream(values).average().orElseThrow();
            double variance = Arrays.stream(values)
                    .map(value -> (value - mean) * (value - mean))
                    .average()
                    .orElseThrow();
            boolean varies = varies(values);
            if (varies && !(variance > 1e-200 && variance < 1e200)) {
                throw new InputException("feature " + quote(features.get(j))
                        + " is too large or too small to compute with; rescale it to lie within 1e-100 to 1e100");
            }
            centre[j] = mean;
            spread[j] = varies ? Math.sqrt(variance) : 1;
            x[j] = standardised(j, rawColumn(j));
        }
    }

    /** The features that a model uses: those that it names, or all, less those that never vary and are not wanted. */
    static List<String> features(Model model, List<StimulusSet> sets, Predicate<String> wantedAnyway) {
        StimulusSet first = sets.getFirst();
        List<String> features = new ArrayList<>(first.features());
        String named = model.options().get(Option.FEATURES);
        if (named != null) {
            List<String> wanted = features.contains(named) ? List.of(named) : List.of(named.split("\\+", -1));
            for (String feature : wanted) {
                if (!features.contains(feature)) {
                    throw model.error("no feature " + quote(feature) + Prose.inSet(first.name()) + "; "
                            + Prose.suggest(feature, features));
                }
            }
            features.retainAll(wanted);
        }
        features.removeIf(feature -> !varies(values(sets, feature)) && !wantedAnyway.test(feature));
        return features;
    }

    private static boolean varies(double[] values) {
        return Arrays.stream(values).anyMatch(value -> value != values[0]);
    }

    private static double[] values(List<StimulusSet> sets, String feature) {
        return sets.stream()
                .flatMapToDouble(set -> {
                    int column = set.features().indexOf(feature);
                    return set.stimuli().stream().map(Stimulus::features).mapToDouble(point -> point[column]);
                })
                .toArray();
    }

    int dimensions() {
        return features.size();
    }

    /** One feature of the stimuli to score, in the user's units. */
    double[] rawColumn(int feature) {
        return rawColumn(feature, points);
    }

    /** One feature of a category's training exemplars, in the user's units. */
    double[] rawTraining(int category, int feature) {
        return rawColumn(feature, set.exemplars(categories.get(category)));
    }

    private double[] rawColumn(int feature, double[][] rows) {
        int column = set.features().indexOf(features.get(feature));
        return Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
    }

    private double[] standardised(int feature, double[] values) {
        return Arrays.stream(values).map(value -> standardise(feature, value)).toArray();
    }

    double standardise(int feature, double value) {
        return (value - centre[feature]) / spread[feature];
    }

    /** A category's training exemplars, standardised, exemplars by features. */
    double[][] training(int category) {
        double[][] exemplars = set.exemplars(categories.get(category));
        double[][] standard = new double[exemplars.length][dimensions()];
        for (int j = 0; j < dimensions(); j++) {
            double[] column = rawColumn(j, exemplars);
            for (int m = 0; m < exemplars.length; m++) {
                standard[m][j] = standardise(j, column[m]);
            }
        }
        return standard;
    }

    /** How much each of a category's training exemplars counts. */
    double[] weights(int category) {
        return set.weights(categories.get(category));
    }

    /** The weighted mean of a category's training exemplars, standardised. */
    double[] prototype(int category) {
        return Kernels.mean(training(category), weights(category));
    }

    /** Refuses a set that gives a model nothing to go on. */
    void requireFeatures(Model model) {
        if (features.isEmpty()) {
            throw model.error("no feature varies" + Prose.inSet(set.name())
                    + "; give the stimuli numeric columns that differ, or coordinates with --space");
        }
    }

    void requireExemplars(Model model) {
        for (String category : categories) {
            if (set.exemplars(category).length == 0) {
                throw model.error(
                        "category " + quote(category) + " has no training exemplar" + Prose.inSet(set.name())
                                + ": no stimulus was shown with that feedback by the last trial that is fitted"
                                + "\nChoose later trials, say which had feedback with --feedback COLUMN=VALUES, or label the exemplars in a stimuli.csv.");
            }
        }
    }
}
