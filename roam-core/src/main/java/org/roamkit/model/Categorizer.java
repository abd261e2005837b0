package org.roamkit.model;

/** One observer, as a model describes them. An instance serves one thread. */
@FunctionalInterface
public interface Categorizer {
    /** ln P of each of the set's categories. A constant may be added to them all, since Roam makes the P sum to 1. */
    double[] logProbabilities(double[] stimulus);

    /** Takes feedback on the stimulus that was judged last. */
    default void learn(double[] stimulus, int category) {}

    /** Hears of the trials that it will judge next. That changes no answer, but some find many at once far cheaper. */
    default void foresee(Sequence trials) {}

    /** What the observer holds at present. */
    default State state() {
        return State.NONE;
    }
}
