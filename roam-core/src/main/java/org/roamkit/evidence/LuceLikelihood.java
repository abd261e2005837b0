package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Normal;

/**
 * The general choice rule: p(k) is proportional to exp(score k), and P(k) = (1 - lapse) p(k) + lapse / K. A probit is
 * the case in which the score is first turned into the log odds of Phi(z); every reported number comes this way.
 */
final class LuceLikelihood implements Likelihood {
    /** Stands for a model with no lapse rate. */
    static final int NO_LAPSE = -1;

    /** Beside a lapse rate a smaller p is nothing, and the derivatives divide by it. */
    private static final double LEAST_P = 1e-100;

    private final List<Jacobian> categories;
    private final double[][] counts;
    private final double[] trials;
    private final boolean isProbit;
    private final int lapseVariable;

    private final double[][] p;
    private final double[][] logP;
    private final double[] scratch;
    private final double[] total;
    private final Jacobian mean;
    private final Jacobian lapseShift;
    private double lapse;

    /** The counts are categories by stimuli. */
    LuceLikelihood(Scores scores, double[][] counts, boolean isProbit, int lapseVariable) {
        this.categories = scores.jacobians;
        this.counts = counts;
        this.isProbit = isProbit;
        this.lapseVariable = lapseVariable;
        int stimuli = counts[0].length;
        trials = new double[stimuli];
        for (double[] count : counts) {
            Kernels.addScaled(trials, 1, count);
        }
        p = new double[counts.length][stimuli];
        logP = new double[counts.length][stimuli];
        scratch = new double[stimuli];
        total = new double[stimuli];
        mean = new Jacobian(stimuli, categories.getFirst().variables(), -1);
        lapseShift = new Jacobian(stimuli, categories.getFirst().variables(), 1);
    }

    /** ln P, categories by stimuli, at the point whose loss was taken last. */
    double[][] logProbabilities() {
        return logP;
    }

    @Override
    public double loss(double[] theta) {
        lapse = lapseVariable == NO_LAPSE ? 0 : theta[lapseVariable];
        softmax();
        double loss = 0;
        for (int k = 0; k < p.length; k++) {
            for (int i = 0; lapseVariable != NO_LAPSE && i < trials.length; i++) {
                p[k][i] = Math.max(p[k][i], LEAST_P);
                logP[k][i] = lapse > 0 ? Math.log(withLapse(p[k][i])) : logP[k][i];
            }
            loss -= Kernels.dot(counts[k], logP[k]);
        }
        return loss;
    }

    private double withLapse(double probability) {
        return (1 - lapse) * probability + lapse / p.length;
    }

    private void softmax() {
        for (int k = 0; k < p.length; k++) {
            System.arraycopy(categories.get(k).score, 0, logP[k], 0, trials.length);
        }
        if (isProbit) {
            Arrays.setAll(logP[0], i -> Normal.logCdf(logP[0][i]) - Normal.logCdf(-logP[0][i]));
        }
        double[] largest = scratch;
        Arrays.fill(largest, Double.NEGATIVE_INFINITY);
        for (double[] score : logP) {
            for (int i = 0; i < largest.length; i++) {
                largest[i] = Math.max(largest[i], score[i]);
            }
        }
        for (double[] score : logP) {
            Kernels.addScaled(score, -1, largest);
        }
        Arrays.fill(total, 0);
        for (int k = 0; k < p.length; k++) {
            Kernels.exp(1, logP[k], p[k], scratch);
            Kernels.addScaled(total, 1, p[k]);
        }
        for (int i = 0; i < total.length; i++) {
            scratch[i] = Math.log(total[i]);
        }
        for (int k = 0; k < p.length; k++) {
            Kernels.addScaled(logP[k], -1, scratch);
            for (int i = 0; i < total.length; i++) {
                p[k][i] /= total[i];
            }
        }
    }

    /** The share of a response's probability that is not owed to lapses. */
    private double attended(int k, int i) {
        return lapse == 0 ? 1 : (1 - lapse) * p[k][i] / withLapse(p[k][i]);
    }

    @Override
    public void slopes() {
        Arrays.fill(total, 0);
        for (int k = 0; k < p.length; k++) {
            for (int i = 0; i < total.length; i++) {
                total[i] += counts[k][i] * attended(k, i);
            }
        }
        for (int k = 0; k < p.length; k++) {
            double[] slope = categories.get(k).slope;
            for (int i = 0; i < total.length; i++) {
                slope[i] = total[i] * p[k][i] - counts[k][i] * attended(k, i);
            }
        }
    }

    /**
     * Fisher's information is the sum over k of w (J - m)(J - m)', with m the mean of J under p. Writing it as the sum
     * of w J J', less one jacobian for the mean, leaves each category's columns sparse.
     */
    @Override
    public void curvature() {
        if (isProbit) {
            chainThroughLogOdds(categories.getFirst());
        }
        mean.clearColumns();
        lapseShift.clearColumns();
        Arrays.fill(mean.weight, Double.MIN_NORMAL);
        for (int k = 0; k < p.length; k++) {
            double[] weight = categories.get(k).weight;
            for (int i = 0; i < weight.length; i++) {
                weight[i] = trials[i] * (1 - lapse) * p[k][i] * attended(k, i);
            }
            Kernels.addScaled(mean.weight, 1, weight);
        }
        for (int k = 0; k < p.length; k++) {
            Jacobian category = categories.get(k);
            for (int i = 0; i < scratch.length; i++) {
                scratch[i] = category.weight[i] / mean.weight[i];
            }
            if (lapseVariable != NO_LAPSE) {
                addLapse(k);
            }
            addWeighted(mean, category, scratch);
        }
    }

    private void chainThroughLogOdds(Jacobian jacobian) {
        Arrays.setAll(scratch, i -> Normal.logCdfSlope(jacobian.score[i]) + Normal.logCdfSlope(-jacobian.score[i]));
        for (int v = 0; v < jacobian.variables(); v++) {
            if (jacobian.dependsOn(v)) {
                Kernels.multiply(jacobian.column(v), jacobian.column(v), scratch);
            }
        }
    }

    /** With lapses the weights are not proportional to p, and the gap between the two means needs a jacobian too. */
    private void addLapse(int k) {
        Jacobian category = categories.get(k);
        Arrays.setAll(total, i -> p[k][i] - scratch[i]);
        addWeighted(lapseShift, category, total);
        double[] column = category.column(lapseVariable);
        Arrays.setAll(column, i -> (1.0 / p.length - p[k][i]) / ((1 - lapse) * p[k][i]));
        double[] shift = lapseShift.column(lapseVariable);
        Arrays.setAll(shift, i -> shift[i] - scratch[i] * column[i]);
        System.arraycopy(mean.weight, 0, lapseShift.weight, 0, total.length);
    }

    private static void addWeighted(Jacobian sum, Jacobian term, double[] weights) {
        for (int v = 0; v < term.variables(); v++) {
            if (term.dependsOn(v)) {
                Kernels.addProduct(sum.column(v), term.column(v), weights);
            }
        }
    }

    @Override
    public List<Jacobian> jacobians() {
        List<Jacobian> jacobians = new ArrayList<>(categories);
        jacobians.add(mean);
        if (lapseVariable != NO_LAPSE) {
            jacobians.add(lapseShift);
        }
        return jacobians;
    }
}
