package org.roamkit.evidence;

/**
 * A place on a surface that the search has reached; never modified once it has its loss.
 *
 * @param mixtures how each fitted exemplar is made from its category's training exemplars
 */
record Point(double[] theta, Mixture[] mixtures, double loss) {
    /** A copy to move. */
    Point copy() {
        return new Point(theta.clone(), mixtures.clone(), Double.NaN);
    }

    /** NaN, from a step into overflow, counts as the worst of all. */
    Point withLoss(double newLoss) {
        return new Point(theta, mixtures, Double.isNaN(newLoss) ? Double.POSITIVE_INFINITY : newLoss);
    }
}
