package org.roamkit.numeric;

import java.util.ArrayDeque;
import java.util.Deque;

/** Limited-memory BFGS: minimises a function of thousands of unbounded variables, given its gradient. */
public final class Lbfgs {
    /** A function to minimise. It overwrites the gradient and returns the value. */
    @FunctionalInterface
    public interface Function {
        double evaluate(double[] x, double[] gradient);
    }

    /** Stop once several steps in a row each gain at most {@code relative * |value| + absolute}. */
    public record Stop(double relative, double absolute, int mostSteps) {}

    /** Where the search ended; it has not converged if it ran out of steps. */
    public record Minimum(double[] x, double value, boolean converged) {}

    /** One step, and the change in the gradient along it. */
    private record Secant(double[] step, double[] change, double product) {}

    private static final int MEMORY = 8;
    private static final int QUIET_STEPS = 3;
    private static final int MOST_TRIALS = 25;
    private static final double ENOUGH_DECREASE = 1e-4;
    private static final double ENOUGH_FLATTENING = 0.9;

    private final Function function;
    private final double[] compliance;
    private final Deque<Secant> secants = new ArrayDeque<>();
    private final double[] x;
    private final double[] gradient;
    private final double[] direction;
    private final double[] trial;
    private final double[] trialGradient;
    private double value;
    private double stepScale = 1;

    private Lbfgs(Function function, double[] start, double[] compliance) {
        this.function = function;
        this.compliance = compliance;
        x = start.clone();
        gradient = new double[x.length];
        direction = new double[x.length];
        trial = new double[x.length];
        trialGradient = new double[x.length];
        value = function.evaluate(x, gradient);
    }

    /**
     * Descends from a start to a local minimum.
     *
     * @param compliance roughly 1 / the second derivative along each variable; only the speed depends on it
     */
    public static Minimum minimize(Function function, double[] start, double[] compliance, Stop stop) {
        return new Lbfgs(function, start, compliance).descend(stop);
    }

    private Minimum descend(Stop stop) {
        int quiet = 0;
        for (int step = 0; step < stop.mostSteps() && quiet < QUIET_STEPS; step++) {
            double before = value;
            aim();
            if (!advance()) {
                if (secants.isEmpty()) {
                    return new Minimum(x, value, true);
                }
                secants.clear();
            }
            quiet = before - value <= stop.relative() * Math.abs(value) + stop.absolute() ? quiet + 1 : 0;
        }
        return new Minimum(x, value, quiet == QUIET_STEPS);
    }

    /** The two-loop recursion: the direction becomes minus the inverse Hessian's estimate times the gradient. */
    private void aim() {
        Kernels.scale(direction, -1, gradient);
        double[] shares = new double[MEMORY];
        int at = 0;
        for (Secant secant : secants) {
            shares[at] = Kernels.dot(secant.step(), direction) / secant.product();
            Kernels.addScaled(direction, -shares[at++], secant.change());
        }
        for (int i = 0; i < x.length; i++) {
            direction[i] *= stepScale * compliance[i];
        }
        for (Secant secant : secants.reversed()) {
            Kernels.addScaled(
                    direction,
                    shares[--at] - Kernels.dot(secant.change(), direction) / secant.product(),
                    secant.step());
        }
    }

    /** Moves along the direction to a point that meets the weak Wolfe conditions, which also suit a kinked function. */
    private boolean advance() {
        double slope = Kernels.dot(gradient, direction);
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        double length = 1;
        for (int tried = 1; tried <= MOST_TRIALS && value + length * slope < value; tried++) {
            for (int i = 0; i < x.length; i++) {
                trial[i] = x[i] + length * direction[i];
            }
            double reached = function.evaluate(trial, trialGradient);
            if (!(reached <= value + ENOUGH_DECREASE * length * slope)) {
                tooLong = length;
            } else if (Kernels.dot(trialGradient, direction) < ENOUGH_FLATTENING * slope && tried < MOST_TRIALS) {
                tooShort = length;
            } else {
                moveToTrial(reached);
                return true;
            }
            length = Double.isInfinite(tooLong) ? 4 * length : tooShort + (tooLong - tooShort) / 3;
        }
        return false;
    }

    private void moveToTrial(double reached) {
        Secant spare = secants.size() == MEMORY ? secants.removeLast() : null;
        double[] step = spare == null ? new double[x.length] : spare.step();
        double[] change = spare == null ? new double[x.length] : spare.change();
        double stiffness = 0;
        for (int i = 0; i < x.length; i++) {
            step[i] = trial[i] - x[i];
            change[i] = trialGradient[i] - gradient[i];
            stiffness += change[i] * compliance[i] * change[i];
        }
        double product = Kernels.dot(step, change);
        if (product > 0 && stiffness > 0) {
            secants.addFirst(new Secant(step, change, product));
            stepScale = product / stiffness;
        }
        System.arraycopy(trial, 0, x, 0, x.length);
        System.arraycopy(trialGradient, 0, gradient, 0, x.length);
        value = reached;
    }
}
