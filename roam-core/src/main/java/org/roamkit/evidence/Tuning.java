package org.roamkit.evidence;

import java.util.random.RandomGenerator;

/** The numbers that steer the search. */
final class Tuning {
    /** Up to so many features, each gets starts of its own. With more, a random start attends to about so many. */
    static final int FEW_FEATURES = 12;

    /** For each form of a conjunctive rule, and of a rule that cuts features into regions. */
    static final int STARTS_PER_CONJUNCTION = 5;

    static final int STARTS_PER_PARTITION = 3;

    /** Random starts under the Luce rule, for a lone prototype (the most rugged, and the cheapest), and otherwise. */
    static final int STARTS_FOR_LUCE = 5;

    static final int STARTS_FOR_PROTOTYPE = 23;
    static final int STARTS_FOR_EXEMPLARS = 11;

    /** Lapses and fixed parameters bend even a convex surface, which then gets so many more. */
    static final int STARTS_FOR_CONSTRAINTS = 8;

    /** The standard deviation of ln weight in a random start, and in an uneven one. */
    static final double WEIGHT_SPREAD = 2;

    static final double UNEVEN_WEIGHT_SPREAD = 5;

    /** The weight of the other features, in a start that is mostly on one. */
    static final double MINOR_WEIGHT = 1e-3;

    /** The ln size of attention at the central start, and its standard deviation with decay and without. */
    static final double LOG_SIZE = 0.3;

    static final double LOG_SIZE_SPREAD_WITH_DECAY = 1.3;
    static final double LOG_SIZE_SPREAD = 0.6;

    /** What a steep start adds to the ln size, and a start on one feature. */
    static final Range STEEP_LOG_SIZE = new Range(1, 4.5);

    static final Range ONE_FEATURE_LOG_SIZE = new Range(4, 4.5);

    static final double MOST_STARTING_LAPSE = 0.4;

    record Range(double least, double most) {
        double draw(RandomGenerator random) {
            return random.nextDouble(least, most);
        }
    }

    private Tuning() {}
}
