package org.roamkit.numeric;

import java.util.Arrays;

/**
 * How well one observation would be predicted had it been left out, from draws of the whole posterior: Pareto-smoothed
 * importance sampling (Vehtari, Gelman &amp; Gabry 2017). A draw's weight is 1 / p, and only the greatest weights are
 * smoothed, so only they are kept: about 3 sqrt(draws) numbers.
 */
public final class LeftOut {
    /** Keeps the sum of the weights finite. */
    private static final double LEAST_PROBABILITY = 1e-300;

    private static final int SHORTEST_TAIL = 5;

    /**
     * How well one observation is predicted.
     *
     * @param elpd ln of the observation's probability given all the others
     * @param lpd the same given itself too
     * @param k the shape of the weights' tail; minus infinity if they have none, and NaN with too few draws to tell
     */
    public record Score(double elpd, double lpd, double k) {}

    /** A heap of the greatest weights so far. Its root, the least, is where the tail begins. */
    private final double[] greatest;

    private int draws;
    private double otherWeights;
    private double probabilities;

    /** For so many draws, which should be thinned until they are about independent. */
    public LeftOut(int draws) {
        greatest = new double[1 + (int) Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws)))];
    }

    /** Takes the observation's probability under one draw. */
    public void add(double probability) {
        double weight = 1 / Math.max(probability, LEAST_PROBABILITY);
        draws++;
        probabilities += probability;
        otherWeights += Math.min(weight, greatest[0]);
        if (weight > greatest[0]) {
            int at = 0;
            for (int child = 1; child < greatest.length; at = child, child = 2 * at + 1) {
                child += child + 1 < greatest.length && greatest[child + 1] < greatest[child] ? 1 : 0;
                if (greatest[child] >= weight) {
                    break;
                }
                greatest[at] = greatest[child];
            }
            greatest[at] = weight;
        }
    }

    public Score score() {
        double[] sorted = greatest.clone();
        Arrays.sort(sorted);
        int length = sorted.length - 1;
        double top = sorted[length];
        double[] excess = new double[length];
        Arrays.setAll(excess, i -> (sorted[i + 1] - sorted[0]) / top);
        Pareto tail = length < SHORTEST_TAIL ? new Pareto(Double.NaN, 0) : Pareto.fit(excess);

        // Outside the tail, each weight times its p is 1.
        double weights = otherWeights + sorted[0];
        double weighted = draws - length;
        for (int i = 0; i < length; i++) {
            double smoothed = Double.isFinite(tail.k)
                    ? Math.min(top, sorted[0] + top * tail.quantile((i + 0.5) / length))
                    : sorted[i + 1];
            weights += smoothed;
            weighted += smoothed / sorted[i + 1];
        }
        return new Score(Math.log(weighted / weights), Math.log(probabilities / draws), tail.k);
    }

    /** The generalised Pareto distribution. */
    private record Pareto(double k, double sigma) {
        /** Zhang and Stephens's (2009) posterior mean, over a grid of theta = -k / sigma. The values are sorted. */
        static Pareto fit(double[] x) {
            int n = x.length;
            double quartile = x[(int) (n / 4.0 + 0.5) - 1];
            if (!(quartile > 0)) {
                // Tied weights, as when p is 1 or no parameter bears on it; unless a few tower above the ties.
                return new Pareto(x[n - 1] < 0.5 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, 0);
            }
            double[] grid = new double[30 + (int) Math.sqrt(n)];
            double[] profile = new double[grid.length];
            for (int j = 0; j < grid.length; j++) {
                grid[j] = 1 / x[n - 1] + (1 - Math.sqrt(grid.length / (j + 0.5))) / (3 * quartile);
                double k = shape(grid[j], x);
                profile[j] = n * (Math.log(-grid[j] / k) - k - 1);
            }
            double[] logWeights = Categorical.normalised(profile);
            double theta = 0;
            for (int j = 0; j < grid.length; j++) {
                theta += grid[j] * Math.exp(logWeights[j]);
            }
            double k = shape(theta, x);
            // Ten imagined observations at 0.5 steady a short tail's estimate.
            return new Pareto((n * k + 5) / (n + 10), -k / theta);
        }

        /** The mean of ln(1 - theta x), with one logarithm for as many factors as a product can hold. */
        private static double shape(double theta, double[] x) {
            double sum = 0;
            double product = 1;
            for (double each : x) {
                product *= 1 - theta * each;
                if (product > 1e8 || product < 1e-8) {
                    sum += Math.log(product);
                    product = 1;
                }
            }
            return (sum + Math.log(product)) / x.length;
        }

        double quantile(double share) {
            return sigma * Math.expm1(-k * Math.log1p(-share)) / k;
        }
    }
}
