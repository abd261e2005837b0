package org.roamkit.evidence;

import java.util.Arrays;
import org.roamkit.numeric.Kernels;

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

    /** Sets the derivative of each score along a direction, in the variables from the first given on. */
    void along(int first, double[] direction, double[] derivative) {
        Kernels.combine(derivative, direction, columns, first);
    }

    /** Adds J' slope. */
    void addGradient(double[] gradient) {
        int v = 0;
        while (v < columns.length) {
            if (v + 4 <= columns.length && dependsOn(v) && dependsOn(v + 1) && dependsOn(v + 2) && dependsOn(v + 3)) {
                addFourProducts(v, gradient);
                v += 4;
            } else {
                gradient[v] += dependsOn(v) ? Kernels.dot(columns[v], slope) : 0;
                v++;
            }
        }
    }

    /** Four columns at once, so that each slope is loaded once for all of them. */
    private void addFourProducts(int v, double[] gradient) {
        double[] c0 = columns[v], c1 = columns[v + 1], c2 = columns[v + 2], c3 = columns[v + 3];
        double[] slope = this.slope;
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
        for (int i = 0; i < slope.length; i++) {
            s0 += c0[i] * slope[i];
            s1 += c1[i] * slope[i];
            s2 += c2[i] * slope[i];
            s3 += c3[i] * slope[i];
        }
        gradient[v] += s0;
        gradient[v + 1] += s1;
        gradient[v + 2] += s2;
        gradient[v + 3] += s3;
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
