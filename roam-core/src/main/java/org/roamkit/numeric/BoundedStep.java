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
        for (int a = 0; a < size; a++) {
            double[] row = factor[a];
            System.arraycopy(lower[a], 0, row, 0, a);
            solveLower(row, 0, a);
            double pivot = lower[a][a] + damping * scale[a] - Kernels.dot(row, row, 0, a);
            if (!(pivot > 0)) {
                return false;
            }
            inverseDiagonal[a] = 1 / Math.sqrt(pivot);
        }
        return true;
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

    /** x = L'^-1 x. */
    private void solveUpper(double[] x) {
        for (int a = size - 1; a >= 0; a--) {
            x[a] *= inverseDiagonal[a];
            Kernels.addScaled(x, -x[a], factor[a]);
        }
    }
}
