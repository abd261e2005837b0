package org.roamkit.evidence;

import org.roamkit.evidence.Tactics.Rule;
import org.roamkit.numeric.BoundedStep;
import org.roamkit.numeric.Kernels;

/**
 * Levenberg-Marquardt descent to the nearest optimum. The deepest optima lie in narrow curved valleys, so a step that
 * disappoints is bent before it is given up: solved again with the same matrix, from the slopes where it landed. This
 * is a second-order correction.
 */
final class Descent {
    private final Domain domain;
    private final boolean bends;
    private final double horizon;
    private final Directions directions;
    private final BoundedStep solver;
    private final double[] gradient;
    private final double[] bentGradient;
    private final double[] scale;
    private final double[] step;
    private final double[] curvedStep;
    private double damping;
    private double work;

    Descent(Domain domain) {
        this(domain, Tactics.ALL);
    }

    Descent(Domain domain, Tactics tactics) {
        this.domain = domain;
        bends = tactics.uses(Rule.BEND_STEPS);
        horizon = tactics.uses(Rule.DROP_SLOW_DESCENTS) ? Tuning.HORIZON : Double.POSITIVE_INFINITY;
        directions = new Directions(domain);
        solver = new BoundedStep(directions.capacity);
        gradient = new double[directions.capacity];
        bentGradient = new double[directions.capacity];
        scale = new double[directions.capacity];
        step = new double[directions.capacity];
        curvedStep = new double[directions.capacity];
    }

    /** How much it has done in all, in typical steps: a measure of effort that is the same on every machine. */
    double work() {
        return work;
    }

    Point evaluate(Point point, double smoothing) {
        work += Tuning.EVALUATION;
        return domain.evaluate(point, smoothing);
    }

    /** Forgets how far it has learnt to trust a step, before a descent from somewhere new. */
    void restart() {
        damping = Tuning.FIRST_DAMPING;
    }

    /** Descends from somewhere new until two steps in a row gain less than the tolerance. */
    Point from(Point start, double smoothing, double tolerance, int mostSteps) {
        restart();
        return tryToBeat(start, smoothing, tolerance, mostSteps, Double.POSITIVE_INFINITY);
    }

    /** Takes a few bold steps, however little they gain. */
    Point probe(Point start, int steps) {
        damping = Tuning.PROBING_DAMPING;
        return tryToBeat(start, 0, 0, steps, Double.POSITIVE_INFINITY);
    }

    /** Goes on descending, and stops sooner if it is too slow to catch up with a rival's loss. */
    Point tryToBeat(Point start, double smoothing, double tolerance, int mostSteps, double rival) {
        Point point = evaluate(start, smoothing);
        damping = Math.min(damping, Tuning.MOST_INHERITED_DAMPING);
        int slow = 0;
        for (int taken = 0; taken < mostSteps && slow < 2; taken++) {
            Point next = step(point, smoothing, tolerance);
            double gain = point.loss() - next.loss();
            if (!(gain > 0)) {
                break;
            }
            slow = gain < tolerance || gain * horizon < next.loss() - rival ? slow + 1 : 0;
            point = next;
        }
        return point;
    }

    /** A better point, which the surface has then evaluated last; or the same one if there is none. */
    private Point step(Point point, double smoothing, double tolerance) {
        work += Tuning.LINEARISATION;
        domain.surface.differentiate(point.theta());
        directions.choose(point, solver, gradient);
        for (int a = 0; a < directions.count; a++) {
            scale[a] = directions.stiffness[a] + Tuning.BY_CURVATURE * directions.curvature[a][a];
        }
        for (int tries = 0;
                tries < Tuning.MOST_TRIES;
                damping *= tries++ < 2 ? Tuning.MORE_DAMPING : Tuning.MORE_DAMPING * Tuning.MORE_DAMPING) {
            double expected = solve();
            if (expected >= 0 && expected <= Tuning.NEGLIGIBLE * tolerance && tries > 0) {
                break;
            }
            if (expected > 0 && expected < Double.POSITIVE_INFINITY) {
                Point next = take(point, smoothing, expected);
                double quality = (point.loss() - next.loss()) / expected;
                if (quality > 0) {
                    damping = Math.max(
                            Tuning.LEAST_DAMPING,
                            damping
                                    * (quality > Tuning.GOOD
                                            ? 1 / Tuning.LESS_DAMPING
                                            : quality < Tuning.POOR ? 2 : 1));
                    return next;
                }
            }
        }
        return point;
    }

    /** Sets the step and H times it, and returns the fall in the loss that it promises; NaN if there is no step. */
    private double solve() {
        int count = directions.count;
        if (!solver.factor(directions.curvature, damping, scale, count)) {
            return Double.NaN;
        }
        solver.solve(gradient, step);
        for (int a = 0; a < count; a++) {
            double[] row = directions.curvature[a];
            double sum = row[a] * step[a];
            for (int b = 0; b < a; b++) {
                sum += row[b] * step[b];
                curvedStep[b] += row[b] * step[a];
            }
            curvedStep[a] = sum;
        }
        return -Kernels.dot(gradient, step, 0, count) - Kernels.dot(curvedStep, step, 0, count) / 2;
    }

    /** Where the step leads, or where it leads once bent. */
    private Point take(Point point, double smoothing, double expected) {
        Point straight = evaluate(directions.move(point, step), smoothing);
        double enough = domain.exemplarsCompete() ? Tuning.DISAPPOINTING_AMONG_KINKS : Tuning.DISAPPOINTING;
        if (!bends || point.loss() - straight.loss() >= enough * expected || Double.isInfinite(straight.loss())) {
            return straight;
        }
        domain.surface.updateSlopes();
        directions.updateGradient(bentGradient);
        Kernels.addScaled(bentGradient, -1, curvedStep);
        solver.solve(bentGradient, step);
        if (!Double.isFinite(Kernels.dot(step, step, 0, directions.count))) {
            return straight;
        }
        Point bent = evaluate(directions.move(point, step), smoothing);
        return bent.loss() < straight.loss() || straight.loss() >= point.loss() ? bent : evaluate(straight, smoothing);
    }
}
