package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.model.Model;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * A kind of simulated experiment, with normal clouds of exemplars.
 *
 * @param exemplars in each category
 * @param gap between the means of neighbouring categories, in standard deviations
 */
record Design(String name, int categories, int features, int exemplars, int transfer, double gap, int trials) {
    /** Each subject has stimuli of their own, and follows gcm, pbi or spc2. */
    Unit simulate(Seed seed, int subject) {
        RandomGenerator random = seed.with(name).with(subject).random();
        List<Stimulus> stimuli = new ArrayList<>();
        for (int i = 0; i < categories * exemplars + transfer; i++) {
            String category = i < categories * exemplars ? Character.toString('A' + i % categories) : "";
            double mean = (category.isEmpty() ? 0 : i % categories - (categories - 1) / 2.0) * gap / Math.sqrt(features);
            double[] place = IntStream.range(0, features).mapToDouble(_ -> random.nextGaussian(mean, 1)).toArray();
            stimuli.add(Stimulus.of("s" + i, category, place));
        }
        var set = StimulusSet.of("", IntStream.range(0, features).mapToObj(j -> "f" + j).toList(), stimuli);
        Model truth = Model.parse(List.of("gcm", "pbi", "spc2").get(subject % 3));
        double[][] p = truth.predict(set, new TypicalObserver(truth, set).draw(0.85, random), set.points());
        int[][] counts = new int[set.size()][categories];
        for (int trial = 0; trial < trials * set.size(); trial++) {
            counts[trial % set.size()][Categorical.draw(p[trial % set.size()], random)]++;
        }
        return new Unit("simulated", List.of(), set, Trials.ofCounts(counts));
    }
}
