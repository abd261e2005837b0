package org.roamkit.evidence;

import java.util.List;
import org.roamkit.numeric.LogCdf;

/** The paper's rule, P(category 1) = Phi(z), in the form that a search spends its time in. */
record ProbitLikelihood(Jacobian jacobian, double[] first, double[] second) implements Likelihood {
    @Override
    public double loss(double[] theta) {
        double[] z = jacobian.score;
        double loss = 0;
        for (int i = 0; i < z.length; i++) {
            loss -= (first[i] > 0 ? first[i] * LogCdf.value(z[i]) : 0)
                    + (second[i] > 0 ? second[i] * LogCdf.value(-z[i]) : 0);
        }
        return loss;
    }

    @Override
    public void slopes() {
        double[] z = jacobian.score;
        for (int i = 0; i < z.length; i++) {
            double up = first[i] > 0 ? LogCdf.slope(z[i]) : 0;
            double down = second[i] > 0 ? LogCdf.slope(-z[i]) : 0;
            jacobian.slope[i] = second[i] * down - first[i] * up;
            jacobian.weight[i] = Math.abs(first[i] * up * (up + z[i]) + second[i] * down * (down - z[i]));
        }
    }

    @Override
    public void curvature() {
        // The weights came with the slopes.
    }

    @Override
    public List<Jacobian> jacobians() {
        return List.of(jacobian);
    }
}
