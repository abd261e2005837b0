package org.roamkit.scaling;

import org.roamkit.numeric.Lbfgs;

/** How badly a configuration accounts for some judgements. */
interface Loss {
    /**
     * The loss as a function of coordinates, given an axis at a time. Each serves one descent.
     *
     * @param blur 0 for the loss itself; otherwise each distance d is taken as the root of d^2 + blur^2
     */
    Lbfgs.Function in(int dims, double blur);

    /** How firmly the data hold each stimulus: roughly the second derivative of the loss as it moves. */
    double[] stiffness();

    /** Roughly how many steps one evaluation takes. */
    long work();

    /** A typical distance between stimuli. */
    double spread();

    /** A loss so small that the fit is as good as perfect. */
    double negligible();
}
