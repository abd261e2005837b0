package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.roamkit.fit.Density.Optimum;

/**
 * The search for models with fitted exemplars, whose surfaces have thousands of optima. A shrinking pool of good ones is
 * improved by {@link Hops}: a child that descends below its parent takes its place. Each descent first smooths the
 * surface's kinks broadly and then ever less (graduated optimisation), and is given up as soon as it is clear that it will not catch its parent.
 */
final class BasinHopping {
    /**
     * With one exemplar a category, the search ends early once so many separate lines of descent have reached the best
     * optimum. With more, a shallow optimum is too often that popular.
     */
    private static final int CONFIRMATIONS = 12;

    /** It does not end before this share of its steps. */
    private static final double LEAST_SHARE = 0.25;

    /** With so few stimuli valleys abound and steps are cheap, so the search is twice as long and never ends early. */
    private static final int FEW_STIMULI = 24;

    /** With more features than this there are more kinds of valley, so the search grows by their root, within a limit. */
    private static final double USUAL_FEATURES = 4;

    private static final double MOST_BREADTH = 1.5;

    /** After a gain of this much, the search goes on for so many times as long as it has run, within a limit. */
    private static final double NOTABLE_GAIN = 0.15;

    private static final double PATIENCE = 2;
    private static final double MOST_EXTENSION = 3;

    /** The share of the steps that goes into filling the pool. */
    private static final double FILLING_SHARE = 0.22;

    /** While the pool is filled, a start is worth finishing if it comes within this of the best. */
    private static final double ADMITTED_GAP = 8;

    /** With one exemplar a category, the share of later descents that start afresh. With more, those never catch up. */
    private static final double RESTART_SHARE = 0.04;

    /** Each hop is the best of so many of its kind, by the loss before any descent. */
    private static final int CANDIDATES = 4;

    /** Above 1, better members of the pool are parents more often. */
    private static final double RANK_BIAS = 1.7;

    private static final int FINALISTS = 3;

    /** Polishing hardly ever makes up more than this. */
    private static final double WITHIN_REACH = 0.5;

    /** Losses this close belong to one optimum. */
    private static final double SAME = 0.02;

    /** With one exemplar a category, the share of descents that skip to the last stage. */
    private static final double UNSMOOTHED_SHARE = 0.6;

    /**
     * One stage of a descent.
     *
     * @param smoothing the width over which kinks are rounded, in units of the score
     * @param lag how far behind the incumbent, which is the optimum that it must beat, a descent may end the stage and still go on
     */
    private record Stage(double smoothing, double tolerance, int steps, double lag) {}

    private static final double BROAD_SMOOTHING = 0.45;
    private static final List<Stage> STAGES = List.of(
            new Stage(BROAD_SMOOTHING, 0.045, 50, 2.5),
            new Stage(0.16, 0.03, 20, 0.6),
            new Stage(0.06, 0.012, 30, Double.POSITIVE_INFINITY));

    /** With one exemplar a category, optima may differ only in which side of a kink they lie on. */
    private static final List<Stage> STAGES_FOR_ONE = List.of(
            new Stage(BROAD_SMOOTHING, 0.07, 30, 6),
            new Stage(0.08, 0.02, 20, 1.2),
            new Stage(1e-3, 3e-3, 40, Double.POSITIVE_INFINITY));

    /**
     * A member of the pool.
     *
     * @param losses its loss after each stage
     * @param arrivals how many separate lines of descent have reached it
     */
    private record Member(Point point, double[] losses, int arrivals) {
        double loss() {
            return point.loss();
        }
    }

    private final Domain domain;
    private final RandomGenerator random;
    private final Descent descent;
    private final Hops hops;
    private final List<Stage> stages;
    private final List<Member> pool = new ArrayList<>();
    private int starts;

    BasinHopping(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        descent = new Descent(domain);
        hops = new Hops(domain, random);
        stages = domain.stored() == 1 ? STAGES_FOR_ONE : STAGES;
    }

    /**
     * The effort in steps of descent, before any extension. With one exemplar a category the optimum must be found
     * every time, and steps are cheap. With many, each step costs the cube of their number.
     */
    private double steps() {
        int stored = domain.stored();
        return switch (stored) {
            case 1 -> 2400;
            case 2 -> 1300;
            case 3 -> domain.exemplarsCompete() ? 2500 : 1900;
            default -> Math.min(2400, 19_000.0 / stored);
        };
    }

