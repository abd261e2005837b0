package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Makes {@link Hop hops}. The kinds are equally frequent, but for those that enter a valley, which count twice. */
final class Hops {
    private final Domain domain;
    private final RandomGenerator random;
    private final Valleys valleys;
    private final List<Hop> kinds;

    Hops(Domain domain, RandomGenerator random, Tactics tactics) {
        this.domain = domain;
        this.random = random;
        valleys = new Valleys(domain, random);
        kinds = Stream.concat(Stream.of(Hop.values()), Stream.of(Hop.PAIR, Hop.GATHER))
                .filter(tactics::uses)
                .toList();
    }

    /** Takes a fresh start straight into a valley. */
    void enterValley(Point start) {
        valleys.pair(start, random.nextInt(domain.features()));
        domain.confine(start);
    }

    /** Chooses a kind of hop, and returns a source of such hops from the parent. */
    Supplier<Point> from(Point parent) {
        int feature = random.nextInt(domain.features());
        Consumer<Point> move = switch (kinds.get(random.nextInt(kinds.size()))) {
            case PAIR -> child -> valleys.pair(child, feature);
            case GATHER -> child -> valleys.gather(child, feature);
            case CARRY -> valleys::carry;
            case SLIDE -> valleys::slide;
            case AIM -> {
                Supplier<double[]> misfits = domain.surface.misfits(parent.theta(), random);
                yield child -> valleys.carryTo(child, misfits.get());
            }
            case SPLIT -> child -> split(child, release(child));
            case SCATTER -> child -> domain.scatter(child, release(child), random);
        };
        return () -> {
            Point child = parent.copy();
            move.accept(child);
            domain.confine(child);
            return child;
        };
    }

    /** Leaves any valley, so that an exemplar can move alone, and chooses that exemplar. */
    private int release(Point point) {
        valleys.leave(point);
        return random.nextInt(domain.exemplars.size());
    }

    private void split(Point point, int e) {
        int[] siblings = domain.sameCategoryAs(e);
        domain.copy(point, siblings[random.nextInt(siblings.length)], e);
        double[] target = domain.coordinates(point, e);
        double[] toward = domain.hull(e).point(random.nextInt(domain.hull(e).size()));
        double part = Tuning.SPLIT_PART.draw(random);
        Arrays.setAll(target, j -> target[j] + part * (toward[j] - target[j]));
        double[] everyFeature = new double[target.length];
        Arrays.fill(everyFeature, 1);
        domain.approach(point, e, target, everyFeature);
    }
}
