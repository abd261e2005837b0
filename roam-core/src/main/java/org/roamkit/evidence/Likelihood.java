package org.roamkit.evidence;

import java.util.List;

/** Turns scores into minus the log likelihood of the responses, without the multinomial coefficient. */
sealed interface Likelihood permits ProbitLikelihood, LuceLikelihood {
    double loss(double[] theta);

    /** Sets each jacobian's slopes, at the point whose loss was taken last. */
    void slopes();

    /** After {@link #slopes} and the model's derivatives: completes the weights and the columns. */
    void curvature();

    List<Jacobian> jacobians();
}
