package org.roamkit.evidence;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Exemplar;
import org.roamkit.evidence.Variables.Variable;
import org.roamkit.numeric.AdaptiveAnnealing;
import org.roamkit.numeric.AdaptiveAnnealing.Best;

/**
 * The paper's search, which uses no derivatives: adaptive simulated annealing, then Nelder-Mead. Both work in the unit
 * cube, with a side for each variable and, for an exemplar in a hull, for each training exemplar's weight.
 */
final class Annealing {
    private static final int RUNS = 2;
    private static final int EVALUATIONS_PER_SIDE = 400;
    private static final double SAME = 0.05;

    private final Domain domain;
    private final RandomGenerator random;
    private final int[] scalars;
    private final int sides;

    Annealing(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        scalars = IntStream.range(0, domain.variables.size())
                .filter(v -> domain.isScalar(v) || domain.variables.get(v).effect() == Effect.CHOICE)
                .toArray();
        sides = scalars.length
                + domain.exemplars.stream()
                        .filter(Exemplar::inHull)
                        .mapToInt(exemplar -> exemplar.training().length)
                        .sum();
    }

    Found search(int effort) {
        var annealing = new AdaptiveAnnealing(cube -> pointAt(cube).loss(), sides);
        Best[] runs = new Best[RUNS];
        Arrays.setAll(runs, _ -> annealing.minimise(EVALUATIONS_PER_SIDE * sides * effort, random));
        Best best = runs[0].value() <= runs[1].value() ? runs[0] : runs[1];
        // The same exemplars as mixtures of few training exemplars, as the rest of the package expects them.
        Point optimum = domain.evaluate(domain.nearest(pointAt(best.point()).theta()), 0);
        return new Found(optimum, Math.abs(runs[0].value() - runs[1].value()) < SAME);
    }

    /** Nelder-Mead may leave the cube, and so the usual range of a variable, but never its bounds. */
    private Point pointAt(double[] cube) {
        var point = new Point(new double[domain.variables.size()], new Mixture[domain.exemplars.size()], Double.NaN);
        int side = 0;
        for (int v : scalars) {
            point.theta()[v] = stretch(domain.variables.get(v), cube[side++]);
        }
        for (int e = 0; e < domain.exemplars.size(); e++) {
            if (domain.exemplars.get(e).inHull()) {
                int[] all = new int[domain.hull(e).size()];
                double[] weights = new double[all.length];
                for (int a = 0; a < all.length; a++, side++) {
                    all[a] = a;
                    // Squaring favours the sparse mixtures, on the hull's surface, where optima tend to be.
                    weights[a] = cube[side] * cube[side] + 1e-10;
                }
                domain.place(point, e, Mixture.of(all, weights, all.length));
            }
        }
        domain.confine(point);
        return domain.evaluate(point, 0);
    }

    private static double stretch(Variable variable, double u) {
        return switch (variable.effect()) {
            case WEIGHT -> 25 * u * u;
            case LINEAR, LOG -> 10 * (u - 0.5);
            case COORDINATE, RATE, CHOICE ->
                Double.isInfinite(variable.lower())
                        ? 6 * (u - 0.5)
                        : variable.lower() + u * (variable.upper() - variable.lower());
        };
    }
}
