package org.roamkit.evidence;

import java.util.Arrays;

/**
 * The attention-weighted distance from every stimulus to one stored exemplar, to the power p: {@code D = (sum_j w_j
 * |x_j - y_j|^r)^(p/r)}. Each loop runs over all stimuli, so that it vectorises.
 *
 * @param x the stimuli, features by stimuli
 */
record Metric(double[][] x, int r, int p) {
    /** Keeps the derivative finite where an exemplar sits on a stimulus. */
    private static final double TINY = 1e-60;

    /** City-block kinks are rounded along each feature, whose spread is a few units of evidence. */
    private static final double SMOOTHING_PER_FEATURE = 0.25;

    /** The same for some of the stimuli. */
    Metric between(int from, int to) {
        return new Metric(
                Arrays.stream(x).map(row -> Arrays.copyOfRange(row, from, to)).toArray(double[][]::new), r, p);
    }

    void distances(double[] weights, double[] y, double smoothing, double[] distance) {
        Arrays.fill(distance, r > p ? smoothing * smoothing + TINY : 0);
        int done = 0;
        for (; r == 2 && done + 4 <= x.length; done += 4) {
            addFourSquares(done, y, weights, distance);
        }
        for (int j = done; j < x.length; j++) {
            if (r == 2) {
                addSquares(x[j], y[j], weights[j], distance);
            } else {
                addAbsolutes(x[j], y[j], weights[j], rounding(smoothing), distance);
            }
        }
        if (r > p) {
            root(distance);
        } else if (r < p) {
            square(distance);
        }
    }

    /** Turns a derivative in D into one in the weighted sum under the power, times a factor. */
    void throughPower(double factor, double[] slope, double[] distance, double[] pull) {
        if (r > p) {
            for (int i = 0; i < pull.length; i++) {
                pull[i] = factor * 0.5 * slope[i] / distance[i];
            }
        } else {
            for (int i = 0; i < pull.length; i++) {
                pull[i] = factor * slope[i] * (r < p ? 2 * Math.sqrt(distance[i]) : 1);
            }
        }
    }

    /** Adds the derivative in one feature's weight. */
    void addByWeight(int feature, double y, double smoothing, double[] pull, double[] sum) {
        double[] x = this.x[feature];
        double rounding = rounding(smoothing);
        if (r == 2) {
            for (int i = 0; i < x.length; i++) {
                sum[i] += pull[i] * (x[i] - y) * (x[i] - y);
            }
        } else {
            for (int i = 0; i < x.length; i++) {
                sum[i] += pull[i] * Math.sqrt((x[i] - y) * (x[i] - y) + rounding);
            }
        }
    }

    /** Sets the derivative in one of the exemplar's coordinates. */
    void byCoordinate(int feature, double y, double weight, double smoothing, double[] pull, double[] column) {
        double[] x = this.x[feature];
        double rounding = rounding(smoothing);
        if (r == 2) {
            for (int i = 0; i < x.length; i++) {
                column[i] = 2 * weight * pull[i] * (y - x[i]);
            }
        } else {
            for (int i = 0; i < x.length; i++) {
                column[i] = weight * pull[i] * (y - x[i]) / Math.sqrt((x[i] - y) * (x[i] - y) + rounding);
            }
        }
    }

    private static double rounding(double smoothing) {
        return SMOOTHING_PER_FEATURE * SMOOTHING_PER_FEATURE * smoothing * smoothing + TINY;
    }

    private static void addSquares(double[] x, double y, double weight, double[] sum) {
        for (int i = 0; i < x.length; i++) {
            sum[i] += weight * (x[i] - y) * (x[i] - y);
        }
    }

    /** With few stimuli, starting a loop costs as much as running it. */
    private void addFourSquares(int j, double[] y, double[] w, double[] sum) {
        double[] x0 = x[j], x1 = x[j + 1], x2 = x[j + 2], x3 = x[j + 3];
        double y0 = y[j], y1 = y[j + 1], y2 = y[j + 2], y3 = y[j + 3];
        double w0 = w[j], w1 = w[j + 1], w2 = w[j + 2], w3 = w[j + 3];
        for (int i = 0; i < sum.length; i++) {
            double d0 = x0[i] - y0, d1 = x1[i] - y1, d2 = x2[i] - y2, d3 = x3[i] - y3;
            sum[i] += w0 * d0 * d0 + w1 * d1 * d1 + w2 * d2 * d2 + w3 * d3 * d3;
        }
    }

    private static void addAbsolutes(double[] x, double y, double weight, double rounding, double[] sum) {
        for (int i = 0; i < x.length; i++) {
            sum[i] += weight * Math.sqrt((x[i] - y) * (x[i] - y) + rounding);
        }
    }

    private static void root(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.sqrt(values[i]);
        }
    }

    private static void square(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= values[i];
        }
    }
}
