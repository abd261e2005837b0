package org.roamkit.numeric;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The distribution of one of several outcomes. */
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

    /** ln P, from scores that differ from it by a constant. */
    public static double[] normalised(double[] scores) {
        double top = Double.NEGATIVE_INFINITY;
        for (double score : scores) {
            top = Math.max(top, score);
        }
        double total = 0;
        for (double score : scores) {
            total += Math.exp(score - top);
        }
        double logTotal = Math.log(total);
        double[] logP = new double[scores.length];
        for (int k = 0; k < logP.length; k++) {
            logP[k] = scores[k] - top - logTotal;
        }
        return logP;
    }

    /** ln(P + Q), from ln P and ln Q. */
    public static double logSum(double one, double other) {
        return Math.max(one, other) + Math.log1p(Math.exp(-Math.abs(one - other)));
    }

    /** P, from rows of ln P. */
    public static double[][] probabilities(double[][] logP) {
        double[][] probabilities = new double[logP.length][];
        for (int row = 0; row < logP.length; row++) {
            probabilities[row] = new double[logP[row].length];
            for (int k = 0; k < logP[row].length; k++) {
                probabilities[row][k] = Math.exp(logP[row][k]);
            }
        }
        return probabilities;
    }

    /** ln P, where this share of the outcomes are uniform guesses instead. */
    public static double[] withGuessing(double[] logP, double share) {
        return Arrays.stream(logP)
                .map(each -> Math.log((1 - share) * Math.exp(each) + share / logP.length))
                .toArray();
    }

    /** Minus the log likelihood of these counts under their own proportions, without the multinomial coefficient. */
    public static double leastLoss(double[] counts) {
        double total = Kernels.sum(counts);
        double loss = 0;
        for (double count : counts) {
            loss -= count > 0 ? count * Math.log(count / total) : 0;
        }
        return loss;
    }
}
