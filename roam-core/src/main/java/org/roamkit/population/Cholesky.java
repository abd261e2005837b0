package org.roamkit.population;

/**
 * The factor L of a small matrix L L', for use at every step: it allocates nothing, and costs a fraction of a library
 * call. Matrices are arrays of their rows, end to end.
 */
final class Cholesky {
    private final int size;
    private final double[] lower;
    private final double[] inverseDiagonal;

    Cholesky(int size) {
        this.size = size;
        lower = new double[size * size];
        inverseDiagonal = new double[size];
    }

    /** Factors a positive semi-definite matrix plus a positive diagonal. */
    void factor(double[] matrix, double[] diagonal) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = matrix[i * size + j];
                for (int k = 0; k < j; k++) {
                    rest -= lower[i * size + k] * lower[j * size + k];
                }
                if (j < i) {
                    lower[i * size + j] = rest * inverseDiagonal[j];
                } else {
                    // Only rounding can leave the rest below zero.
                    lower[i * size + i] = Math.sqrt(Math.max(rest, 0) + diagonal[i]);
                    inverseDiagonal[i] = 1 / lower[i * size + i];
                }
            }
        }
    }

    /** Replaces v by L v. */
    void times(double[] v) {
        for (int i = size - 1; i >= 0; i--) {
            double sum = 0;
            for (int k = 0; k <= i; k++) {
                sum += lower[i * size + k] * v[k];
            }
            v[i] = sum;
        }
    }

    /** Replaces v by the x for which L x = v. */
    void solve(double[] v) {
        for (int i = 0; i < size; i++) {
            double rest = v[i];
            for (int k = 0; k < i; k++) {
                rest -= lower[i * size + k] * v[k];
            }
            v[i] = rest * inverseDiagonal[i];
        }
    }

    /** Replaces v by the x for which L' x = v. */
    void solveTranspose(double[] v) {
        for (int i = size - 1; i >= 0; i--) {
            double rest = v[i];
            for (int k = i + 1; k < size; k++) {
                rest -= lower[k * size + i] * v[k];
            }
            v[i] = rest * inverseDiagonal[i];
        }
    }

    double logDeterminant() {
        double sum = 0;
        for (int i = 0; i < size; i++) {
            sum += Math.log(lower[i * size + i]);
        }
        return sum;
    }
}
