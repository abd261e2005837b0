package org.roamkit.population;

import java.io.Serializable;
import java.util.Arrays;

/**
 * What a chain learns in its warm-up, and then keeps unchanged, so that the steps that count are a Markov chain.
 *
 * @param clouds one for each unit of a learner; otherwise none
 * @param exploring for each unit, the chance that a step also tries a move that does not trust its approximation
 * @param joining for each parameter, the chance that a step has a {@link JointMove}
 * @param stride of each parameter's joint move
 */
record Tuning(Quadratic[] approximations, Cloud[] clouds, double[] exploring, double[] joining, double[] stride)
        implements Serializable {
    static Tuning initial(int units, int parameters, boolean learns) {
        var tuning = new Tuning(
                new Quadratic[units],
                new Cloud[learns ? units : 0],
                new double[units],
                new double[parameters],
                new double[parameters]);
        Arrays.fill(tuning.approximations, Quadratic.flat(parameters));
        Arrays.fill(tuning.exploring, 1);
        Arrays.fill(tuning.joining, 0.3);
        Arrays.fill(tuning.stride, 0.7);
        return tuning;
    }

    /** A copy for a warm-up to change. */
    Tuning copy() {
        return new Tuning(approximations.clone(), clouds.clone(), exploring.clone(), joining.clone(), stride.clone());
    }
}
