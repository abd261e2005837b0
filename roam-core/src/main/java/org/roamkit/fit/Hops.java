package org.roamkit.fit;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.model.Variables.Exemplar;
import org.roamkit.model.Variables.Kind;

/**
 * The ways to jump from one optimum of a model with fitted exemplars to where a better one may be. Their rates were
 * chosen by factorial experiments on simulated observers; the search is not sensitive to any of them.
 */
final class Hops {
    // How often each kind of hop is made, relative to the others.
    private static final double ALIGN = 1.1;
    private static final double STRETCH = 0.25;
    private static final double BORROW = 0.3;
    private static final double SPLIT = 0.15;
    private static final double MOVE = 0.5;

    /** The share of borrowings, splits and moves that take two exemplars at once. */
    private static final double TWO_AT_ONCE = 0.4;

    /** The share of new places that are a training exemplar; the others lie between two. */
    private static final double ONTO_VERTEX = 0.4;

    /** The share of alignments that are on every feature but one. */
    private static final double ALL_BUT_ONE = 0.6;

    /** Exemplars that cancel under steep scales stop doing so once one has moved, so scales are first cut to this. */
    private static final double STEEPEST_AFTER_MOVE = 18;

    private static final int MEETING_ROUNDS = 2;

    private final Domain domain;
    private final RandomGenerator random;
    private final List<Exemplar> exemplars;

    /** The variable of each feature's weight. */
    private final int[] weights;

    private final int[][] byCategory;

    Hops(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        exemplars = domain.exemplars;
        weights = IntStream.range(0, domain.variables.size())
                .filter(v -> domain.variables.get(v).kind() == Kind.WEIGHT)
                .toArray();
        byCategory = exemplars.stream()
                .map(Exemplar::category)
                .distinct()
                .map(k -> IntStream.range(0, exemplars.size())
                        .filter(e -> exemplars.get(e).category() == k)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Chooses a kind of hop, and returns a source of such hops from the parent. The donor is another good optimum. */
    Supplier<Point> from(Point parent, Point donor) {
        Consumer<Point> hop = choose(donor);
        return () -> {
            Point child = parent.copy();
            hop.accept(child);
            domain.confine(child);
            return child;
        };
    }

    private Consumer<Point> choose(Point donor) {
        double kind = random.nextDouble(ALIGN + STRETCH + BORROW + SPLIT + MOVE);
        int feature = random.nextInt(weights.length);
        if (kind < ALIGN + STRETCH) {
            return kind < ALIGN ? point -> align(point, feature) : point -> stretch(point, feature);
        }
        int count = random.nextDouble() < TWO_AT_ONCE ? 2 : 1;
        return point -> {
            flatten(point);
            for (int moved = 0; moved < count; moved++) {
                int e = random.nextInt(exemplars.size());
                if (kind < ALIGN + STRETCH + BORROW) {
                    domain.copy(donor, sibling(e), point, e);
                } else if (kind < ALIGN + STRETCH + BORROW + SPLIT) {
                    split(point, e);
                } else {
                    move(point, e);
                }
            }
        };
    }

    /** Any exemplar of the same category. Those of one category are adjacent. */
    private int sibling(int e) {
        int first = e;
        while (first > 0
                && exemplars.get(first - 1).category() == exemplars.get(e).category()) {
            first--;
        }
        int other = Math.min(first + random.nextInt(domain.stored()), exemplars.size() - 1);
        return exemplars.get(other).category() == exemplars.get(e).category() ? other : e;
    }

    private void move(Point point, int e) {
        domain.place(point, e, domain.hull(e).draw(random.nextDouble() < ONTO_VERTEX ? 1 : 2, random));
        // A box reaches beyond the hull, on any feature by itself.
        Exemplar exemplar = exemplars.get(e);
        for (int v = exemplar.first(); !exemplar.inHull() && v < exemplar.first() + exemplar.dimensions(); v++) {
            point.theta()[v] += random.nextBoolean() ? random.nextGaussian() : 0;
        }
    }

    /** Puts an exemplar beside another of its category, part of the way toward a training exemplar. */
    private void split(Point point, int e) {
        domain.copy(point, sibling(e), point, e);
        double[] target = domain.coordinates(point, e);
        double[] toward = domain.hull(e).point(random.nextInt(domain.hull(e).size()));
        double part = random.nextDouble(0.1, 0.4);
        double[] everyFeature = new double[target.length];
        for (int j = 0; j < target.length; j++) {
            target[j] += part * (toward[j] - target[j]);
            everyFeature[j] = 1;
        }
        domain.approach(point, e, target, everyFeature);
    }

    private void stretch(Point point, int feature) {
        double factor = random.nextDouble(3, 12);
        point.theta()[weights[feature]] = factor * factor * (point.theta()[weights[feature]] + 0.01);
    }

    /**
     * Enters a deep valley. Each exemplar meets its counterparts in the other categories on this feature and some
     * others, so that their distances cancel however steep those features' scales become.
     */
    private void align(Point point, int feature) {
        flatten(point);
        double[] shared = new double[weights.length];
        double others = random.nextDouble() < ALL_BUT_ONE ? 1 : random.nextDouble(0.6);
        for (int j = 0; j < shared.length; j++) {
            shared[j] = random.nextDouble() < others ? 1 : 0;
        }
        shared[(feature + 1 + random.nextInt(Math.max(1, shared.length - 1))) % shared.length] = 0;
        shared[feature] = 1;
        for (int[] own : byCategory) {
            sortAlong(point, own, feature);
        }
        for (int rank = 0; rank < domain.stored(); rank++) {
            meet(point, rank, shared);
        }
        // In such a valley the other features count by the square of their scale over that of the steep ones.
        double factor = Math.exp(0.9 + random.nextDouble(3.5 / domain.stored()));
        for (int j = 0; j < weights.length; j++) {
            point.theta()[weights[j]] = (point.theta()[weights[j]] + 0.1) * (shared[j] > 0 ? factor * factor : factor);
        }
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

    /**
     * Each category's exemplar of this rank in turn goes as near as it can to the one before. Some meetings are at a
     * training exemplar, which the valley then singles out.
     */
    private void meet(Point point, int rank, double[] shared) {
        int first = random.nextInt(byCategory.length);
        int leader = byCategory[first][rank % byCategory[first].length];
        double[] target = random.nextDouble() < 0.6 / domain.stored()
                ? domain.hull(leader).point(random.nextInt(domain.hull(leader).size()))
                : domain.coordinates(point, leader);
        for (int turn = 1; turn <= MEETING_ROUNDS * byCategory.length; turn++) {
            int[] own = byCategory[(first + turn) % byCategory.length];
            domain.approach(point, own[rank % own.length], target, shared);
            target = domain.coordinates(point, own[rank % own.length]);
        }
    }

    private void flatten(Point point) {
        double[] theta = point.theta();
        double total = 0;
        for (int v : weights) {
            total += theta[v];
        }
        double factor = Math.min(1, STEEPEST_AFTER_MOVE / Math.sqrt(total));
        for (int v = 0; v < theta.length; v++) {
            Kind kind = domain.variables.get(v).kind();
            theta[v] *= kind == Kind.WEIGHT ? factor * factor : kind == Kind.LINEAR ? factor : 1;
        }
    }
}
