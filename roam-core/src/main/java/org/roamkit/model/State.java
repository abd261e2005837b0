package org.roamkit.model;

import java.util.List;

/**
 * What a learner holds at one moment.
 *
 * @param attention how much each feature counts, in the model's own terms; empty if it has no attention
 * @param places its clusters or traces, oldest first
 */
public record State(double[] attention, List<Place> places) {
    public static final State NONE = new State(new double[0], List.of());

    /**
     * A cluster or a trace.
     *
     * @param category the position of the one that it stands for
     * @param strength how much it counts for that category
     */
    public record Place(int category, double[] at, double strength) {}
}
