package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Variables.Exemplar;
import org.roamkit.numeric.Categorical;

/** The ways to jump from one optimum of a model with fitted exemplars to where a better one may be. */
final class Hops {
    /**
     * How often each kind is made: where a category has one exemplar, where its exemplars are summed, and where the
     * nearest wins. The rates follow each kind's gain per step on simulated observers, and need not be exact.
     */
    private enum Hop {
        /** Into a valley; see {@link Valleys}. */
        ALIGN(0.45, 0.44, 0.22),
        /** Into one where they all meet in one place. */
        GATHER(0, 0.2, 0.04),
        /** Along a valley. */
        CARRY(0.1, 0.08, 0.32),
        /** One feature's scale grows several times. */
        STRETCH(0.12, 0.08, 0.03),
        /** Exemplars go where another good optimum has them. */
        BORROW(0.05, 0.08, 0.23),
        /** Exemplars go beside others of their category. */
        SPLIT(0.08, 0.08, 0.1),
        /** Exemplars go anywhere. */
        MOVE(0.2, 0.04, 0.06);

        private final double alone;
        private final double summed;
        private final double competing;

        Hop(double alone, double summed, double competing) {
            this.alone = alone;
            this.summed = summed;
            this.competing = competing;
        }
    }

    /** The share of borrowings, splits and moves that take two exemplars at once. */
    private static final double TWO_AT_ONCE = 0.3;

    private final Domain domain;
    private final RandomGenerator random;
    private final List<Exemplar> exemplars;
    private final Valleys valleys;
    private final double[] rates;

    Hops(Domain domain, RandomGenerator random) {
        this.domain = domain;
        this.random = random;
        exemplars = domain.exemplars;
        valleys = new Valleys(domain, random);
        rates = Arrays.stream(Hop.values())
                .mapToDouble(hop ->
                        domain.stored() == 1 ? hop.alone : domain.exemplarsCompete() ? hop.competing : hop.summed)
                .toArray();
    }

    /** Takes a fresh start straight into a valley. */
    void enterValley(Point start) {
        valleys.enter(start, random.nextInt(exemplars.getFirst().dimensions()));
        domain.confine(start);
    }

    /** Chooses a kind of hop, and returns a source of such hops from the parent. The donor is another good optimum. */
    Supplier<Point> from(Point parent, Point donor) {
        Hop hop = Hop.values()[Categorical.draw(rates, random)];
        int feature = random.nextInt(exemplars.getFirst().dimensions());
        int count = random.nextDouble() < TWO_AT_ONCE ? 2 : 1;
        return () -> {
            Point child = parent.copy();
            switch (hop) {
                case ALIGN -> valleys.enter(child, feature);
                case GATHER -> valleys.gather(child, feature);
                case CARRY -> valleys.follow(child);
                case STRETCH -> valleys.stretch(child, feature);
                case BORROW, SPLIT, MOVE -> {
                    valleys.leave(child);
                    for (int moved = 0; moved < count; moved++) {
                        relocate(hop, child, random.nextInt(exemplars.size()), donor);
                    }
                }
            }
            domain.confine(child);
            return child;
        };
    }

    private void relocate(Hop hop, Point point, int e, Point donor) {
        if (hop == Hop.MOVE) {
            domain.scatter(point, e, random);
            return;
        }
        int[] siblings = domain.sameCategoryAs(e);
        domain.copy(hop == Hop.BORROW ? donor : point, siblings[random.nextInt(siblings.length)], point, e);
        if (hop == Hop.SPLIT) {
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
    }
}
