package org.roamkit.fit;

import java.io.Serializable;
import java.util.Set;
import org.roamkit.model.Flag;

/**
 * What fitting one model finds, in a few hundred bytes: this is what travels between machines and is kept on disk.
 *
 * @param theta the optimum, in the variables of the model's {@link Density}
 * @param k the number of free parameters
 * @param nll minus the log likelihood: of counts, with the multinomial coefficient; of a sequence, without
 * @param varianceExplained 100 times the squared correlation of observed and predicted proportions: of stimuli or,
 *     in a sequence, of {@link TrialGroup groups of trials}
 */
public record Estimate(double[] theta, int k, long trials, double nll, double varianceExplained, Set<Flag> flags)
        implements Serializable {
    public double aic() {
        return 2 * nll + 2 * k;
    }

    /** AIC with the correction for few trials; infinite where they do not exceed k + 1. */
    public double aicc() {
        return trials > k + 1 ? aic() + 2.0 * k * (k + 1) / (trials - k - 1) : Double.POSITIVE_INFINITY;
    }

    public double bic() {
        return 2 * nll + k * Math.log((double) trials);
    }
}
