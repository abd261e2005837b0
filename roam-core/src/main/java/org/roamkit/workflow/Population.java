package org.roamkit.workflow;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Categorizer;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.results.SavedFits;
import org.roamkit.results.SavedObserver;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.DistanceObserver;
import org.roamkit.task.Observer;

/** Where simulated observers come from. */
@FunctionalInterface
public interface Population {
    /**
     * An observer, and the truth about them.
     *
     * @param source the subject whose fit gave the parameters, or empty
     */
    record Member(Observer observer, String model, Map<String, Double> parameters, String source) {}

    /**
     * The observer of this number among those who do a set. A learner has yet to learn anything, and serves one session.
     *
     * @param subject the real one whose trials they will go through, or empty
     */
    Member member(StimulusSet set, String subject, int number, RandomGenerator random);

    /** Those of them who are taught by feedback that is true only so often. */
    default Population taughtWithValidity(double validity) {
        return this;
    }

    /** Categorizers who have the parameters that the spec gives, and typical ones for the rest. */
    static Population drawn(Model model, double accuracy) {
        return drawn(model, accuracy, 1);
    }

    private static Population drawn(Model model, double accuracy, double validity) {
        return new Population() {
            @Override
            public Member member(StimulusSet set, String subject, int number, RandomGenerator random) {
                // An observer is tuned by the labels that feedback gives, but the accuracy is of the true categories.
                double agreement = validity == 1 || accuracy >= 1
                        ? accuracy
                        : agreement(set.categories().size());
                Parameters parameters = new TypicalObserver(model, set).draw(agreement, random);
                Observer observer = model.learns()
                        ? learner(model, set, parameters)
                        : unchanging(model.predict(set, parameters, set.points()));
                return new Member(observer, model.spec(), parameters.values(), "");
            }

            private double agreement(int categories) {
                double share = accuracy * validity + (1 - accuracy) * (1 - validity) / (categories - 1);
                return accuracy > 1.0 / categories ? Math.max(share, Math.nextUp(1.0 / categories)) : accuracy;
            }

            @Override
            public Population taughtWithValidity(double other) {
                return drawn(model, accuracy, other);
            }
        };
    }

    /**
     * Categorizers who take turns through the saved fits of a model to their set or, if they go through the trials of a
     * subject who was fitted, through that subject's. Those who do not learn remember the training of the fit.
     */
    static Population fitted(Model model, SavedFits fits) {
        List<SavedObserver> all = new ArrayList<>();
        fits.observers().forEach(all::add);
        List<SavedObserver> ofModel = all.stream()
                .filter(each -> each.model().canonical().equals(model.canonical()))
                .toList();
        if (ofModel.isEmpty()) {
            List<String> saved =
                    all.stream().map(each -> each.model().spec()).distinct().toList();
            throw new InputException("no saved fit is of " + quote(model.spec()) + "; there are " + Prose.list(saved));
        }
        Map<String, List<SavedObserver>> bySet = ofModel.stream()
                .collect(Collectors.groupingBy(each -> each.set().name()));
        Map<List<String>, List<SavedObserver>> bySubject = ofModel.stream()
                .filter(each -> !each.subject().isEmpty())
                .collect(Collectors.groupingBy(each -> List.of(each.set().name(), each.subject())));
        Map<List<String>, List<SavedObserver>> suited = new ConcurrentHashMap<>();
        return (set, subject, number, _) -> {
            List<String> whose = List.of(set.name(), subject);
            List<SavedObserver> own = suited.computeIfAbsent(
                    bySubject.containsKey(whose) ? whose : List.of(set.name(), ""),
                    key -> bySubject.getOrDefault(key, bySet.getOrDefault(set.name(), List.of())).stream()
                            .filter(each -> each.lacks(set).isEmpty()
                                    && each.set().categories().equals(set.categories()))
                            .toList());
            if (own.isEmpty()) {
                throw new InputException(
                        "no saved fit of " + quote(model.spec()) + " has the name, features and categories of "
                                + (set.name().isEmpty() ? "these stimuli" : "set " + quote(set.name()))
                                + "; simulate the study that was fitted");
            }
            SavedObserver fit = own.get(number % own.size());
            Observer observer =
                    model.learns() ? learner(model, fit.sees(set), fit.parameters()) : unchanging(fit.predict(set));
            Parameters reported = new FeatureUse(model).withZeros(fit.parameters(), fit.set());
            return new Member(observer, model.spec(), reported.values(), fit.subject());
        };
    }

    /** Observers for the pairs and the triads task. */
    static Population judges(double noise) {
        return (set, _, _, random) -> {
            var judge = new DistanceObserver(set, noise, random);
            return new Member(judge, "distance", judge.parameters(), "");
        };
    }

    private static Observer unchanging(double[][] probabilities) {
        return (trial, random) -> Categorical.draw(probabilities[trial.stimuli()[0]], random);
    }

    private static Observer learner(Model model, StimulusSet set, Parameters parameters) {
        Categorizer learner = model.categorizer(set, parameters);
        double[][] points = set.points();
        double[] probabilities = new double[set.categories().size()];
        return (trial, random) -> {
            double[] stimulus = points[trial.stimuli()[0]];
            double[] logP = learner.logProbabilities(stimulus);
            Arrays.setAll(probabilities, k -> Math.exp(logP[k]));
            if (Double.isNaN(probabilities[0])) {
                throw model.error("its weights grow without bound, so that it has no answer to give; lower its rates");
            }
            if (trial.hasFeedback()) {
                learner.learn(stimulus, trial.category());
            }
            return Categorical.draw(probabilities, random);
        };
    }
}
