package org.roamkit.evidence;

/** Each category's score for each stimulus, as a function of theta, and its derivatives. */
interface Evidence {
    /** Adds each category's score, with any kinks rounded off over this width. */
    void score(double[] theta, double smoothing, Scores scores);

    /** Adds the derivatives of the scores, at the theta that was scored last. */
    void differentiate(double[] theta, Scores scores);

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
