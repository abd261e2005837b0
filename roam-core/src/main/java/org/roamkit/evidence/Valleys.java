package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Tactics.Rule;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Exemplar;

/**
 * Hops into, along and out of the valleys that hold the deepest optima. In a valley some features' scales are huge, and
 * exemplars of different categories coincide on those features, so that their distances nearly cancel. No descent finds
 * such a place by chance, since the exemplars must meet before the scales can grow.
 */
final class Valleys {
    private final Domain domain;
    private final RandomGenerator random;
    private final List<Exemplar> exemplars;

    /** The variable of each feature's weight. */
    private final int[] weights;

    private final int[][] byCategory;

    private final double keptShare;

    /** Only where the categories overlap can their exemplars meet on every feature. */
    private final boolean mayAllBeSteep;

    Valleys(Domain domain, RandomGenerator random, Tactics tactics) {
        keptShare = tactics.uses(Rule.KEEP_STEEP_FEATURES) ? Tuning.KEPT_STEEP_SHARE : 0;
        mayAllBeSteep = domain.categoriesOverlap();
        this.domain = domain;
        this.random = random;
        exemplars = domain.exemplars;
        weights = domain.variables.withEffect(Effect.WEIGHT);
        byCategory = exemplars.stream()
                .mapToInt(Exemplar::category)
                .distinct()
                .mapToObj(category -> IntStream.range(0, exemplars.size())
                        .filter(e -> exemplars.get(e).category() == category)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Each exemplar meets its counterparts in the other categories, on this feature and some others. */
    void pair(Point point, int feature) {
        double[] steep = drawSteep(point, feature);
        leave(point);
        for (int[] own : byCategory) {
            sortAlong(point, own, feature);
        }
        int[] party = new int[byCategory.length];
        for (int rank = 0; rank < domain.stored(); rank++) {
            int first = random.nextInt(party.length);
            for (int k = 0; k < party.length; k++) {
                int[] own = byCategory[(first + k) % party.length];
                party[k] = own[rank % own.length];
            }
            // Some meet at a training exemplar, which the valley then singles out.
            Hull hull = domain.hull(party[party.length - 1]);
            boolean isAtStimulus = random.nextDouble() < Tuning.AT_STIMULUS / domain.stored();
            meet(
                    point,
                    party,
                    isAtStimulus
                            ? hull.point(random.nextInt(hull.size()))
                            : domain.coordinates(point, party[party.length - 1]),
                    steep);
        }
        steepen(point, steep, Tuning.PAIRED_LOG_FACTOR + random.nextDouble(Tuning.PAIRED_LOG_RANGE / domain.stored()));
    }

    /** All the exemplars draw close to one place, on this feature and some others. */
    void gather(Point point, int feature) {
        double[] steep = drawSteep(point, feature);
        leave(point);
        int host = random.nextInt(exemplars.size());
        meet(point, new int[] {counterpart(point, host), host}, domain.coordinates(point, host), steep);
        double[] place = domain.coordinates(point, host);
        for (int e = 0; e < exemplars.size(); e++) {
            double[] target = domain.coordinates(point, e);
            Arrays.setAll(target, j -> place[j] + Tuning.SPREAD_KEPT * (target[j] - place[j]));
            domain.approach(point, e, target, steep);
        }
        steepen(point, steep, Tuning.GATHERED_LOG_FACTOR.draw(random));
    }

    /** The pairs meet exactly, and the steep features grow steeper. A descent would creep there, as the valley narrows. */
    void deepen(Point point) {
        double[] steep = steepFeatures(point);
        for (int e : byCategory[random.nextInt(byCategory.length)]) {
            meet(point, new int[] {counterpart(point, e), e}, domain.coordinates(point, e), steep);
        }
        steepen(point, steep, Tuning.DEEPER_LOG_FACTOR.draw(random));
    }

    /** 1 for this feature and some others, and 0 for the rest. */
    private double[] drawSteep(Point point, int feature) {
        double[] steep = steepFeatures(point);
        if (random.nextDouble() >= keptShare) {
            double others = random.nextDouble();
            for (int j = 0; j < steep.length; j++) {
                steep[j] = random.nextDouble() < others ? 1 : 0;
            }
        }
        if (!mayAllBeSteep || random.nextBoolean()) {
            steep[(feature + 1 + random.nextInt(Math.max(1, steep.length - 1))) % steep.length] = 0;
        }
        steep[feature] = 1;
        return steep;
    }

    /** The other features count by the square of their scale over that of the steep ones, which this keeps. */
    private void steepen(Point point, double[] steep, double logFactor) {
        double factor = Math.exp(logFactor);
        for (int j = 0; j < weights.length; j++) {
            point.theta()[weights[j]] =
                    (point.theta()[weights[j]] + Tuning.WEIGHT_ADDED) * (steep[j] > 0 ? factor * factor : factor);
        }
    }

    /** One exemplar and the one that cancels it go beside a stimulus. */
    void carryTo(Point point, double[] stimulus) {
        int e = random.nextInt(exemplars.size());
        int[] party = {e, counterpart(point, e)};
        double[] beside = new double[stimulus.length];
        Arrays.setAll(beside, j -> stimulus[j] + Tuning.BESIDE * random.nextGaussian());
        cutScales(point, Tuning.SCALE_INSIDE);
        meet(point, party, beside, steepFeatures(point));
    }

    /** Every weight changes by a random factor, and one of zero comes back. */
    void reweigh(Point point) {
        cutScales(point, Tuning.SCALE_INSIDE);
        double revived = Tuning.REVIVED * scale(point);
        for (int v : weights) {
            point.theta()[v] = (point.theta()[v] + revived) * Math.exp(Tuning.REWEIGHING * random.nextGaussian());
        }
    }

    /** Cuts the scales to where exemplars can move apart without ruining the fit. */
    void leave(Point point) {
        cutScales(point, Tuning.SCALE_OUTSIDE);
    }

    /** 1 for each feature that is steep at this point, and 0 for the others. */
    private double[] steepFeatures(Point point) {
        double largest = 0;
        for (int v : weights) {
            largest = Math.max(largest, point.theta()[v]);
        }
        double[] steep = new double[weights.length];
        for (int j = 0; j < steep.length; j++) {
            steep[j] = point.theta()[weights[j]] < Tuning.STEEP * largest ? 0 : 1;
        }
        return steep;
    }

    /** Each of a party in turn goes as near as it can, on the steep features, to the one before. */
    private void meet(Point point, int[] party, double[] firstTarget, double[] steep) {
        double[] target = firstTarget;
        for (int e : party) {
            domain.approach(point, e, target, steep);
            target = domain.coordinates(point, e);
        }
    }

    /** The nearest exemplar of another category. */
    private int counterpart(Point point, int e) {
        int nearest = e;
        double least = Double.POSITIVE_INFINITY;
        for (int other = 0; other < exemplars.size(); other++) {
            double squared = 0;
            for (int j = 0; j < weights.length; j++) {
                double gap = coordinate(point, e, j) - coordinate(point, other, j);
                squared += point.theta()[weights[j]] * gap * gap;
            }
            if (squared < least
                    && exemplars.get(other).category() != exemplars.get(e).category()) {
                least = squared;
                nearest = other;
            }
        }
        return nearest;
    }

    private void sortAlong(Point point, int[] own, int feature) {
        for (int sorted = 1; sorted < own.length; sorted++) {
            for (int at = sorted;
                    at > 0 && coordinate(point, own[at], feature) < coordinate(point, own[at - 1], feature);
                    at--) {
                int later = own[at];
                own[at] = own[at - 1];
                own[at - 1] = later;
            }
        }
    }

    private double coordinate(Point point, int e, int feature) {
        return point.theta()[exemplars.get(e).first() + feature];
    }

    private double scale(Point point) {
        double total = 0;
        for (int v : weights) {
            total += point.theta()[v];
        }
        return Math.sqrt(total);
    }

    private void cutScales(Point point, double most) {
        double[] theta = point.theta();
        double factor = Math.min(1, most / scale(point));
        for (int v = 0; v < theta.length; v++) {
            Effect kind = domain.variables.get(v).effect();
            theta[v] *= kind == Effect.WEIGHT ? factor * factor : kind == Effect.LINEAR ? factor : 1;
        }
    }
}
