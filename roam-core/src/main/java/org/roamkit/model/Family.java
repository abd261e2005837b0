package org.roamkit.model;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * A kind of model. The first five methods are all that Roam needs to fit it, compare it, simulate it and report on it;
 * the others add speed or detail. {@link Families} says how to make a family known.
 */
public interface Family {
    /** What a model keeps of each category. */
    enum Storage {
        /** Nothing that can be counted in exemplars, as with a boundary. */
        OTHER,
        PROTOTYPE,
        /** M points whose places are parameters. Its name takes their number, as in rxm2. */
        FITTED_EXEMPLARS,
        /** At most M points whose places follow from the trials. Its name takes their number, as in rxl2. */
        TRACES,
        EVERY_EXEMPLAR;

        public boolean isNumbered() {
            return this == FITTED_EXEMPLARS || this == TRACES;
        }
    }

    /** What a spec calls it: a lower-case letter, then any of those, digits and _. */
    String name();

    /** Two or three words that stand for it wherever people read; M stands for its number of exemplars. */
    String title();

    /** Its name in the literature and, after a colon, what it claims that people do. */
    String claim();

    /** Every parameter that it has, under any of its options. */
    List<Parameter> parameters();

    /**
     * One observer with these parameters, who has been trained on the set or, if the family learns, is about to be.
     *
     * @param set with only the features that the spec uses, and that vary
     */
    Categorizer categorizer(Model model, StimulusSet set, Parameters parameters);

    /** A sentence for the methods of a report: where it was published, and how it departs from that. May be empty. */
    default String source() {
        return "";
    }

    /** If its equations are not in its class, as with an R function: text that differs whenever they might. */
    default String revision() {
        return "";
    }

    /** Whether its answers change with feedback, so that it needs the trials in their order. */
    default boolean learns() {
        return false;
    }

    default Storage storage() {
        return Storage.OTHER;
    }

    /** Whether its likelihood jumps, or has many optima close together, so that descents alone will miss the best. */
    default boolean isRugged() {
        return false;
    }

    /** False if it knows only the feature values that it was trained on. */
    default boolean generalises() {
        return true;
    }

    /** Roam itself applies LAPSE, FEATURES, ATTENTION, BIAS and SCALE; a family reads any other from its model. */
    default Set<Option> options() {
        Set<Option> options = EnumSet.of(Option.LAPSE, Option.FEATURES);
        for (Parameter each : parameters()) {
            if (each.kind() == Parameter.Kind.ATTENTION) {
                options.add(Option.ATTENTION);
            } else if (each.kind() == Parameter.Kind.BIAS) {
                options.add(Option.BIAS);
            }
        }
        return options;
    }

    /** Other names that a spec may use. */
    default List<String> aliases() {
        return List.of();
    }

    /** The name that it shares with any other family that is the same model at this number of exemplars. */
    default String canonicalName(int stored) {
        return stored == 0 ? name() : name() + stored;
    }

    /** Models with the same parameters that this one includes. It starts from their optima, and so never fits worse. */
    default List<Model> specialCases(Model model) {
        return List.of();
    }

    /**
     * Whether a model of another family, or with another number of exemplars, is one of its own with parameters fixed or
     * made equal, if their options agree. The two then get a likelihood-ratio test.
     */
    default boolean includes(Model own, Model other) {
        return false;
    }

    /**
     * Quantities that follow from the parameters, and are reported after them.
     *
     * @param estimate the same parameters or, for a bootstrap sample, the original fit's: an angle is given near theirs
     */
    default Map<String, Double> derived(Model model, Parameters parameters, Parameters estimate) {
        return Map.of();
    }

    /** A line of meaning for each of the {@link #derived} quantities, by its name, for a report to print. */
    default Map<String, String> meaningsOfDerived() {
        return Map.of();
    }

    /** Its own reasons to doubt a fit. */
    default List<Flag> flags(Model model, Unit unit, Parameters parameters) {
        return List.of();
    }

    /** Many observers at once, one for each place in the arrays of values, which is how the search asks for them. */
    default Cohort cohort(Model model, StimulusSet set, Map<String, double[]> values) {
        return Cohort.of(values, parameters -> Guarded.of(this, model, set, parameters));
    }

    /**
     * Takes a {@link #cohort} through some trials. On each that is wanted it sets the scores, as categories by members,
     * and then tells the listener the trial's position.
     */
    default void follow(
            Model model,
            StimulusSet set,
            Map<String, double[]> values,
            Sequence trials,
            double[][] scores,
            IntConsumer listener) {
        Cohort cohort = cohort(model, set, values);
        for (int trial = 0; trial < trials.length(); trial++) {
            double[] stimulus = trials.stimuli()[trial];
            int taught = trials.taught()[trial];
            boolean isWanted = trials.wanted().get(trial);
            if (isWanted || taught != Trials.NONE) {
                cohort.score(stimulus, scores);
            }
            if (isWanted) {
                listener.accept(trial);
            }
            if (taught != Trials.NONE) {
                cohort.learn(stimulus, taught);
            }
        }
    }

    /** The probability of each category, points by categories, for a family that does not learn; all in users' units. */
    default double[][] predict(Model model, StimulusSet trained, Parameters parameters, double[][] points) {
        Categorizer observer = model.categorizer(trained, parameters);
        observer.foresee(Sequence.withoutFeedback(points));
        return Arrays.stream(points)
                .map(point -> Arrays.stream(observer.logProbabilities(point))
                        .map(Math::exp)
                        .toArray())
                .toArray(double[][]::new);
    }
}
