package org.roamkit.evidence;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The parts of the search that it could do without: each {@link Hop}, each {@link Start.Kind kind of start} and each
 * {@link Rule}. Every fit uses them all. The benchmark {@code tactics} switches them off, to show what each is worth.
 */
record Tactics(Set<Enum<?>> off) {
    static final Tactics ALL = new Tactics(Set.of());

    enum Rule {
        /** A step that disappoints is solved again from where it landed. */
        BEND_STEPS,
        /** A descent ends if it is too slow to catch its rival. */
        DROP_SLOW_DESCENTS,
        /** A descent begins with the kinks rounded broadly. */
        SMOOTH_KINKS,
        /** With one exemplar a category, some do not. */
        KEEP_SOME_KINKS,
        /** Most starts with fitted exemplars are put in a valley. */
        START_IN_VALLEYS,
        /** A hop is the best of several of its kind. */
        SCREEN_HOPS,
        /** The better of two members of the pool hops. */
        FAVOUR_GOOD_PARENTS,
        /** Some hops into a valley keep most of the features that were steep. */
        KEEP_STEEP_FEATURES,
        /** The pool's worst members are dropped as a run goes on. */
        SHRINK_POOL,
        /** Starts that disagree are followed by more. */
        ADD_STARTS
    }

    static List<Enum<?>> each() {
        return Stream.<Enum<?>[]>of(Hop.values(), Start.Kind.values(), Rule.values())
                .flatMap(Stream::of)
                .toList();
    }

    boolean uses(Enum<?> tactic) {
        return !off.contains(tactic);
    }
}
