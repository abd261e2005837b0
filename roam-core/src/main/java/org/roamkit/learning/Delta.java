package org.roamkit.learning;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.roamkit.model.Cohort;
import org.roamkit.model.Family;
import org.roamkit.model.Parameter;
import org.roamkit.model.State;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;

/**
 * A linear boundary that learns by the delta rule (Gluck and Bower 1988).
 *
 * <pre>
 * u = (2x - 1, 1)      O_k = w_k . u      P = softmax(phi O)
 * w_k += rate / (R + 1) (T_k - O_k) u     T_k = 1 for the taught category, else -1
 * </pre>
 */
final class Delta implements Cohort {
    static final Learner FAMILY = new Learner(
            "delta",
            "delta rule",
            "delta rule: a linear boundary that each error moves a little",
            "The delta rule follows Gluck and Bower (1988).",
            Family.Storage.OTHER,
            false,
            List.of(
                    Learner.rate("rate", 1e-4, "how far each error moves the boundary")
                            .typically(0.02, 0.5),
                    Parameter.sharpness("phi", 0.01, 50, "how deterministic the responses are")),
            Learner.optionsAnd(),
            (_, set, values) -> new Delta(set, values));

    private final double[] rate;
    private final double[] phi;

    /** Categories by inputs by members. */
    private final double[][][] weight;

    private final double[][] output;
    private final double[] input;
    private final double[] step;

    private Delta(StimulusSet set, Function<String, double[]> values) {
        rate = values.apply("rate");
        phi = values.apply("phi");
        input = new double[set.features().size() + 1];
        weight = new double[set.categories().size()][input.length][rate.length];
        output = new double[weight.length][rate.length];
        step = new double[rate.length];
    }

    @Override
    public void score(double[] stimulus, double[][] scores) {
        Arrays.setAll(input, j -> j < stimulus.length ? 2 * stimulus[j] - 1 : 1);
        for (int k = 0; k < weight.length; k++) {
            Arrays.fill(output[k], 0);
            for (int j = 0; j < input.length; j++) {
                Kernels.addScaled(output[k], input[j], weight[k][j]);
            }
            Kernels.multiply(scores[k], phi, output[k]);
        }
    }

    @Override
    public void learn(double[] stimulus, int category) {
        for (int k = 0; k < weight.length; k++) {
            setStep(k == category ? 1 : -1, output[k]);
            for (int j = 0; j < input.length; j++) {
                Kernels.addScaled(weight[k][j], input[j] / input.length, step);
            }
        }
    }

    private void setStep(double target, double[] own) {
        for (int m = 0; m < step.length; m++) {
            step[m] = rate[m] * (target - own[m]);
        }
    }

    @Override
    public State state(int member) {
        return State.NONE;
    }
}
