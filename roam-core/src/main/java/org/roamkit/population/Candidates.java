package org.roamkit.population;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Kernels;

/**
 * One unit's present point, and fresh ones from its {@link Cloud}, each with its loss. A learner goes through the trials
 * with many points at little more than the cost of one. Since the cloud does not depend on the population, the chain can
 * then go back and forth between choosing among them and moving the population, as often as it likes, with no further
 * likelihood (iterated importance resampling; Andrieu, Doucet and Holenstein 2010).
 */
final class Candidates {
    static final int COUNT = 64;

    private final Hierarchy model;
    private final int unit;
    private final double[] loss;

    /** Parameters by candidates. */
    private final double[][] values;

    /** The loss, plus the log density of being proposed. */
    private final double[] handicap = new double[COUNT];

    private final double[] weight = new double[COUNT];

    Candidates(Hierarchy model, int unit, Cloud.Mixture source, RandomGenerator random) {
        this.model = model;
        this.unit = unit;
        double[][] points = new double[COUNT][];
        Arrays.setAll(points, m -> m == 0 ? model.state.point()[unit] : source.draw(random));
        loss = model.models[unit].losses(points);
        Arrays.setAll(handicap, m -> loss[m] + source.logDensity(points[m]));
        values = new double[model.parameters][COUNT];
        for (int m = 0; m < COUNT; m++) {
            for (int j = 0; j < values.length; j++) {
                values[j][m] = points[m][j];
            }
        }
    }

    /** Moves the unit to one of them, by its posterior under the present population. */
    void choose(RandomGenerator random) {
        System.arraycopy(handicap, 0, weight, 0, COUNT);
        for (int j = 0; j < values.length; j++) {
            addPriorCost(
                    values[j],
                    model.expected(unit, j),
                    Math.sqrt(0.5) / model.state.sd()[j]);
        }
        double least = Double.POSITIVE_INFINITY;
        for (double cost : weight) {
            least = Math.min(least, cost);
        }
        for (int m = 0; m < COUNT; m++) {
            weight[m] -= least;
        }
        Kernels.quickExp(-1, weight, weight);
        for (int m = 1; m < COUNT; m++) {
            weight[m] += weight[m - 1];
        }
        double drawn = random.nextDouble() * weight[COUNT - 1];
        int chosen = 0;
        while (weight[chosen] < drawn) {
            chosen++;
        }
        for (int j = 0; j < values.length; j++) {
            model.state.point()[unit][j] = values[j][chosen];
        }
        model.state.loss()[unit] = loss[chosen];
    }

    private void addPriorCost(double[] own, double centre, double factor) {
        for (int m = 0; m < COUNT; m++) {
            double distance = (own[m] - centre) * factor;
            weight[m] += distance * distance;
        }
    }
}
