package org.roamkit.evidence;

/**
 * The best point that a search found.
 *
 * @param isConfirmed whether the surface is convex, or a second start led there too
 */
record Found(Point point, boolean isConfirmed) {}
