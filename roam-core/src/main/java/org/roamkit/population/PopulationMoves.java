package org.roamkit.population;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.roamkit.population.Hierarchy.Belief;

/**
 * Draws the population given every unit's point, which needs no likelihood. The subjects' offsets are integrated out of
 * the moves of the means and sds, and drawn last. With r a unit's distance from its condition's mean, the average r of a
 * subject with n units has the variance {@code sd^2 / n + sdSubject^2}, and the rest of r tells only of sd.
 */
final class PopulationMoves {
    /**
     * Each move lands on the far side of its conditional's centre, with this correlation (Adler 1981). That offsets the
     * drag of the units, which were drawn around the old value.
     */
    private static final double OVERSHOOT = 0.5;

    private final Hierarchy model;
    private final ChainState state;
    private final RandomGenerator random;

    /** By the number of units that a subject has: how many have it, and the sum of their squared average r. */
    private final int[] subjectsWith;

    private final double[] squaresWith;

    PopulationMoves(Hierarchy model, RandomGenerator random) {
        this.model = model;
        this.random = random;
        state = model.state;
        int most =
                Arrays.stream(model.unitsOf).mapToInt(own -> own.length).max().orElseThrow();
        subjectsWith = new int[most + 1];
        squaresWith = new double[most + 1];
        for (int[] own : model.unitsOf) {
            subjectsWith[own.length]++;
        }
    }

    void move() {
        for (int j = 0; j < model.parameters; j++) {
            for (int c = 0; c < model.conditions; c++) {
                moveMeans(j, c, c + 1);
            }
            if (model.isWithin && model.conditions > 1) {
                // The same people pin the differences down far better than the level.
                moveMeans(j, 0, model.conditions);
            }
            moveSds(j);
            if (model.isWithin) {
                drawOffsets(j);
            }
        }
    }

    /** Moves the sds of three or more weights in a way that also changes the points, though not their losses. */
    void shiftWeights() {
        for (int[] group : model.shiftable) {
            for (int j : group) {
                moveSdByShifting(j, group);
            }
        }
    }

    private double distance(int unit, int j) {
        return state.point()[unit][j] - state.mean()[model.conditionOf[unit]][j];
    }

    private double averageDistance(int[] units, int j) {
        double sum = 0;
        for (int unit : units) {
            sum += distance(unit, j);
        }
        return sum / units.length;
    }

    /** Adds one amount to the means of a range of conditions. */
    private void moveMeans(int j, int from, int to) {
        double variance = state.sd()[j] * state.sd()[j];
        double between = state.sdSubject()[j] * state.sdSubject()[j];
        double precision = 0;
        double pull = 0;
        for (int c = from; c < to; c++) {
            Belief prior = model.priorOfMean(c, j);
            precision += prior.precision();
            pull += prior.precision() * (prior.centre() - state.mean()[c][j]);
        }
        for (int[] own : model.unitsOf) {
            int moved = 0;
            double sum = 0;
            for (int unit : own) {
                if (model.conditionOf[unit] >= from && model.conditionOf[unit] < to) {
                    moved++;
                    sum += distance(unit, j);
                }
            }
            if (moved == own.length) {
                double weight = 1 / (variance + moved * between);
                precision += moved * weight;
                pull += sum * weight;
            } else if (moved > 0) {
                double share = (double) moved / own.length;
                double average = averageDistance(own, j);
                double ofAverage = variance / own.length + between;
                precision += moved * (1 - share) / variance + share * share / ofAverage;
                pull += (sum - moved * average) / variance + share * average / ofAverage;
            }
        }
        double change = (1 + OVERSHOOT) * pull / precision
                + random.nextGaussian() * Math.sqrt((1 - OVERSHOOT * OVERSHOOT) / precision);
        for (int c = from; c < to; c++) {
            state.mean()[c][j] += change;
        }
    }

