package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Draws the parameters of an observer who has learnt a set about as well as people do. Attention and exemplars are
 * drawn; then responses are made just so sure that the training stimuli get the wanted accuracy. Parameters that the
 * spec fixes are kept. An instance serves one thread.
 */
final class TypicalParameters {

    private static final int MOST_DRAWS = 100;
    private static final int EXEMPLARS_MIXED = 2;
    private static final double LOG_SHARPNESS_RANGE = 7;
    private static final int HALVINGS = 24;

    private final Domain domain;
    private final double[][] correct;
    private final double chance;

    TypicalParameters(Model model, StimulusSet set) {
        int[][] counts = new int[set.size()][set.categories().size()];
        for (int i = 0; i < set.size(); i++) {
            for (String category : set.stimuli().get(i).categories()) {
                counts[i][set.categories().indexOf(category)] = 1;
            }
        }
        var flawless = new Unit("", List.of(), set, Trials.ofCounts(counts));
        domain = new Domain(Surface.of(model, List.of(flawless)));

        correct = Arrays.stream(flawless.answered())
                .mapToObj(i -> set.categories().stream()
                        .mapToDouble(set.stimuli().get(i)::shownAs)
                        .toArray())
                .toArray(double[][]::new);
        chance = 1.0 / set.categories().size();
    }

    /** Where the model cannot reach the accuracy on this set, the observer is the best of many draws. */
    Parameters draw(double accuracy, RandomGenerator random) {

        // An observer who reaches the accuracy only by never varying would not be typical.
        double headroom = 0.4 * (1 - accuracy);
        Point best = drawOne(random);
        double ceiling = accuracy(sharpened(best, LOG_SHARPNESS_RANGE));
        for (int draws = 1; draws < MOST_DRAWS && ceiling < accuracy + headroom; draws++) {
            Point other = drawOne(random);
            double its = accuracy(sharpened(other, LOG_SHARPNESS_RANGE));
            best = its > ceiling ? other : best;
            ceiling = Math.max(ceiling, its);
        }
        double wanted = Math.min(accuracy, Math.max(ceiling - headroom, (ceiling + chance) / 2));
        double logSharpness = 0;
        for (int halving = 1; halving <= HALVINGS; halving++) {
            double step = Math.scalb(LOG_SHARPNESS_RANGE, -halving);
            logSharpness += accuracy(sharpened(best, logSharpness)) < wanted ? step : -step;
        }
        return domain.surface.publish(sharpened(best, logSharpness)).getFirst();
    }

    private Point drawOne(RandomGenerator random) {
        return domain.withExemplars(domain.surface.drawTypical(random), EXEMPLARS_MIXED, random);
    }

    private double[] sharpened(Point drawn, double logFactor) {
        Point point = drawn.copy();
        domain.surface.sharpen(point.theta(), Math.exp(logFactor));
        domain.confine(point);
        return point.theta();
    }

    private double accuracy(double[] theta) {
        double[][] logP = domain.surface.logProbabilities(theta).getFirst();
        double right = 0;
        double trials = 0;
        for (int i = 0; i < logP.length; i++) {
            for (int k = 0; k < logP[i].length; k++) {
                right += correct[i][k] * Math.exp(logP[i][k]);
                trials += correct[i][k];
            }
        }
        return right / trials;
    }
}
