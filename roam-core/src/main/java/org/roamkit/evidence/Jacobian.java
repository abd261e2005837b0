package org.roamkit.evidence;

import java.util.Arrays;

/**
 * One score for each stimulus, with its derivatives. With J the columns, the gradient of the loss is the sum over
 * jacobians of J' slope, and its Gauss-Newton matrix the sum of sign J' diag(weight) J.
 */
final class Jacobian {
    final double[] score;
    final double[] slope;
    final double[] weight;
    private final int sign;
    private final double[][] columns;

    Jacobian(int stimuli, int variables, int sign) {
        this.sign = sign;
        score = new double[stimuli];
        slope = new double[stimuli];
        weight = new double[stimuli];
        columns = new double[variables][];
    }

    double[] score() {
        return score;
    }

    /** The derivative of the loss in each score. */
    double[] slope() {
        return slope;
    }

    /** The curvature of the loss in each score; never negative. */
    double[] weight() {
        return weight;
    }

    int sign() {
        return sign;
    }

    /** Whether the scores depend on this variable at all. With many categories, most do not. */
    boolean dependsOn(int variable) {
        return columns[variable] != null;
    }

    /** The derivative of each score in one variable. */
    double[] column(int variable) {
        if (columns[variable] == null) {
            columns[variable] = new double[score.length];
        }
        return columns[variable];
    }

    int variables() {
        return columns.length;
    }

    void clearColumns() {
        for (double[] column : columns) {
            if (column != null) {
                Arrays.fill(column, 0);
            }
        }
    }
}
