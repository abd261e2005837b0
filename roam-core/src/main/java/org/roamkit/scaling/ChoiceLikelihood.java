package org.roamkit.scaling;

import org.roamkit.numeric.Kernels;

/** The negative log likelihood of choices, as a loss. */
sealed interface ChoiceLikelihood extends Loss permits TriadLikelihood, OddLikelihood {
    /**
     * The weight of the squared coordinates in the loss. Without it the space of an observer who never contradicts
     * themselves would grow without end; where the data fix the space, it moves nll by far less than 0.01.
     */
    double RIDGE = 1e-5;

    static ChoiceLikelihood of(Choices choices) {
        return switch (choices) {
            case Triads triads -> new TriadLikelihood(triads);
            case OddOneOut trials -> new OddLikelihood(trials);
        };
    }

    /** How well a configuration predicts these choices. */
    Prediction assess(double[][] points);

    /** The ridge's part of the loss. Its slope is added to the gradient. */
    static double ridge(double[] x, double[] gradient) {
        Kernels.addScaled(gradient, 2 * RIDGE, x);
        return RIDGE * Kernels.dot(x, x);
    }

    @Override
    default double spread() {
        return 1;
    }

    @Override
    default double negligible() {
        return 1;
    }
}
