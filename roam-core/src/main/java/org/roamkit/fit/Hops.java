package org.roamkit.fit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.model.Variables.Exemplar;
import org.roamkit.model.Variables.Kind;

/** The ways to jump from one optimum of a model with fitted exemplars to where a better one may be. */
final class Hops {
    // How often each kind of hop is made, relative to the others.
    private static final double MOVE = 0.5;
    private static final double PAIR = 0.12;
    private static final double BORROW = 0.12;
    private static final double SPLIT = 0.12;
    private static final double STRETCH = 0.15;

    /** The share of moves and borrowings that take two exemplars at once. */
    private static final double TWO_AT_ONCE = 0.35;

    /** The share of new places that are a training exemplar; the others lie between two. */
    private static final double ONTO_VERTEX = 0.4;

    /** A stretch multiplies one feature's scale by between a quarter of this and this. */
    private static final double LONGEST_STRETCH = 12;

    /** Exemplars that cancel under steep scales no longer do once one has moved, so the scales are first cut to this. */
    private static final double STEEPEST_AFTER_MOVE = 5.5;

    /** The share of pairings that also stretch the feature on which the two exemplars are nearest. */
    private static final double PAIR_AND_STRETCH = 0.3;

    private final Domain domain;
    private final RandomGenerator random;
    private final List<Exemplar> exemplars;
    private final int[] weights;
    private final int[][] byCategory;

    Hops(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        exemplars = domain.exemplars;
        weights = IntStream.range(0, domain.variables.size())
                .filter(v -> domain.variables.get(v).kind() == Kind.WEIGHT)
                .toArray();
        byCategory = new int[exemplars.getLast().category() + 1][];
        Arrays.setAll(
                byCategory,
                k -> IntStream.range(0, exemplars.size())
                        .filter(e -> exemplars.get(e).category() == k)
                        .toArray());
    }

    /** Chooses a kind of hop, and returns a source of such hops from the parent. The donor is another good optimum. */
    Supplier<Point> from(Point parent, Point donor) {
        double kind = random.nextDouble(MOVE + PAIR + BORROW + SPLIT + STRETCH);
        int count = random.nextDouble() < TWO_AT_ONCE ? 2 : 1;
        int feature = random.nextInt(weights.length);
        boolean stretchesPair = random.nextDouble() < PAIR_AND_STRETCH;
        return () -> {
            Point child = parent.copy();
            if (kind < STRETCH) {
                stretch(child, feature);
            } else if (kind < STRETCH + PAIR) {
                flatten(child);
                pair(child, stretchesPair ? feature : -1);
            } else {
                flatten(child);
                for (int moved = 0; moved < count; moved++) {
                    int e = random.nextInt(exemplars.size());
                    if (kind < STRETCH + PAIR + BORROW) {
                        domain.copy(donor, sibling(e), child, e);
                    } else if (kind < STRETCH + PAIR + BORROW + SPLIT) {
                        split(child, e);
                    } else {
                        move(child, e);
                    }
                }
            }
            domain.confine(child);
            return child;
        };
    }

    private int sibling(int e) {
        int[] siblings = byCategory[exemplars.get(e).category()];
        return siblings[random.nextInt(siblings.length)];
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
        double[] target = domain.coordinates(point, sibling(e));
        double[] toward = domain.hull(e).point(random.nextInt(domain.hull(e).size()));
        double part = random.nextDouble(0.1, 0.4);
        Arrays.setAll(target, j -> target[j] + part * (toward[j] - target[j]));
        domain.placeNear(point, e, target);
    }

    /** Moves one exemplar, and brings one of another category as near to it as can be: the start of a deep valley. */
    private void pair(Point point, int stretched) {
        int e = random.nextInt(exemplars.size());
        int other = random.nextInt(exemplars.size());
        move(point, e);
        for (int tries = 0;
                tries < 8 && exemplars.get(other).category() == exemplars.get(e).category();
                tries++) {
            other = random.nextInt(exemplars.size());
        }
        double[] target = domain.coordinates(point, e);
        if (stretched >= 0) {
            move(point, other);
            double meeting = target[stretched];
            target = domain.coordinates(point, other);
            target[stretched] = meeting;
            stretch(point, stretched);
        }
        domain.placeNear(point, other, target);
    }

    private void stretch(Point point, int feature) {
        double factor = random.nextDouble(LONGEST_STRETCH / 4, LONGEST_STRETCH);
        point.theta()[weights[feature]] = factor * factor * (point.theta()[weights[feature]] + 0.01);
    }

    private void flatten(Point point) {
        double[] theta = point.theta();
        double steepness =
                Math.sqrt(Arrays.stream(weights).mapToDouble(v -> theta[v]).sum());
        if (steepness > STEEPEST_AFTER_MOVE) {
            double factor = STEEPEST_AFTER_MOVE / steepness;
            for (int v = 0; v < theta.length; v++) {
                Kind kind = domain.variables.get(v).kind();
                theta[v] *= kind == Kind.WEIGHT ? factor * factor : kind == Kind.LINEAR ? factor : 1;
            }
        }
    }
}
