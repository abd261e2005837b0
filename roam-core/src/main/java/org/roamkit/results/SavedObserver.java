package org.roamkit.results;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.roamkit.Prose;
import org.roamkit.model.Categorizer;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;

/**
 * One model's parameters for one unit, with what the unit was taught.
 *
 * @param trainings for a learner, that of each person: one, unless subjects were pooled; otherwise empty
 * @param lived how many trials of each training had passed when the unit ended
 */
public record SavedObserver(
        String subject,
        String space,
        List<String> group,
        StimulusSet set,
        Model model,
        Parameters parameters,
        List<Training> trainings,
        List<Integer> lived) {

    /** Why this observer cannot judge these stimuli, if that is so. */
    public Optional<String> lacks(StimulusSet stimuli) {
        List<String> needed = set.projection().isNone()
                ? new FeatureUse(model).needs(set, parameters)
                : set.projection().features();
        List<String> missing = needed.stream()
                .filter(feature -> !stimuli.features().contains(feature))
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("the stimuli need a numeric column for " + Prose.list(missing));
    }

    /** Other stimuli with this observer's features, which are matched by name. One that plays no part is 0. */
    public StimulusSet sees(StimulusSet given) {
        StimulusSet stimuli =
                set.projection().isNone() ? given : set.projection().of(given);
        Set<String> needed = Set.copyOf(new FeatureUse(model).needs(set, parameters));
        int[] columns = set.features().stream()
                .mapToInt(feature -> model.learns() && !needed.contains(feature)
                        ? -1
                        : stimuli.features().indexOf(feature))
                .toArray();
        double[][] points = Arrays.stream(stimuli.points())
                .map(point -> Arrays.stream(columns)
                        .mapToDouble(j -> j < 0 ? 0 : point[j])
                        .toArray())
                .toArray(double[][]::new);
        return stimuli.at(set.features(), points);
    }

    /**
     * The probabilities of this observer's categories for other stimuli. A learner answers after its own training, and
     * pooled learners by their mean.
     */
    public double[][] predict(StimulusSet stimuli) {
        double[][] points = sees(stimuli).points();
        if (!model.learns()) {
            return model.predict(set, parameters, points);
        }
        double[][] mean = new double[points.length][set.categories().size()];
        for (int person = 0; person < trainings.size(); person++) {
            Categorizer learner = model.categorizer(set, parameters);
            trainings.get(person).teach(learner, set.points(), lived.get(person));
            learner.foresee(Sequence.withoutFeedback(points));
            for (int i = 0; i < points.length; i++) {
                double[] logP = learner.logProbabilities(points[i]);
                for (int k = 0; k < logP.length; k++) {
                    mean[i][k] += Math.exp(logP[k]) / trainings.size();
                }
            }
        }
        return mean;
    }
}
