package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;

/**
 * Where a model writes each category's scores. Only differences between categories matter, so with two of them the
 * second is subtracted from the first and its own jacobian stays zero, which halves the work.
 */
final class Scores {
    final List<Jacobian> jacobians;

    Scores(int categories, int stimuli, int variables) {
        jacobians = IntStream.range(0, categories)
                .mapToObj(_ -> new Jacobian(stimuli, variables, 1))
                .toList();
    }

    /** Adds factor * values to a category's scores. */
    void add(int category, double factor, double[] values) {
        Kernels.addScaled(jacobian(category).score, sign(category) * factor, values);
    }

    /** Adds factor * values to the derivative of a category's scores in one variable. */
    void addDerivative(int category, int variable, double factor, double[] values) {
        Kernels.addScaled(jacobian(category).column(variable), sign(category) * factor, values);
    }

    Jacobian jacobian(int category) {
        return jacobians.get(jacobians.size() == 2 ? 0 : category);
    }

    /** The sign with which a category enters its jacobian. */
    double sign(int category) {
        return jacobians.size() == 2 && category == 1 ? -1 : 1;
    }

    void clear() {
        for (Jacobian jacobian : jacobians) {
            Arrays.fill(jacobian.score, 0);
        }
    }

    void clearDerivatives() {
        for (Jacobian jacobian : jacobians) {
            jacobian.clearColumns();
        }
    }
}
