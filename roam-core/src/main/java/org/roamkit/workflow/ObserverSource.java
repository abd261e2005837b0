package org.roamkit.workflow;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.SavedFits;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.StimulusSet;
import org.roamkit.task.DistanceObserver;
import org.roamkit.task.Observer;

/** Where simulated observers come from. */
@FunctionalInterface
public interface ObserverSource {
    /**
     * An observer, and the truth about them.
     *
     * @param source the subject whose fit gave the parameters, or empty
     */
    record Member(Observer observer, String model, Map<String, Double> parameters, String source) {}

    /** The observer of this number among those who do a set. */
    Member member(StimulusSet set, int number, RandomGenerator random);

    /** Categorizers who have the parameters that the spec gives, and typical ones for the rest. */
    static ObserverSource drawn(Model model, double accuracy) {
        return (set, _, random) -> {
            Parameters parameters = new TypicalObserver(model, set).draw(accuracy, random);
            return categorizer(model, parameters, model.predict(set, parameters, set.points()), "");
        };
    }

    /** Categorizers who take turns through the saved fits of a model to their set. They remember their own training. */
    static ObserverSource fitted(Model model, SavedFits fits) {
        List<SavedFits.Observer> all = new ArrayList<>();
        fits.observers().forEach(all::add);
        List<SavedFits.Observer> ofModel = all.stream()
                .filter(each -> each.model().canonical().equals(model.canonical()))
                .toList();
        if (ofModel.isEmpty()) {
            List<String> saved =
                    all.stream().map(each -> each.model().spec()).distinct().toList();
            throw new InputException("no saved fit is of " + quote(model.spec()) + "; there are " + Prose.list(saved));
        }
        Map<String, List<SavedFits.Observer>> bySet = ofModel.stream()
                .collect(Collectors.groupingBy(each -> each.set().name()));
        Map<String, List<SavedFits.Observer>> suited = new ConcurrentHashMap<>();
        return (set, number, _) -> {
            List<SavedFits.Observer> own = suited.computeIfAbsent(
                    set.name(),
                    name -> bySet.getOrDefault(name, List.of()).stream()
                            .filter(each -> each.lacks(set).isEmpty()
                                    && each.set().categories().equals(set.categories()))
                            .toList());
            if (own.isEmpty()) {
                throw new InputException(
                        "no saved fit of " + quote(model.spec()) + " has the name, features and categories of "
                                + (set.name().isEmpty() ? "these stimuli" : "set " + quote(set.name()))
                                + "; simulate the study that was fitted");
            }
            SavedFits.Observer fit = own.get(number % own.size());
            return categorizer(model, fit.parameters(), fit.predict(set), fit.subject());
        };
    }

    /** Observers for the pairs and the triads task. */
    static ObserverSource judges(double noise) {
        return (set, _, random) -> {
            var judge = new DistanceObserver(set, noise, random);
            return new Member(judge, "distance", judge.parameters(), "");
        };
    }

    private static Member categorizer(Model model, Parameters parameters, double[][] probabilities, String source) {
        Observer observer = (trial, random) -> Categorical.draw(probabilities[trial.stimuli()[0]], random);
        return new Member(observer, model.spec(), parameters.values(), source);
    }
}
