package org.roamkit.evidence;

/** The ways to jump from one optimum of a model with fitted exemplars to where a better one may be. */
enum Hop {
    /** Into a {@link Valleys valley} in which the exemplars meet in pairs. */
    PAIR,
    /** Into one in which they all meet in one place. */
    GATHER,
    /** A pair goes anywhere. */
    CARRY,
    /** A pair moves a little. */
    SLIDE,
    /** A pair goes to a stimulus that is fitted badly. */
    AIM,
    /** One exemplar goes beside another of its category. */
    SPLIT,
    /** One goes anywhere. */
    SCATTER
}
