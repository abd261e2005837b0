package org.roamkit.model;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * What a family of models must supply: each category's score for each stimulus, as a function of theta, and its
 * derivatives. An instance serves one thread and one set of stimuli.
 */
interface Evidence {
    /** Declares its variables, or refuses a spec that makes no sense for this set. */
    @FunctionalInterface
    interface Factory {
        Evidence create(Model model, Frame frame, Variables variables);
    }

    /** Adds each category's score, with any kinks rounded off over this width. */
    void score(double[] theta, double smoothing, Scores scores);

    /** Adds the derivatives of the scores, at the theta that was scored last. */
    void differentiate(double[] theta, Scores scores);

    /** Sets its variables, but for fitted exemplars, to where the search's start of this number begins. */
    void draw(int start, RandomGenerator random, double[] theta);

    /** The same, for a simulated observer such as one might meet. */
    default void drawTypical(RandomGenerator random, double[] theta) {
        draw(random.nextInt(starts()), random, theta);
    }

    /** Makes responses surer by a factor, as by dividing sigma by it. */
    void sharpen(double[] theta, double factor);

    /** Adds the published parameters. */
    void publish(double[] theta, Map<String, Double> parameters);

    /** The inverse of {@link #publish}. */
    void read(Parameters parameters, double[] theta);

    /** How many starts it takes to be fairly sure of the optimum; 1 where the surface is convex. */
    int starts();

    /** The special cases of this model. Their optima are among its starts, so it never fits worse than they do. */
    default List<Model> specialCases() {
        return List.of();
    }

    /** The parameters at which this model is the given special case. */
    default Parameters generalise(Parameters special) {
        return special;
    }

    /** Moves to the best-conditioned theta among those with the same scores. */
    default void normalise(double[] theta) {}

    /** Whether, at the theta that was scored last, the categories' evidence is large and nearly the same. */
    default boolean hasCancellingExemplars() {
        return false;
    }

    /** Whether it does no more on this set than look up each training stimulus's label. */
    default boolean isLookup() {
        return false;
    }
}
