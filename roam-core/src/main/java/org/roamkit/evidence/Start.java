package org.roamkit.evidence;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The sort of place where one descent begins. Each formula draws such a place in its own variables.
 *
 * @param feature the one that it attends to, for the kinds that single one out
 * @param form which of a rule's forms it tries
 */
record Start(Kind kind, int feature, int form) {
    enum Kind {
        /** Even attention, and every other variable at its middle. */
        CENTRAL,
        /** Nearly all attention on one feature. */
        MOSTLY_ONE_FEATURE,
        /** All attention on one feature, and a steep scale. */
        ONE_FEATURE,
        /** Anywhere usual. */
        RANDOM,
        /** Random, with attention weights that differ by orders of magnitude. */
        UNEVEN,
        /** Random, with a steep scale: for the optima in which two large distances nearly cancel. */
        STEEP
    }

    static final Start CENTRAL = new Start(Kind.CENTRAL, 0, 0);
    static final Start RANDOM = new Start(Kind.RANDOM, 0, 0);

    /** So many random starts, of each kind in turn. */
    static Stream<Start> random(int count) {
        List<Kind> kinds = List.of(Kind.RANDOM, Kind.UNEVEN, Kind.STEEP);
        return IntStream.range(0, count).mapToObj(i -> new Start(kinds.get(i % kinds.size()), 0, 0));
    }

    /** Two starts for each of a few features. Many features get random starts in their place. */
    static Stream<Start> onEachFeature(int features) {
        return features > Tuning.FEW_FEATURES
                ? random(Tuning.FEW_FEATURES)
                : Stream.of(Kind.MOSTLY_ONE_FEATURE, Kind.ONE_FEATURE)
                        .flatMap(kind -> IntStream.range(0, features).mapToObj(j -> new Start(kind, j, 0)));
    }

    /** For each form of a rule, the central start and some random ones. */
    static List<Start> ofEachForm(int forms, int each) {
        return IntStream.range(0, each * forms)
                .mapToObj(i -> new Start(i < forms ? Kind.CENTRAL : Kind.RANDOM, 0, i % forms))
                .toList();
    }

    /** Whether drawing it again gives another place. */
    boolean isRandom() {
        return kind == Kind.RANDOM || kind == Kind.UNEVEN || kind == Kind.STEEP;
    }
}
