package org.roamkit.population;

import java.util.Arrays;
import java.util.Collection;
import org.roamkit.numeric.Kernels;

/** How often one outcome occurred on some trials: in the data and, for each of some draws, as expected and as simulated. */
final class Tally {
    double trials;
    double observed;
    final double[] expected;
    final double[] simulated;

    Tally(int draws) {
        expected = new double[draws];
        simulated = new double[draws];
    }

    Tally add(Tally other) {
        trials += other.trials;
        observed += other.observed;
        Kernels.addScaled(expected, 1, other.expected);
        Kernels.addScaled(simulated, 1, other.simulated);
        return this;
    }

    /**
     * The share of draws whose simulated counts lie at least as far from the expected as the observed ones do. The
     * distance is Freeman and Tukey's, the sum of (sqrt(count) - sqrt(expected))^2, which no rare outcome dominates.
     */
    static double p(Collection<Tally> tallies, int draws) {
        double[] excess = new double[draws];
        for (Tally tally : tallies) {
            double root = Math.sqrt(tally.observed);
            for (int draw = 0; draw < draws; draw++) {
                double expected = Math.sqrt(tally.expected[draw]);
                double simulated = Math.sqrt(tally.simulated[draw]) - expected;
                excess[draw] += simulated * simulated - (root - expected) * (root - expected);
            }
        }
        return (double) Arrays.stream(excess).filter(each -> each >= 0).count() / draws;
    }
}
