package org.roamkit.evidence;

import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.StagedDescent.End;
import org.roamkit.evidence.Tactics.Rule;

/**
 * One run of the search for fitted exemplars, whose surfaces have thousands of optima. Descents from random starts fill a
 * pool. Then its members {@link Hop hop}, and a child that descends below its parent takes its place, while the pool
 * shrinks to a few finalists.
 */
final class BasinHopping {
    private final Domain domain;
    private final RandomGenerator random;
    private final Tactics tactics;
    private final StagedDescent descent;
    private final Hops hops;

    /** No model's loss can be below this, so a run ends if it gets there. */
    private final double floor;

    BasinHopping(Domain domain, RandomGenerator random, Tactics tactics, StagedDescent descent, double floor) {
        this.domain = domain;
        this.random = random;
        this.tactics = tactics;
        this.descent = descent;
        this.floor = floor;
        hops = new Hops(domain, random, tactics);
    }

    /** The finalists of a run of so many steps, the best first. The given optima are in its pool from the beginning. */
    List<End> run(List<End> given, double steps) {
        var pool = new Pool();
        given.forEach(pool::admit);
        fill(pool, Tuning.FILLING_SHARE * steps);
        improve(pool, (1 - Tuning.FILLING_SHARE) * steps);
        return pool.best(Tuning.FINALISTS);
    }

    boolean isPerfect(End end) {
        return end.loss() < floor + Tuning.SAME;
    }

    private void fill(Pool pool, double steps) {
        double last = descent.work() + steps;
        while (pool.size() == 0 || (descent.work() < last && !isPerfect(pool.best()))) {
            Point start = domain.draw(Start.RANDOM, Tuning.EXEMPLARS_MIXED, random);
            if (tactics.uses(Rule.START_IN_VALLEYS) && random.nextDouble() < Tuning.VALLEY_START_SHARE) {
                start = screen(hops.intoValley(start), Tuning.STARTS_SCREENED);
            }
            double rival =
                    pool.size() == 0 ? Double.POSITIVE_INFINITY : pool.best().loss() + Tuning.ADMITTED_GAP;
            End end = descent.race(start, descent.level(rival));
            if (end.loss() <= rival) {
                pool.admit(end);
            }
        }
    }

    private void improve(Pool pool, double steps) {
        double began = descent.work();
        double filled = pool.size();
        for (double done = 0; done < 1 && !isPerfect(pool.best()); done = (descent.work() - began) / steps) {
            if (tactics.uses(Rule.SHRINK_POOL)) {
                pool.keepBest((int) Math.ceil(filled * Math.pow(Tuning.FINALISTS / filled, done)));
            }
            End parent = pool.bestOf(tactics.uses(Rule.FAVOUR_GOOD_PARENTS) ? 2 : 1, random);
            End child = descent.race(screen(hops.from(parent.point()), Tuning.HOPS_SCREENED), parent.losses());
            if (child.loss() < parent.loss()) {
                pool.replace(parent, child);
            }
        }
    }

    /** The best of several hops, by the loss before any descent. */
    private Point screen(Supplier<Point> hop, int count) {
        Point best = descent.evaluate(hop.get());
        for (int tried = 1; tried < count && tactics.uses(Rule.SCREEN_HOPS); tried++) {
            Point other = descent.evaluate(hop.get());
            best = other.loss() < best.loss() ? other : best;
        }
        return best;
    }
}
