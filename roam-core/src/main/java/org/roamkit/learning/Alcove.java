package org.roamkit.learning;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.roamkit.model.Cohort;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.State;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

/**
 * ALCOVE (Kruschke 1992), with a unit e_i at each training stimulus, and alpha_j = 1/R at first.
 *
 * <pre>
 * a_i = exp(-c sum_j alpha_j |e_ij - x_j|)      O_k = sum_i w_ki a_i      P = softmax(phi O)
 * E_k = max(1, O_k) - O_k for the taught category, else min(-1, O_k) - O_k
 * alpha_j = max(0, alpha_j - rate.attention c sum_i (sum_k E_k w_ki) a_i |e_ij - x_j|)
 * w_ki += min(rate.weights, 1 / sum_i a_i^2) E_k a_i
 * </pre>
 *
 * The min is Roam's. It stops a step from passing its target; without it, real subjects are often fitted best by weights
 * that overshoot and oscillate.
 */
final class Alcove implements Cohort {
    static final Learner FAMILY = new Learner(
            "alcove",
            "exemplar network",
            "ALCOVE: errors tune each exemplar's link to the categories, and the attention to each feature",
            "ALCOVE follows Kruschke (1992), except that, unless overshooting is stated, no step of its weights could pass its target. Its distances are city-block.",
            Family.Storage.EVERY_EXEMPLAR,
            true,
            List.of(
                    Parameter.positive("c", 0.01, 50, "how fast similarity falls with distance")
                            .typically(3, 12),
                    Parameter.sharpness("phi", 0.01, 50, "how deterministic the responses are"),
                    Learner.rate("rate.weights", 1e-4, "how far each error changes the exemplars' links")
                            .typically(0.02, 0.3),
                    Learner.rate("rate.attention", 1e-5, "how far each error shifts attention")
                            .typically(0.002, 0.1)),
            Learner.optionsAnd(Option.OVERSHOOT),
            Alcove::new);

    private final double[] c;
    private final double[] phi;
    private final double[] weightRate;
    private final double[] attentionRate;
    private final boolean mayOvershoot;
    private final double[][] units;

    /** With two categories the second's weights are minus the first's, so only the first's are kept. */
    private final boolean isMirrored;

    /** Categories by units by members. */
    private final double[][][] weight;

    private final double[][] attention;
    private final double[][] activation;
    private final double[][] output;
    private final double[][] error;
    private final double[][] weightStep;

    /** Features by members: c alpha while scoring, and the pull on alpha while learning. */
    private final double[][] byFeature;

    private final double[] sumOfSquares;
    private final double[] scratch;

    private Alcove(Model model, StimulusSet set, Function<String, double[]> values) {
        c = values.apply("c");
        phi = values.apply("phi");
        weightRate = values.apply("rate.weights");
        attentionRate = values.apply("rate.attention");
        mayOvershoot = model.is(Option.OVERSHOOT, "allow");
        units = set.stimuli().stream()
                .filter(Stimulus::isTrained)
                .map(Stimulus::features)
                .toArray(double[][]::new);
        int members = c.length;
        isMirrored = set.categories().size() == 2;
        weight = new double[isMirrored ? 1 : set.categories().size()][units.length][members];
        attention = new double[set.features().size()][members];
        for (double[] own : attention) {
            Arrays.fill(own, 1.0 / attention.length);
        }
        activation = new double[units.length][members];
        output = new double[weight.length][members];
        error = new double[weight.length][members];
        weightStep = new double[weight.length][members];
        byFeature = new double[attention.length][members];
        sumOfSquares = new double[members];
        scratch = new double[members];
    }

    @Override
    public void score(double[] stimulus, double[][] scores) {
        for (int j = 0; j < attention.length; j++) {
            Kernels.multiply(byFeature[j], c, attention[j]);
        }
        Kernels.clear(output);
        Arrays.fill(sumOfSquares, 0);
        for (int i = 0; i < units.length; i++) {
            activate(units[i], stimulus, activation[i]);
            Kernels.addProduct(sumOfSquares, activation[i], activation[i]);
            for (int k = 0; k < weight.length; k++) {
                Kernels.addProduct(output[k], weight[k][i], activation[i]);
            }
        }
        for (int k = 0; k < weight.length; k++) {
            Kernels.multiply(scores[k], phi, output[k]);
        }
        if (isMirrored) {
            Kernels.scale(scores[1], -1, scores[0]);
        }
    }

    private void activate(double[] unit, double[] stimulus, double[] own) {
        Kernels.scale(own, Math.abs(unit[0] - stimulus[0]), byFeature[0]);
        for (int j = 1; j < unit.length; j++) {
            if (unit[j] != stimulus[j]) {
                Kernels.addScaled(own, Math.abs(unit[j] - stimulus[j]), byFeature[j]);
            }
        }
        Kernels.quickExp(-1, own, own);
    }

    @Override
    public void learn(double[] stimulus, int category) {
        for (int k = 0; k < weight.length; k++) {
            setError(k == category ? 1 : -1, output[k], error[k], weightStep[k]);
        }
        Kernels.clear(byFeature);
        double[] blame = scratch;
        for (int i = 0; i < units.length; i++) {
            for (int k = 0; k < weight.length; k++) {
                blameAndTeach(k == 0 ? 0 : 1, error[k], weightStep[k], activation[i], weight[k][i], blame);
            }
            for (int j = 0; j < stimulus.length; j++) {
                if (units[i][j] != stimulus[j]) {
                    Kernels.addScaled(byFeature[j], Math.abs(units[i][j] - stimulus[j]), blame);
                }
            }
        }
        for (int j = 0; j < attention.length; j++) {
            shift(attention[j], isMirrored ? 2 : 1, byFeature[j]);
        }
    }

    /** The target is 1 or -1, and an output beyond it is no error. */
    private void setError(double target, double[] own, double[] ownError, double[] step) {
        for (int m = 0; m < own.length; m++) {
            ownError[m] = target * Math.max(0, 1 - target * own[m]);
        }
        double guard = mayOvershoot ? 0 : 1;
        for (int m = 0; m < own.length; m++) {
            step[m] = ownError[m] * weightRate[m] / Math.max(1, guard * weightRate[m] * sumOfSquares[m]);
        }
    }

    /** The blame goes by the weight as it was before this trial changed it. */
    private static void blameAndTeach(
            double kept, double[] ownError, double[] step, double[] active, double[] own, double[] blame) {
        for (int m = 0; m < own.length; m++) {
            blame[m] = kept * blame[m] + ownError[m] * own[m] * active[m];
            own[m] += step[m] * active[m];
        }
    }

    private void shift(double[] alpha, double times, double[] pull) {
        for (int m = 0; m < alpha.length; m++) {
            alpha[m] = Math.max(0, alpha[m] - times * attentionRate[m] * c[m] * pull[m]);
        }
    }

    @Override
    public State state(int member) {
        return new State(Learner.of(member, attention), List.of());
    }
}