    private void moveSds(int j) {
        Arrays.fill(squaresWith, 0);
        double rest = 0;
        for (int[] own : model.unitsOf) {
            double average = averageDistance(own, j);
            squaresWith[own.length] += average * average;
            for (int i = 0; own.length > 1 && i < own.length; i++) {
                rest += (distance(own[i], j) - average) * (distance(own[i], j) - average);
            }
        }
        double within = rest;
        double[] sd = state.sd();
        double[] sdSubject = state.sdSubject();
        DoubleUnaryOperator ofSd = log -> log + logDensity(j, Math.exp(log), sdSubject[j], within);
        double log = Math.log(sd[j]);
        if (random.nextDouble() < OVERSHOOT) {
            double estimate =
                    model.isWithin ? within / (model.units - model.unitsOf.length) : squaresWith[1] / model.units;
            double mirrored = Math.log(estimate) - log;
            if (ofSd.applyAsDouble(log) - ofSd.applyAsDouble(mirrored) < random.nextExponential()) {
                sd[j] = Math.exp(mirrored);
            }
        } else {
            sd[j] = Math.exp(slice(ofSd, log));
        }
        if (model.isWithin) {
            sdSubject[j] = Math.exp(slice(x -> x + logDensity(j, sd[j], Math.exp(x), within), Math.log(sdSubject[j])));
        }
    }

    private double logDensity(int j, double sd, double sdSubject, double within) {
        double density = -model.priorOfSd(j).precision() * (sd * sd + sdSubject * sdSubject) / 2;
        if (model.isWithin) {
            density -= (model.units - model.unitsOf.length) * Math.log(sd) + within / (2 * sd * sd);
        }
        for (int n = 1; n < subjectsWith.length; n++) {
            double variance = sd * sd / n + sdSubject * sdSubject;
            density -= (subjectsWith[n] * Math.log(variance) + squaresWith[n] / variance) / 2;
        }
        return density;
    }

    /** A slice sampler that only shrinks (Neal 2003), from an interval that covers a factor of 50 in an sd. */
    private double slice(DoubleUnaryOperator logDensity, double from) {
        double level = logDensity.applyAsDouble(from) - random.nextExponential();
        double lower = from - 4 * random.nextDouble();
        double upper = lower + 4;
        while (upper - lower > 1e-12) {
            double tried = random.nextDouble(lower, upper);
            if (logDensity.applyAsDouble(tried) > level) {
                return tried;
            }
            lower = tried < from ? tried : lower;
            upper = tried < from ? upper : tried;
        }
        return from;
    }

    private void drawOffsets(int j) {
        double between = state.sdSubject()[j] * state.sdSubject()[j];
        for (int s = 0; s < model.unitsOf.length; s++) {
            double noise = state.sd()[j] * state.sd()[j] / model.unitsOf[s].length;
            double kept = between / (between + noise);
            state.offset()[s][j] =
                    kept * averageDistance(model.unitsOf[s], j) + Math.sqrt(kept * noise) * random.nextGaussian();
        }
    }

    /**
     * Rescales one weight's residuals with its sd, and moves the other weights of each unit by as much, so that no
     * prediction changes. Without it an sd near zero would stay there for long.
     */
    private void moveSdByShifting(int j, int[] group) {
        double sd = state.sd()[j];
        double precision = model.priorOfSd(j).precision();
        double pull = -precision * sd;
        for (int unit = 0; unit < model.units; unit++) {
            double standard = model.residual(unit, j) / sd;
            for (int k : group) {
                double weight = k == j ? 0 : standard / (state.sd()[k] * state.sd()[k]);
                precision += weight * standard;
                pull -= weight * model.residual(unit, k);
            }
        }
        double change = pull / precision + random.nextGaussian() / Math.sqrt(precision);
        for (int unit = 0; unit < model.units; unit++) {
            double shift = change * model.residual(unit, j) / sd;
            for (int k : group) {
                state.point()[unit][k] += shift;
            }
        }
        state.sd()[j] = Math.abs(sd + change);
    }
}
