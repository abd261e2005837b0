package org.roamkit.fit;

/**
 * The best point that a search found.
 *
 * @param isConfirmed whether the surface is convex, or a second start led there too
 */
record Optimum(Point point, boolean isConfirmed) {}
