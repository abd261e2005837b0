package org.roamkit.evidence;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;

/**
 * One model on one set of stimuli, in variables that suit the search: its evidence, its starts, and what those
 * variables mean to a user. An instance serves one thread.
 */
interface Formula extends Evidence, Starts {
    /** Declares its variables, or refuses a spec that makes no sense for this set. */
    @FunctionalInterface
    interface Factory {
        Formula create(Model model, Standardised stimuli, Variables variables);
    }

    /** Sets theta from parameters that are given by place. */
    @FunctionalInterface
    interface Reader {
        void read(double[] values, double[] theta);
    }

    /** Adds the published parameters. */
    void publish(double[] theta, Map<String, Double> parameters);

    /** The inverse of {@link #publish}. */
    void read(Parameters parameters, double[] theta);

    /**
     * {@link #read} for a sampler, which cannot afford to look up names at every step. The features are {@link
     * Standardised#asIfGiven}, and the names have shares in place of alpha.
     */
    default Optional<Reader> quickReader(List<String> names) {
        return Optional.empty();
    }

    /** Sets its variables, but for fitted exemplars, to those of a simulated observer such as one might meet. */
    default void drawTypical(RandomGenerator random, double[] theta) {
        draw(starts().get(random.nextInt(starts().size())), random, theta);
    }

    /** Makes responses surer by a factor, as by dividing sigma by it. */
    void sharpen(double[] theta, double factor);
}
