package org.roamkit.population;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Normal;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitPopulation;
import org.roamkit.workflow.Progress;
import org.roamkit.workflow.Threads;

/** Simulated populations, made from the formulas alone. */
final class People {
    static final String COLUMN = "load";

    /** The true mean of b.x and of t, in each of two conditions. */
    static final double[][] MEANS = {{0.8, 0.1}, {0.4, 0.1}};

    private static final double[] SD = {0.3, 0.15};
    private static final double[] SD_SUBJECT = {0.4, 0.2};

    /** These have a mean of 0 and a population SD of 1. */
    private static final double[] X = {-1.4, -0.2, 0.2, 1.4};

    private People() {}

    /** Linear boundaries in two conditions of so many people, with ten trials on each of four stimuli. */
    static Study boundaries(int subjects, boolean isWithin, RandomGenerator random) {
        List<Stimulus> stimuli = Arrays.stream(X)
                .mapToObj(x -> Stimulus.of("at" + (x + 2), x > 0 ? "A" : "B", x))
                .toList();
        StimulusSet set = StimulusSet.of("", List.of("x"), stimuli);
        List<Unit> units = new ArrayList<>();
        for (int s = 0; s < subjects; s++) {
            double[] offset = {SD_SUBJECT[0] * random.nextGaussian(), SD_SUBJECT[1] * random.nextGaussian()};
            for (int c = 0; c < 2; c++) {
                double[] own = MEANS[c].clone();
                Arrays.setAll(own, j -> own[j] + (isWithin ? offset[j] : 0) + SD[j] * random.nextGaussian());
                int[][] counts = new int[set.size()][2];
                for (int trial = 0; trial < 10 * counts.length; trial++) {
                    int i = trial % counts.length;
                    double p = Math.exp(Normal.logCdf(own[0] * set.points()[i][0] - own[1]));
                    counts[i][random.nextDouble() < p ? 0 : 1]++;
                }
                units.add(new Unit(
                        isWithin ? "s" + s : "s" + s + "-" + c, List.of("c" + c), set, Trials.ofCounts(counts)));
            }
        }
        return study(units);
    }

    static Study study(List<Unit> units) {
        return new Study(List.of(units.getFirst().set()), units, List.of(COLUMN), List.of(), true, List.of());
    }

    static Posterior fit(Study study, PopulationPlan plan) {
        return new FitPopulation(study, plan)
                .run(new Threads(2, Progress.SILENT))
                .getFirst();
    }

    static double[] pooled(double[][] chains) {
        return Arrays.stream(chains).flatMapToDouble(Arrays::stream).toArray();
    }

    static double mean(double[][] chains) {
        return Arrays.stream(pooled(chains)).average().orElseThrow();
    }

    static double sd(double[][] chains) {
        double mean = mean(chains);
        return Math.sqrt(Arrays.stream(pooled(chains))
                .map(x -> (x - mean) * (x - mean))
                .average()
                .orElseThrow());
    }
}
