package org.roamkit.scaling;

import java.util.Arrays;
import java.util.Optional;
import org.roamkit.numeric.Kernels;

/**
 * How well judgements are predicted by spaces that were fitted without them. They are dealt into batches that are the
 * same in every number of dimensions, so that two numbers can be compared batch by batch.
 *
 * @param errors summed over each batch. A choice's error is -ln P or, where the method gives no P, 1 if it is mispredicted.
 *     A pair's is half the squared difference of its standardised ranks by distance and by dissimilarity, whose mean is 1
 *     minus Spearman's correlation.
 * @param counts how many judgements each batch holds
 * @param choices absent for ratings and matrices
 */
public record HeldOut(double[] errors, double[] counts, Optional<Prediction> choices) {
    static final int BATCHES = 50;

    /** In standard errors that take judgements as independent. Each helps to predict others, which makes this about two. */
    private static final double CLEARLY = 3;

    /** The mean error of a judgement. */
    public double error() {
        return Arrays.stream(errors).sum() / count();
    }

    /** Spearman's, of held-out pairs' distances with their dissimilarities; NaN for choices. */
    public double correlation() {
        return choices.isPresent() ? Double.NaN : 1 - error();
    }

    /** The standard error of the difference between this mean error and that of other spaces on the same judgements. */
    public double standardError(HeldOut other) {
        double difference = error() - other.error();
        double squares = 0;
        for (int batch = 0; batch < errors.length; batch++) {
            squares += Math.pow(errors[batch] - other.errors[batch] - difference * counts[batch], 2);
        }
        return Math.sqrt(squares) / count();
    }

    /** Whether the correlation is clearly above 0 or, for choices, the accuracy above that of guessing. */
    boolean isAboveChance(double guessing) {
        double lead = choices.map(made -> (made.accuracy() - guessing) / Math.sqrt(guessing * (1 - guessing)))
                .orElseGet(this::correlation);
        return lead * Math.sqrt(count()) > CLEARLY;
    }

    public HeldOut plus(HeldOut other) {
        var both = new HeldOut(errors.clone(), counts.clone(), choices.flatMap(own -> other.choices.map(own::plus)));
        Kernels.addScaled(both.errors, 1, other.errors);
        Kernels.addScaled(both.counts, 1, other.counts);
        return both;
    }

    private double count() {
        return Arrays.stream(counts).sum();
    }
}
