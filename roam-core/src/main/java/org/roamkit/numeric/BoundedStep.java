package org.roamkit.numeric;

import java.util.Arrays;

/**
 * The step that minimises {@code g.x + x'(H + D)x / 2} within limits on single entries and on sums of adjacent ones. A
 * limit that the step would cross is pinned, and stays so. H + D is factored once; each pin costs one triangular solve.
 */
public final class BoundedStep {
    private static final double SLACK = 1e-12;

    private final double[][] factor;
    private final double[] inverseDiagonal;

    /** With L the factor, the step is found as y = L'x, where the pins are these orthonormal rows' products with y. */
    private final double[][] pins;

    private final double[] pinnedAt;
    private final double[] y;
    private int pinCount;
    private int size;

    private final int[] limitFrom;
    private final int[] limitTo;
    private final double[] lowest;
    private final double[] highest;
    private final boolean[] isPinned;
    private int limitCount;

    public BoundedStep(int capacity) {
        factor = new double[capacity][];
        Arrays.setAll(factor, row -> new double[row]);
        inverseDiagonal = new double[capacity];
        pins = new double[capacity + 1][];
        pinnedAt = new double[capacity + 1];
        y = new double[capacity];
        limitFrom = new int[2 * capacity];
        limitTo = new int[2 * capacity];
        lowest = new double[2 * capacity];
        highest = new double[2 * capacity];
        isPinned = new boolean[2 * capacity];
    }

    public void clearLimits() {
        limitCount = 0;
    }

    /** Keeps the sum of the entries from one index up to another within bounds, which must admit 0. */
    public void limit(int from, int to, double low, double high) {
        limitFrom[limitCount] = from;
        limitTo[limitCount] = to;
        lowest[limitCount] = low;
        highest[limitCount++] = high;
    }

    /** Factors H + damping * diag(scale), given H's lower triangle, and says whether it is positive definite. */
    public boolean factor(double[][] lower, double damping, double[] scale, int newSize) {
        size = newSize;
        pinCount = 0;
        Arrays.fill(isPinned, 0, limitCount, false);
        for (int a = 0; a < size; a += 2) {
            System.arraycopy(lower[a], 0, factor[a], 0, a);
            if (a + 1 < size) {
                System.arraycopy(lower[a + 1], 0, factor[a + 1], 0, a + 1);
                solveLowerTwice(factor[a], factor[a + 1], a);
            } else {
                solveLower(factor[a], 0, a);
            }
            if (!finishRow(a, lower[a][a] + damping * scale[a])) {
                return false;
            }
            if (a + 1 < size) {
                factor[a + 1][a] =
                        (factor[a + 1][a] - Kernels.dot(factor[a], factor[a + 1], 0, a)) * inverseDiagonal[a];
                if (!finishRow(a + 1, lower[a + 1][a + 1] + damping * scale[a + 1])) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Sets the factor's diagonal from the matrix's, and says whether there is one. */
    private boolean finishRow(int a, double diagonal) {
        double pivot = diagonal - Kernels.dot(factor[a], factor[a], 0, a);
        inverseDiagonal[a] = 1 / Math.sqrt(pivot);
        return pivot > 0;
    }

    /** Sets the step for this gradient. Pins from an earlier gradient hold until the next {@link #factor}. */
    public void solve(double[] gradient, double[] step) {
        for (int a = 0; a < size; a++) {
            y[a] = -gradient[a];
        }
        solveLower(y, 0, size);
        int applied = 0;
        do {
            for (; applied < pinCount; applied++) {
                add(y, pinnedAt[applied] - Kernels.dot(pins[applied], y, 0, size), pins[applied]);
            }
            System.arraycopy(y, 0, step, 0, size);
            solveUpper(step);
        } while (pinCrossedLimits(step));
    }

    private boolean pinCrossedLimits(double[] step) {
        int before = pinCount;
        for (int limit = 0; limit < limitCount && pinCount < size; limit++) {
            double sum = 0;
            for (int a = limitFrom[limit]; a < limitTo[limit]; a++) {
                sum += step[a];
            }
            if (!isPinned[limit] && (sum < lowest[limit] * (1 + SLACK) || sum > highest[limit] * (1 + SLACK))) {
                pin(limit, sum < lowest[limit] ? lowest[limit] : highest[limit]);
            }
        }
        return pinCount > before;
    }

    private void pin(int limit, double value) {
        isPinned[limit] = true;
        if (pins[pinCount] == null) {
            pins[pinCount] = new double[y.length];
        }
        double[] pin = pins[pinCount];
        Arrays.fill(pin, 0, size, 0);
        Arrays.fill(pin, limitFrom[limit], limitTo[limit], 1);
        solveLower(pin, limitFrom[limit], size);
        double before = Kernels.dot(pin, pin, 0, size);
        double target = value;
        for (int other = 0; other < pinCount; other++) {
            double overlap = Kernels.dot(pin, pins[other], 0, size);
            add(pin, -overlap, pins[other]);
            target -= overlap * pinnedAt[other];
        }
        double left = Kernels.dot(pin, pin, 0, size);
        // Otherwise the earlier pins already decide this sum.
        if (left > SLACK * before) {
            Kernels.scale(pin, 1 / Math.sqrt(left), pin);
            pinnedAt[pinCount++] = target / Math.sqrt(left);
        }
    }

    private void add(double[] sum, double times, double[] values) {
        for (int a = 0; a < size; a++) {
            sum[a] += times * values[a];
        }
    }

    /** x = L^-1 x, where the entries before the first are zero. Rows go in pairs, to keep the processor busy. */
    private void solveLower(double[] x, int first, int end) {
        int a = first;
        for (; a + 1 < end; a += 2) {
            double[] upper = factor[a];
            double[] lower = factor[a + 1];
            double one = x[a];
            double two = x[a + 1];
            for (int b = first; b < a; b++) {
                one -= upper[b] * x[b];
                two -= lower[b] * x[b];
            }
            x[a] = one * inverseDiagonal[a];
            x[a + 1] = (two - lower[a] * x[a]) * inverseDiagonal[a + 1];
        }
        if (a < end) {
            x[a] = (x[a] - Kernels.dot(factor[a], x, first, a)) * inverseDiagonal[a];
        }
    }

    /** The same for two vectors at once, up to an even end: four sums for four loads. */
    private void solveLowerTwice(double[] x, double[] z, int end) {
        for (int a = 0; a < end; a += 2) {
            double[] upper = factor[a];
            double[] lower = factor[a + 1];
            double x0 = x[a], x1 = x[a + 1], z0 = z[a], z1 = z[a + 1];
            for (int b = 0; b < a; b++) {
                x0 -= upper[b] * x[b];
                x1 -= lower[b] * x[b];
                z0 -= upper[b] * z[b];
                z1 -= lower[b] * z[b];
            }
            x[a] = x0 * inverseDiagonal[a];
            z[a] = z0 * inverseDiagonal[a];
            x[a + 1] = (x1 - lower[a] * x[a]) * inverseDiagonal[a + 1];
            z[a + 1] = (z1 - lower[a] * z[a]) * inverseDiagonal[a + 1];
        }
    }

    /** x = L'^-1 x. */
    private void solveUpper(double[] x) {
        for (int a = size - 1; a >= 0; a--) {
            x[a] *= inverseDiagonal[a];
            Kernels.addScaled(x, -x[a], factor[a]);
        }
    }
}
