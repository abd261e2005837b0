package org.roamkit.evidence;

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
        valleys = new Valleys(domain, random, tactics);
        kinds = Stream.concat(Stream.of(Hop.values()), Stream.of(Hop.PAIR, Hop.GATHER))
                .filter(tactics::uses)
                .toList();
    }

    /** A source of hops that take a fresh start straight into a valley. */
    Supplier<Point> intoValley(Point start) {
        return from(start, random.nextBoolean() ? Hop.PAIR : Hop.GATHER);
    }

    /** Chooses a kind of hop, and returns a source of such hops from the parent. */
    Supplier<Point> from(Point parent) {
        return from(parent, kinds.get(random.nextInt(kinds.size())));
    }

    private Supplier<Point> from(Point parent, Hop kind) {
        int feature = random.nextInt(domain.features());
        Consumer<Point> move = switch (kind) {
            case PAIR -> child -> valleys.pair(child, feature);
            case GATHER -> child -> valleys.gather(child, feature);
            case DEEPEN -> valleys::deepen;
            case AIM -> {
                Supplier<double[]> misfits = domain.surface.misfits(parent.theta(), random);
                yield child -> valleys.carryTo(child, misfits.get());
            }
            case REWEIGH -> valleys::reweigh;
            case SCATTER -> this::scatter;
        };
        return () -> {
            Point child = parent.copy();
            move.accept(child);
            domain.confine(child);
            return child;
        };
    }

    /** Leaves any valley first, so that an exemplar can move alone. */
    private void scatter(Point point) {
        valleys.leave(point);
        domain.scatter(point, random.nextInt(domain.exemplars.size()), random);
    }
}
