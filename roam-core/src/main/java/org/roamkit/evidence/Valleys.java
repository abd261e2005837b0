package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Exemplar;

/**
 * Hops into, along and out of the valleys that hold the deepest optima. In a valley some features' scales are huge, and
 * exemplars of different categories coincide on those features, so that their distances nearly cancel. No descent finds
 * such a place by chance, since the exemplars must meet before the scales can grow.
 */
final class Valleys {
    /** The share of valleys that are entered with every feature steep but one. */
    private static final double ALL_BUT_ONE = 0.6;

    /** A feature is steep if its weight is at least this share of the largest. */
    private static final double STEEP = 0.01;

    /** What the scales are cut to, in units of the score, when cancelling stops and when it only moves. */
    private static final double SCALE_OUTSIDE = 28;

    private static final double SCALE_INSIDE = 60;

    /** Exemplars that gather stay this share as far apart, so that each keeps a part to play. */
    private static final double SPREAD_KEPT = 0.1;

    private final Domain domain;
    private final RandomGenerator random;
    private final List<Exemplar> exemplars;

    /** The variable of each feature's weight. */
    private final int[] weights;

    private final int[][] byCategory;

    Valleys(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        exemplars = domain.exemplars;
        weights = domain.variables.withEffect(Effect.WEIGHT);
        byCategory = IntStream.range(0, exemplars.size())
                .filter(e -> domain.sameCategoryAs(e)[0] == e)
                .mapToObj(e -> domain.sameCategoryAs(e).clone())
                .toArray(int[][]::new);
    }

    /** Each exemplar meets its counterparts in the other categories, on this feature and some others. */
    void enter(Point point, int feature) {
        leave(point);
        double[] steep = drawSteep(feature);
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
            boolean isAtStimulus = random.nextDouble() < 0.6 / domain.stored();
            meet(
                    point,
                    party,
                    isAtStimulus
                            ? hull.point(random.nextInt(hull.size()))
                            : domain.coordinates(point, party[party.length - 1]),
                    steep);
        }
        steepen(point, steep, 1.4 + random.nextDouble((domain.exemplarsCompete() ? 3.5 : 7) / domain.stored()));
    }

    /** All the exemplars draw close to one place, on this feature and some others. */
    void gather(Point point, int feature) {
        leave(point);
        double[] steep = drawSteep(feature);
        int host = random.nextInt(exemplars.size());
        meet(point, new int[] {counterpart(point, host), host}, domain.coordinates(point, host), steep);
        double[] place = domain.coordinates(point, host);
        for (int e = 0; e < exemplars.size(); e++) {
            double[] target = domain.coordinates(point, e);
            Arrays.setAll(target, j -> place[j] + SPREAD_KEPT * (target[j] - place[j]));
            domain.approach(point, e, target, steep);
        }
        steepen(point, steep, random.nextDouble(2.4, 4.4));
    }

    /** 1 for this feature and some others, and 0 for at least one if there are several. */
    private double[] drawSteep(int feature) {
        double[] steep = new double[weights.length];
        double others = random.nextDouble() < ALL_BUT_ONE ? 1 : random.nextDouble(0.6);
        for (int j = 0; j < steep.length; j++) {
            steep[j] = random.nextDouble() < others ? 1 : 0;
        }
        steep[(feature + 1 + random.nextInt(Math.max(1, steep.length - 1))) % steep.length] = 0;
        steep[feature] = 1;
        return steep;
    }

    /** The other features count by the square of their scale over that of the steep ones, which this keeps. */
    private void steepen(Point point, double[] steep, double logFactor) {
        double factor = Math.exp(logFactor);
        for (int j = 0; j < weights.length; j++) {
            point.theta()[weights[j]] = (point.theta()[weights[j]] + 0.1) * (steep[j] > 0 ? factor * factor : factor);
        }
    }

    /** One exemplar goes elsewhere, and the one that cancelled it meets it there. */
    void follow(Point point) {
        int e = random.nextInt(exemplars.size());
        int[] party = {counterpart(point, e), e};
        double largest = 0;
        for (int v : weights) {
            largest = Math.max(largest, point.theta()[v]);
        }
        double[] steep = new double[weights.length];
        for (int j = 0; j < steep.length; j++) {
            steep[j] = point.theta()[weights[j]] < STEEP * largest ? 0 : 1;
        }
        cutScales(point, SCALE_INSIDE);
        domain.scatter(point, e, random);
        meet(point, party, domain.coordinates(point, e), steep);
    }

    /** Cuts the scales to where exemplars can move apart without ruining the fit. */
    void leave(Point point) {
        cutScales(point, SCALE_OUTSIDE);
    }

    void stretch(Point point, int feature) {
        double factor = random.nextDouble(3, 12);
        point.theta()[weights[feature]] = factor * factor * (point.theta()[weights[feature]] + 0.01);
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

    private void cutScales(Point point, double most) {
        double[] theta = point.theta();
        double total = 0;
        for (int v : weights) {
            total += theta[v];
        }
        double factor = Math.min(1, most / Math.sqrt(total));
        for (int v = 0; v < theta.length; v++) {
            Effect kind = domain.variables.get(v).effect();
            theta[v] *= kind == Effect.WEIGHT ? factor * factor : kind == Effect.LINEAR ? factor : 1;
        }
    }
}
