package org.roamkit.evidence;

/**
 * The best point of a search.
 *
 * @param isConfirmed whether the surface is convex, or other starts led there too
 */
record Found(Point best, boolean isConfirmed) {
    double loss() {
        return best.loss();
    }
}
