package org.roamkit.evidence;

/** The ways to jump from one optimum of a model with fitted exemplars to where a better one may be. */
enum Hop {
    /** Into a {@link Valleys valley} in which the exemplars meet in pairs. */
    PAIR,
    /** Into one in which they all meet in one place. */
    GATHER,
    /** Further along the valley that it is in. */
    DEEPEN,
    /** A pair goes to a stimulus that is fitted badly. */
    AIM,
    /** The attention weights change at random. */
    REWEIGH,
    /** One exemplar goes anywhere. */
    SCATTER
}
