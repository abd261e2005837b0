package org.roamkit.fit;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.model.Inputs;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** Typical observers of any family, drawn from the ranges that it declares. */
final class TypicalDraws {
    private static final int DRAWS = 100;
    private static final int HALVINGS = 16;

    /** A learner's accuracy is that of the last quarter of so many trials, in random order. */
    private static final int TRIALS = 200;

    /** An observer who is this near the wanted accuracy will do. */
    private static final double NEAR = 0.02;

    private final Model model;
    private final RandomGenerator random;
    private final Unit flawless;
    private final Box box;

    TypicalDraws(Model model, StimulusSet set, RandomGenerator random) {
        this.model = model;
        this.random = random;
        model.requireCategories(set);
        int from = model.learns() ? TRIALS * 3 / 4 : 0;
        flawless = new Unit(
                "", List.of(), set, Trials.inRandomOrder(set, TRIALS, random).scoringOnly(row -> row >= from));
        box = new Box(model, new Inputs(model, set).set().features(), set.categories());
    }

    Parameters reaching(double accuracy) {
        double[] best = new double[0];
        double least = Double.POSITIVE_INFINITY;
        for (int draw = 0; draw < (box.sides() == 0 ? 1 : DRAWS) && least > NEAR; draw++) {
            double[] point = sharpened(box.drawTypical(random), accuracy);
            double gap = Math.abs(accuracy(point) - accuracy);
            if (draw == 0 || gap < least) {
                best = point;
                least = Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
            }
        }
        return box.publish(box.values(best));
    }

    private double[] sharpened(double[] point, double wanted) {
        int side = box.sharpness();
        if (side >= 0) {
            point[side] = 0.5;
            for (int halving = 2; halving <= HALVINGS; halving++) {
                point[side] += Math.scalb(accuracy(point) < wanted ? 1.0 : -1.0, -halving);
            }
        }
        return point;
    }

    private double accuracy(double[] point) {
        double[][] logP = new Replay(model, flawless, box.publish(box.values(point))).logProbabilities();
        int[] rows = flawless.trials().answeredRows();
        return IntStream.range(0, rows.length)
                .mapToDouble(cell -> Math.exp(logP[cell][flawless.trials().label()[rows[cell]]]))
                .average()
                .orElseThrow();
    }
}
