package org.roamkit.evidence;

import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;

/** Where the search for a model's optimum begins. */
interface Starts {
    /** Sets its variables, but for fitted exemplars, to a place of this sort. */
    void draw(Start start, RandomGenerator random, double[] theta);

    /** The starts that it takes to be fairly sure of the optimum. */
    List<Start> starts();

    /** The special cases of this model. Their optima are among its starts, so it never fits worse than they do. */
    default List<Model> specialCases() {
        return List.of();
    }

    /** The parameters at which this model is the given special case. */
    default Parameters generalise(Parameters special) {
        return special;
    }
}
