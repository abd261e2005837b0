package org.roamkit.evidence;

import static org.roamkit.Prose.quote;

import java.util.Arrays;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * A stimulus set as a model sees it: only the features that it uses, standardised, so that no search depends on the
 * user's units or origin. Sets that are fitted jointly share one standardisation.
 */
final class Standardised {
    final List<String> features;
    final List<String> categories;

    /** What a formula's published parameters undo. */
    final double[] centre;

    final double[] spread;

    /** The stimuli to score, standardised, features by stimuli. */
    final double[][] x;

    /** How many stimuli there are to score. */
    final int size;

    /** Every set that is fitted with this one, and this one. */
    final List<StimulusSet> together;

    final StimulusSet set;
    private final double[][] points;

    /** Where each feature stands among the set's. */
    private final int[] columns;

    private final Standardised measured;

    /** Whose set it is, for messages; or empty. */
    private final String subject;

    /** For the stimuli that a unit answered. */
    Standardised(List<StimulusSet> together, Unit unit, List<String> features) {
        this(together, unit.set(), features, unit.answeredPoints(), unit.subject());
    }

    /** The points are in the user's units, with all of the set's features. */
    Standardised(List<StimulusSet> together, StimulusSet set, List<String> features, double[][] points) {
        this(together, set, features, points, "");
    }

    private Standardised(
            List<StimulusSet> together, StimulusSet set, List<String> features, double[][] points, String subject) {
        this.subject = subject;
        measured = this;
        this.together = together;
        this.set = set;
        this.features = features;
        this.points = points;
        categories = set.categories();
        size = points.length;
        centre = new double[features.size()];
        spread = new double[features.size()];
        columns = features.stream().mapToInt(set.features()::indexOf).toArray();
        measure();
        x = new double[features.size()][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < x.length; j++) {
                x[j][i] = standardise(j, points[i][columns[j]]);
            }
        }
    }

    /** Sets the centre and the spread of each feature. */
    private void measure() {
        var values = new double[together.stream().mapToInt(StimulusSet::size).sum()];
        List<double[][]> rows = together.stream().map(StimulusSet::points).toList();
        for (int j = 0; j < centre.length; j++) {
            int filled = 0;
            for (int s = 0; s < rows.size(); s++) {
                int column = together.get(s).features().indexOf(features.get(j));
                for (double[] row : rows.get(s)) {
                    values[filled++] = row[column];
                }
            }
            double mean = mean(values);
            boolean varies = Arrays.stream(values).anyMatch(value -> value != values[0]);
            for (int i = 0; i < values.length; i++) {
                values[i] = (values[i] - mean) * (values[i] - mean);
            }
            double variance = mean(values);
            if (varies && !(variance > 1e-200 && variance < 1e200)) {
                throw new InputException("feature " + quote(features.get(j))
                        + " is too large or too small to compute with; rescale it to lie within 1e-100 to 1e100");
            }
            centre[j] = mean;
            spread[j] = varies ? Math.sqrt(variance) : 1;
        }
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private Standardised(Standardised measured) {
        this.measured = measured;
        together = measured.together;
        subject = measured.subject;
        set = measured.set;
        features = measured.features;
        points = measured.points;
        columns = measured.columns;
        categories = measured.categories;
        size = measured.size;
        x = measured.x;
        centre = new double[x.length];
        spread = new double[x.length];
        Arrays.fill(spread, 1);
    }

    /** The same stimuli, for a formula that is to publish as if the user had given the standardised features. */
    Standardised asIfGiven() {
        return new Standardised(this);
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
        return Arrays.stream(rows).mapToDouble(row -> row[columns[feature]]).toArray();
    }

    double standardise(int feature, double value) {
        return (value - measured.centre[feature]) / measured.spread[feature];
    }

    /** A category's training exemplars, standardised, exemplars by features. */
    double[][] training(int category) {
        double[][] exemplars = set.exemplars(categories.get(category));
        double[][] standard = new double[exemplars.length][dimensions()];
        for (int m = 0; m < exemplars.length; m++) {
            for (int j = 0; j < columns.length; j++) {
                standard[m][j] = standardise(j, exemplars[m][columns[j]]);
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
        new FeatureUse(model).requireAny(features, set);
    }

    void requireExemplars(Model model) {
        for (String category : categories) {
            if (set.exemplars(category).length == 0) {
                throw model.error(
                        "category " + quote(category) + " has no training exemplar"
                                + (subject.isEmpty() ? "" : " for subject " + quote(subject)) + Prose.inSet(set.name())
                                + ": no stimulus was shown with that feedback by the last trial that is fitted"
                                + "\nChoose later trials, say which had feedback with ",
                        Setting.FEEDBACK.at("COLUMN", "VALUES"),
                        ", or label the exemplars in a stimuli.csv.");
            }
        }
    }
}
