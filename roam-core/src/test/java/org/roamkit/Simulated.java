package org.roamkit;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Seed;
import org.roamkit.stimulus.Design;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** Simulated sets and subjects for tests. */
public final class Simulated {
    private Simulated() {}

    public static StimulusSet experiment2(int set) {
        return Design.builtIn("experiment2").orElseThrow().sets().get(set);
    }

    /** Overlapping categories A, B, ... of these sizes and ten transfer items, on coarse features f1, f2, ... in odd units. */
    public static StimulusSet set(long seed, int features, int... sizes) {
        RandomGenerator random = new Seed(seed).random();
        List<Stimulus> stimuli = new ArrayList<>();
        for (int k = 0; k <= sizes.length; k++) {
            for (int i = 0; i < (k < sizes.length ? sizes[k] : 10); i++) {
                double[] point = new double[features];
                for (int j = 0; j < features; j++) {
                    double centre = k == sizes.length ? 1 : (k + j) % sizes.length * 2.0;
                    point[j] = 5 + (j + 1) * Math.rint(centre + 1.5 * random.nextGaussian());
                }
                stimuli.add(Stimulus.of("s" + stimuli.size(), k < sizes.length ? "" + (char) ('A' + k) : "", point));
            }
        }
        return StimulusSet.of(
                "set" + seed,
                IntStream.rangeClosed(1, features).mapToObj(j -> "f" + j).toList(),
                stimuli);
    }

    /** A typical observer of this model. */
    public static Unit unit(StimulusSet set, String spec, int trials, long seed) {
        Model model = Model.parse(spec);
        Parameters parameters = new TypicalObserver(model, set)
                .draw(0.85, new Seed(seed).with("truth").random());
        return unit(set, model, parameters, trials, seed);
    }

    public static Unit unit(StimulusSet set, Model model, Parameters parameters, int trials, long seed) {
        RandomGenerator random = new Seed(seed).random();
        double[][] probabilities = model.predict(set, parameters, set.points());
        int[][] counts = new int[set.size()][set.categories().size()];
        for (int i = 0; i < counts.length; i++) {
            for (int trial = 0; trial < trials; trial++) {
                counts[i][Categorical.draw(probabilities[i], random)]++;
            }
        }
        return new Unit("sim" + seed, List.of(), set, Trials.ofCounts(counts));
    }

    public static Study study(List<Unit> units) {
        return new Study(
                units.stream().map(Unit::set).distinct().toList(), units, List.of(), List.of(), true, List.of());
    }
}
