package org.roamkit.population;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Kernels;
import org.roamkit.population.Hierarchy.Belief;

/**
 * Moves one parameter's means and sds, and carries every unit along so that its standardised residual and offset stay as
 * they are. Where the data say little about each person, the units and the population hold each other in place, and only
 * this move is free of that (the interweaving of Yu and Meng 2011).
 *
 * <p>A unit's value is linear in the means and in sds of either sign, so under the {@link Quadratic}s each of those has a
 * normal conditional. The proposal is reversible for that approximation, and so is accepted by the approximation's error.
 */
final class JointMove {
    private final Hierarchy model;
    private final ChainState state;
    private final Quadratic[] approximations;
    private final RandomGenerator random;
    private final double[] slope;
    private final double[] shift;
    private final double[] lever;
    private final double[] triedLoss;

    JointMove(Hierarchy model, Quadratic[] approximations, RandomGenerator random) {
        this.model = model;
        this.approximations = approximations;
        this.random = random;
        state = model.state;
        slope = new double[model.units];
        shift = new double[model.units];
        lever = new double[model.units];
        triedLoss = new double[model.units];
    }

    /** Says whether the move was taken. A stride of 1 forgets the present values, and one near 0 hardly leaves them. */
    boolean move(int j, double stride) {
        Arrays.setAll(slope, unit -> approximations[unit].slope(state.point()[unit], j));
        Arrays.fill(shift, 0);
        double[] change = new double[model.conditions + (model.isWithin ? 2 : 1)];
        boolean isBackward = random.nextBoolean();
        for (int turn = 0; turn < change.length; turn++) {
            int k = isBackward ? change.length - 1 - turn : turn;
            change[k] = propose(j, k, stride);
        }
        if (!(error(j) < random.nextExponential())) {
            return false;
        }
        for (int unit = 0; unit < model.units; unit++) {
            state.point()[unit][j] += shift[unit];
            state.loss()[unit] = triedLoss[unit];
        }
        for (int c = 0; c < model.conditions; c++) {
            state.mean()[c][j] += change[c];
        }
        state.sd()[j] = Math.abs(state.sd()[j] + change[model.conditions]);
        if (model.isWithin) {
            double factor = 1 + change[model.conditions + 1] / state.sdSubject()[j];
            state.sdSubject()[j] *= Math.abs(factor);
            for (double[] offset : state.offset()) {
                offset[j] *= factor;
            }
        }
        return true;
    }

    /** The change in the kth of: each condition's mean, the sd, and sd_subject. */
    private double propose(int j, int k, double stride) {
        if (k < model.conditions) {
            Arrays.setAll(lever, unit -> model.conditionOf[unit] == k ? 1 : 0);
            return propose(j, state.mean()[k][j], model.priorOfMean(k, j), stride);
        }
        double sd = k == model.conditions ? state.sd()[j] : state.sdSubject()[j];
        for (int unit = 0; unit < model.units; unit++) {
            lever[unit] =
                    (k == model.conditions ? model.residual(unit, j) : state.offset()[model.subjectOf[unit]][j]) / sd;
        }
        return propose(j, sd, model.priorOfSd(j), stride);
    }

    private double propose(int j, double value, Belief prior, double stride) {
        double precision = prior.precision();
        double pull = precision * (prior.centre() - value);
        for (int unit = 0; unit < model.units; unit++) {
            double bend = approximations[unit].bend(j);
            precision += bend * lever[unit] * lever[unit];
            pull -= (slope[unit] + bend * shift[unit]) * lever[unit];
        }
        double change = (1 - Math.sqrt(1 - stride * stride)) * pull / precision
                + stride * random.nextGaussian() / Math.sqrt(precision);
        Kernels.addScaled(shift, change, lever);
        return change;
    }

    /** How much more the loss rises than the approximation said. */
    private double error(int j) {
        double error = 0;
        for (int unit = 0; unit < model.units; unit++) {
            double[] point = state.point()[unit];
            double before = point[j];
            point[j] += shift[unit];
            triedLoss[unit] = model.models[unit].loss(point);
            point[j] = before;
            double foreseen = shift[unit] * (slope[unit] + approximations[unit].bend(j) * shift[unit] / 2);
            error += triedLoss[unit] - state.loss()[unit] - foreseen;
        }
        return error;
    }

    /** How much of a unit's value comes from the population and not from its own data, on average: from 0 to 1. */
    double shrinkage(int j) {
        double sum = 0;
        for (Quadratic each : approximations) {
            sum += 1 / (1 + each.bend(j) * state.sd()[j] * state.sd()[j]);
        }
        return sum / model.units;
    }
}
