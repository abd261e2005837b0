package org.roamkit.evidence;

/**
 * A point of a convex hull, as positive weights that sum to 1 on a few of the hull's points; never modified.
 *
 * @param points which of the hull's points it mixes
 */
record Mixture(int[] points, double[] weights) {
    /** Below this a weight is rounding error. */
    private static final double NOTHING = 1e-11;

    /** The mixture of those of the first {@code count} points that have any weight, the heaviest first. */
    static Mixture of(int[] points, double[] weights, int count) {
        int kept = 0;
        int heaviest = 0;
        double total = 0;
        for (int a = 0; a < count; a++) {
            if (weights[a] > NOTHING) {
                kept++;
                total += weights[a];
                heaviest = weights[a] > weights[heaviest] ? a : heaviest;
            }
        }
        var mixture = new Mixture(new int[kept], new double[kept]);
        int next = 1;
        for (int a = 0; a < count; a++) {
            if (weights[a] > NOTHING) {
                int at = a == heaviest ? 0 : next++;
                mixture.points[at] = points[a];
                mixture.weights[at] = weights[a] / total;
            }
        }
        return mixture;
    }

    int size() {
        return points.length;
    }

    boolean has(int point) {
        for (int each : points) {
            if (each == point) {
                return true;
            }
        }
        return false;
    }
}
