package org.roamkit.numeric;

import java.util.random.RandomGenerator;

/** Draws one of several outcomes. */
public final class Categorical {
    private Categorical() {}

    /** The position of the outcome, given probabilities that sum to 1. */
    public static int draw(double[] probabilities, RandomGenerator random) {
        double left = random.nextDouble();
        int outcome = 0;
        while (outcome < probabilities.length - 1 && left >= probabilities[outcome]) {
            left -= probabilities[outcome++];
        }
        return outcome;
    }
}
