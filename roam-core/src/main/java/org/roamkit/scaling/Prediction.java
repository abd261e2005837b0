package org.roamkit.scaling;

/**
 * How well a configuration predicts some choices.
 *
 * @param correct the trials on which the likeliest answer was given; exact ties share the credit
 * @param nll summed over trials, with no coefficient; NaN for a configuration that gives no probabilities
 */
public record Prediction(long trials, double correct, double nll) {
    static final Prediction NONE = new Prediction(0, 0, 0);

    public double accuracy() {
        return correct / trials;
    }

    Prediction withoutNll() {
        return new Prediction(trials, correct, Double.NaN);
    }

    public Prediction plus(Prediction other) {
        return new Prediction(trials + other.trials, correct + other.correct, nll + other.nll);
    }
}