    /** No model's loss can be below the floor, so the search ends if it gets there. */
    Optimum search(List<Point> specialCases, int effort, double floor) {
        boolean hasFewStimuli = domain.stimuli() <= FEW_STIMULI;
        boolean mayEndEarly = domain.stored() == 1 && !hasFewStimuli;
        int features = domain.exemplars.getFirst().dimensions();
        double breadth = domain.stored() == 1 ? 1 : Math.clamp(Math.sqrt(features / USUAL_FEATURES), 1, MOST_BREADTH);
        double budget = effort * steps() * breadth * (hasFewStimuli ? 2 : 1);
        for (Point special : specialCases) {
            Stage last = stages.getLast();
            Point point = descent.from(special, last.smoothing, last.tolerance, last.steps);
            admit(new Member(point, atEveryStage(point.loss()), 1));
        }
        while (pool.isEmpty() || (descent.work() < FILLING_SHARE * budget && best().loss() > floor + SAME)) {
            descend(fresh(), atEveryStage(pool.isEmpty() ? Double.POSITIVE_INFINITY : best().loss() + ADMITTED_GAP))
                    .ifPresent(this::admit);
        }
        double filled = pool.size();
        double end = budget;
        for (double done = 0;
                descent.work() < end && best().loss() > floor + SAME;
                done = Math.min(1, descent.work() / budget)) {
            if (mayEndEarly && done > LEAST_SHARE && best().arrivals >= CONFIRMATIONS * effort) {
                break;
            }
            while (pool.size() > Math.ceil(filled * Math.pow(FINALISTS / filled, done))) {
                pool.removeLast();
            }
            double before = best().loss();
            improve(pool.get((int) (pool.size() * Math.pow(random.nextDouble(), RANK_BIAS))));
            if (best().loss() < before - NOTABLE_GAIN) {
                end = Math.clamp(PATIENCE * descent.work(), end, MOST_EXTENSION * budget);
            }
        }
        Point optimum = Stream.concat(
                        pool.stream()
                                .limit(FINALISTS)
                                .filter(member -> member.loss() < best().loss() + WITHIN_REACH)
                                .map(this::polish),
                        specialCases.stream().map(special -> domain.evaluate(special, 0)))
                .min(Comparator.comparingDouble(Point::loss))
                .orElseThrow();
        return new Limits(domain).assess(optimum, best().arrivals > 1 || optimum.loss() < floor + SAME);
    }

    private Member best() {
        return pool.getFirst();
    }

    private double[] atEveryStage(double loss) {
        return stages.stream().mapToDouble(_ -> loss).toArray();
    }

    private Point fresh() {
        starts++;
        Point point = domain.draw(Start.RANDOM, domain.stored() == 1 ? 1 + starts % 3 : 2, random);
        if (starts % 2 == 0) {
            hops.enterValley(point);
        }
        return point;
    }

    private void improve(Member parent) {
        if (domain.stored() == 1 && random.nextDouble() < RESTART_SHARE) {
            descend(fresh(), parent.losses)
                    .filter(child -> child.loss() < parent.loss() + SAME)
                    .ifPresent(this::admit);
            return;
        }
        Supplier<Point> hop = hops.from(parent.point, pool.get(random.nextInt(pool.size())).point);
        Point start = descent.evaluate(hop.get(), BROAD_SMOOTHING);
        for (int candidate = 1; candidate < CANDIDATES; candidate++) {
            Point other = descent.evaluate(hop.get(), BROAD_SMOOTHING);
            start = other.loss() < start.loss() ? other : start;
        }
        descend(start, parent.losses)
                .filter(child -> child.loss() < parent.loss())
                .ifPresent(child -> {
                    pool.remove(parent);
                    admit(
                            child.loss() > parent.loss() - SAME
                                    ? new Member(child.point, child.losses, parent.arrivals)
                                    : child);
                });
    }

    /** Descends through the stages, unless it falls too far behind the incumbent, which had these losses, or retraces it. */
    private Optional<Member> descend(Point start, double[] incumbent) {
        Point point = start;
        double[] losses = new double[stages.size()];
        int last = losses.length - 1;
        descent.restart();
        // Broad rounding erases the optima that sit in a kink, so some descents go without.
        boolean isUnsmoothed = domain.stored() == 1 && random.nextDouble() < UNSMOOTHED_SHARE;
        for (int s = isUnsmoothed ? last : 0; s <= last; s++) {
            Stage stage = stages.get(s);
            point = descent.tryToBeat(point, stage.smoothing, stage.tolerance, stage.steps, incumbent[s]);
            losses[s] = point.loss();
            boolean isRetracing = s < last && domain.stored() > 1 && Math.abs(point.loss() - incumbent[s]) < SAME;
            if (isRetracing || point.loss() > incumbent[s] + stage.lag) {
                return Optional.empty();
            }
        }
        return Optional.of(new Member(point, isUnsmoothed ? atEveryStage(point.loss()) : losses, 1));
    }

    /** Adds a member, or merges it with one that is at the same optimum. */
    private void admit(Member newcomer) {
        Member kept = newcomer;
        for (Member duplicate : pool) {
            if (Math.abs(duplicate.loss() - newcomer.loss()) < SAME) {
                Member better = duplicate.loss() < newcomer.loss() ? duplicate : newcomer;
                kept = new Member(better.point, better.losses, duplicate.arrivals + newcomer.arrivals);
                pool.remove(duplicate);
                break;
            }
        }
        pool.add(kept);
        pool.sort(Comparator.comparingDouble(Member::loss));
    }

    /** Takes the last of the smoothing away. */
    private Point polish(Member member) {
        Point point = member.point;
        double tolerance = domain.stored() == 1 ? 1e-6 : 1e-3;
        descent.restart();
        for (double smoothing = stages.getLast().smoothing; smoothing > 1e-6; smoothing /= 6) {
            point = descent.tryToBeat(point, smoothing, tolerance, 100, Double.POSITIVE_INFINITY);
        }
        return domain.evaluate(point, 0);
    }
}
