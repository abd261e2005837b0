package org.roamkit.population;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Kernels;

/**
 * Metropolis-Hastings moves of one person, given the population. What moves is an effect with a normal prior around zero:
 * a unit's residual, or a subject's offset, which carries all of their units with it. The units' {@link Quadratic}s times
 * that prior make a normal distribution that is near the effect's posterior, and proposals come from it.
 */
final class UnitMoves {
    /** How much wider the proposal is that reaches into the tails. */
    private static final double WIDE = 2.5;

    private final Hierarchy model;
    private final Quadratic[] approximations;
    private final RandomGenerator random;
    private final int size;
    private final Cholesky posterior;
    private final int[] alone = new int[1];
    private final double[] curvature;
    private final double[] priorPrecision;
    private final double[] residual;

    /** Where the effect is, in SDs of the approximate posterior from its centre. */
    private final double[] place;

    private final double[] step;
    private final double[] tried;
    private final double[] triedLoss;

    private int[] units = alone;
    private double[] effect;
    private double[] sd;

    UnitMoves(Hierarchy model, Quadratic[] approximations, RandomGenerator random) {
        this.model = model;
        this.approximations = approximations;
        this.random = random;
        size = model.parameters;
        posterior = new Cholesky(size);
        curvature = new double[size * size];
        priorPrecision = new double[size];
        residual = new double[size];
        place = new double[size];
        step = new double[size];
        tried = new double[size];
        triedLoss = new double[model.units];
        effect = residual;
        sd = model.state.sd();
    }

    /** The moves that follow are of this unit. */
    void takeUnit(int unit) {
        alone[0] = unit;
        for (int j = 0; j < size; j++) {
            residual[j] = model.residual(unit, j);
        }
        take(alone, residual, model.state.sd(), approximations[unit].curvature());
    }

    /** The moves that follow are of this subject's offset. */
    void takeSubject(int subject) {
        Arrays.fill(curvature, 0);
        for (int unit : model.unitsOf[subject]) {
            Kernels.addScaled(curvature, 1, approximations[unit].curvature());
        }
        take(model.unitsOf[subject], model.state.offset()[subject], model.state.sdSubject(), curvature);
    }

    private void take(int[] own, double[] ownEffect, double[] ownSd, double[] ownCurvature) {
        units = own;
        effect = ownEffect;
        sd = ownSd;
        for (int j = 0; j < size; j++) {
            priorPrecision[j] = 1 / (sd[j] * sd[j]);
        }
        posterior.factor(ownCurvature, priorPrecision);
    }

    private void locate() {
        for (int j = 0; j < size; j++) {
            place[j] = priorPrecision[j] * effect[j];
            for (int unit : units) {
                place[j] += approximations[unit].slope(model.state.point()[unit], j);
            }
        }
        posterior.solve(place);
    }

    /** Proposes a fresh draw from the approximate posterior, and says whether it was taken. */
    boolean redraw() {
        return redraw(1);
    }

    private boolean redraw(double width) {
        locate();
        double correction = 0;
        for (int j = 0; j < size; j++) {
            double drawn = width * random.nextGaussian();
            correction += drawn * drawn - place[j] * place[j];
            step[j] = drawn - place[j];
        }
        posterior.solveTranspose(step);
        return tryStep(random.nextExponential() + correction / (2 * width * width) - priorCost());
    }

    /** One of the moves that do not trust the approximation, for heavy tails, plateaus and second modes. */
    void explore() {
        switch (random.nextInt(8)) {
            case 0, 1 -> redraw(WIDE);
            case 2, 3, 4 -> {
                int j = looseParameter();
                Arrays.fill(step, 0);
                step[j] = sd[j] * random.nextGaussian() - effect[j];
                tryStep(random.nextExponential());
            }
            case 5 -> {
                Arrays.setAll(step, j -> sd[j] * random.nextGaussian() - effect[j]);
                tryStep(random.nextExponential());
            }
            default -> walk();
        }
    }

    /** Draws a parameter, favouring those that the data leave loose, since only there is a draw from the prior taken. */
    private int looseParameter() {
        double[] chance = tried;
        double total = 0;
        for (int j = 0; j < size; j++) {
            chance[j] = 1 / Math.sqrt(1 + approximations[units[0]].bend(j) / priorPrecision[j]);
            total += chance[j];
        }
        Kernels.scale(chance, 1 / total, chance);
        return Categorical.draw(chance, random);
    }

    /** A random walk, with a stride from a tenth of the usual to twice it. */
    void walk() {
        double stride = Math.exp(random.nextDouble(-2.3, 0.7)) * 2.4 / Math.sqrt(size);
        for (int j = 0; j < size; j++) {
            step[j] = stride * random.nextGaussian();
        }
        posterior.solveTranspose(step);
        tryStep(random.nextExponential() - priorCost());
    }

    /** Newton's step toward the mode, shortened until it gains. It is for finding a start, and is no Markov move. */
    void climb() {
        locate();
        Arrays.setAll(step, j -> -place[j]);
        posterior.solveTranspose(step);
        for (int halved = 0; halved < 6 && !tryStep(-priorCost()); halved++) {
            Arrays.setAll(step, j -> step[j] / 2);
        }
    }

    /** How much the step lowers the log prior. */
    private double priorCost() {
        double cost = 0;
        for (int j = 0; j < size; j++) {
            cost += priorPrecision[j] * step[j] * (effect[j] + step[j] / 2);
        }
        return cost;
    }

    /** Takes the step if it raises the loss by less than this. */
    private boolean tryStep(double allowed) {
        double rise = 0;
        for (int unit : units) {
            double[] point = model.state.point()[unit];
            for (int j = 0; j < size; j++) {
                tried[j] = point[j] + step[j];
            }
            triedLoss[unit] = model.models[unit].loss(tried);
            rise += triedLoss[unit] - model.state.loss()[unit];
        }
        if (!(rise < allowed)) {
            return false;
        }
        for (int unit : units) {
            add(model.state.point()[unit]);
            model.state.loss()[unit] = triedLoss[unit];
        }
        add(effect);
        return true;
    }

    private void add(double[] values) {
        for (int j = 0; j < size; j++) {
            values[j] += step[j];
        }
    }
}
