package org.roamkit.numeric;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.hipparchus.optim.nonlinear.scalar.noderiv.SimplexOptimizer;

/**
 * Adaptive simulated annealing (Ingber 1989) in the unit cube, and then Nelder-Mead from its best point. Each side has
 * a temperature of its own, which reannealing raises where the function is insensitive to it. Temperatures fall
 * exponentially over the evaluations that are allowed, which Ingber calls quenching.
 */
public record AdaptiveAnnealing(ToDoubleFunction<double[]> function, int sides) {
    private static final double FINAL_TEMPERATURE = 1e-5;
    private static final double FINAL_COST_TEMPERATURE = 1e-2;
    private static final int REANNEALINGS = 10;
    private static final double NUDGE = 1e-3;

    public record Best(double[] point, double value) {}

    /** Spends this many evaluations on annealing, and about half as many on Nelder-Mead. */
    public Best minimise(int evaluations, RandomGenerator random) {
        Best current = at(random.doubles(sides).toArray());
        if (sides == 0) {
            return current;
        }
        Best best = current;
        double firstCostTemperature = Math.max(1, current.value() / 20);
        double[] warmth = new double[sides];
        Arrays.fill(warmth, 1);
        for (int step = 1; step <= evaluations; step++) {
            double done = (double) step / evaluations;
            Best next = at(generate(current.point(), Math.pow(FINAL_TEMPERATURE, done), warmth, random));
            double costTemperature =
                    firstCostTemperature * Math.pow(FINAL_COST_TEMPERATURE / firstCostTemperature, done);
            if (next.value() - current.value() < costTemperature * random.nextExponential()) {
                current = next;
                best = next.value() < best.value() ? next : best;
            }
            if (step % (evaluations / REANNEALINGS + 1) == 0) {
                reanneal(best, warmth);
            }
        }
        return nelderMead(best, evaluations / 4);
    }

    private Best at(double[] point) {
        return new Best(point, function.applyAsDouble(point));
    }

    /** Ingber's long-tailed steps. Only a few sides move at once, or in many dimensions none would be accepted. */
    private double[] generate(double[] from, double temperature, double[] warmth, RandomGenerator random) {
        double[] to = from.clone();
        for (int moves = 1 + random.nextInt(Math.min(sides, 6)); moves > 0; moves--) {
            int side = random.nextInt(sides);
            double own = Math.min(1, temperature * warmth[side]);
            do {
                double u = random.nextDouble(-1, 1);
                to[side] = from[side] + Math.signum(u) * own * (Math.pow(1 + 1 / own, Math.abs(u)) - 1);
            } while (to[side] < 0 || to[side] > 1);
        }
        return to;
    }

    private void reanneal(Best best, double[] warmth) {
        double[] sensitivity = new double[sides];
        for (int side = 0; side < sides; side++) {
            double[] nudged = best.point().clone();
            nudged[side] += nudged[side] < 0.5 ? NUDGE : -NUDGE;
            sensitivity[side] = Math.abs(function.applyAsDouble(nudged) - best.value()) + Double.MIN_NORMAL;
        }
        double most = Arrays.stream(sensitivity).max().orElseThrow();
        Arrays.setAll(warmth, side -> Double.isFinite(most) ? most / sensitivity[side] : 1);
    }

    private Best nelderMead(Best start, int iterations) {
        // Hipparchus asks this of every vertex, with the number of the iteration.
        var optimiser = new SimplexOptimizer((iteration, before, after) ->
                iteration >= iterations || Math.abs(before.getValue() - after.getValue()) < 1e-9);
        PointValuePair end = optimiser.optimize(
                MaxEval.unlimited(),
                new ObjectiveFunction(function::applyAsDouble),
                GoalType.MINIMIZE,
                new InitialGuess(start.point()),
                new NelderMeadSimplex(sides, 0.02));
        return end.getValue() < start.value() ? new Best(end.getPoint(), end.getValue()) : start;
    }
}
