package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Tactics.Rule;

/**
 * A descent over a surface with kinks, which it rounds broadly at first and then ever less (graduated optimisation). Its
 * rival is the optimum that it must beat.
 */
final class StagedDescent {
    /**
     * One stage of a descent.
     *
     * @param smoothing the width over which kinks are rounded, in units of the score
     */
    record Stage(double smoothing, double tolerance, int steps) {}

    /** Where a descent ended, and its loss after each stage. */
    record End(Point point, double[] losses) {
        double loss() {
            return point.loss();
        }

        boolean isSameAs(End other) {
            return Math.abs(loss() - other.loss()) < Tuning.SAME;
        }
    }

    private final Domain domain;
    private final Descent descent;
    private final List<Stage> stages;
    private final RandomGenerator random;
    private final double sharpShare;

    StagedDescent(Domain domain, Schedule.Descents plan, RandomGenerator random, Tactics tactics) {
        this.domain = domain;
        this.random = random;
        stages = tactics.uses(Rule.SMOOTH_KINKS)
                ? plan.stages()
                : List.of(plan.stages().getLast());
        sharpShare = tactics.uses(Rule.KEEP_SOME_KINKS) ? plan.sharpShare() : 0;
        descent = new Descent(domain, tactics);
    }

    /** See {@link Descent#work}. */
    double work() {
        return descent.work();
    }

    /** The point with the loss at which a descent from it would begin. */
    Point evaluate(Point start) {
        return descent.evaluate(start, stages.getFirst().smoothing);
    }

    /** The losses of a rival that had the same one after every stage. */
    double[] level(double loss) {
        double[] losses = new double[stages.size()];
        Arrays.fill(losses, loss);
        return losses;
    }

    /** Descends through every stage, each of which ends early if it is too slow to catch the rival, which had these losses. */
    End race(Point start, double[] rival) {
        if (random.nextDouble() < sharpShare) {
            return sharply(start, rival[rival.length - 1]);
        }
        Point point = start;
        double[] losses = new double[stages.size()];
        descent.restart();
        for (int s = 0; s < losses.length; s++) {
            Stage stage = stages.get(s);
            point = descent.tryToBeat(point, stage.smoothing, stage.tolerance, stage.steps, rival[s]);
            losses[s] = point.loss();
        }
        return new End(point, losses);
    }

    /** Descends through the last stage alone, unless it is too slow to catch a rival with this loss. */
    End sharply(Point start, double rival) {
        Stage last = stages.getLast();
        descent.restart();
        Point point = descent.tryToBeat(start, last.smoothing, last.tolerance, last.steps, rival);
        return new End(point, level(point.loss()));
    }

    /** Takes the last of the smoothing away. */
    Point polish(Point start, double tolerance) {
        Point point = start;
        descent.restart();
        for (double smoothing = stages.getLast().smoothing;
                smoothing > Tuning.LEAST_SMOOTHING;
                smoothing /= Tuning.POLISHING_FACTOR) {
            point = descent.tryToBeat(point, smoothing, tolerance, Tuning.POLISHING_STEPS, Double.POSITIVE_INFINITY);
        }
        return domain.evaluate(point, 0);
    }
}
