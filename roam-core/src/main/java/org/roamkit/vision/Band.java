package org.roamkit.vision;

import java.util.Arrays;
import java.util.List;

/**
 * Filters of neighbouring sizes, whose responses are pooled together.
 *
 * @param pool the side of a C1 unit's window, in pixels
 */
record Band(List<Filter> filters, int pool) {
    static final List<Band> ALL = List.of(of(4, 7, 9), of(6, 11, 13, 15), of(9, 17, 19, 21), of(12, 23, 25, 27, 29));

    private static Band of(int pool, int... sizes) {
        return new Band(Arrays.stream(sizes).mapToObj(Filter::new).toList(), pool);
    }

    /** That of the largest filter. */
    int radius() {
        return filters.getLast().radius;
    }

    /** The pixels from one C1 unit to the next. */
    int step() {
        return Math.ceilDiv(pool, 2);
    }

    /** How many C1 units lie along a side of this many pixels. */
    int units(int side) {
        return Math.ceilDiv(side, step());
    }

    /** Where each row or column of the grid begins among the S2 units along a side, and where the last ends. */
    int[] cellEdges(int side, int grid) {
        int[] edges = new int[grid + 1];
        for (int unit = 0; unit < units(side) - 2; unit++) {
            Arrays.fill(edges, cell(unit, side, grid) + 1, grid + 1, unit + 1);
        }
        return edges;
    }

    /** The row or column of the grid that holds the centre of an S2 unit. */
    int cell(int unit, int side, int grid) {
        return Math.min(grid - 1, grid * (2 * step() * (unit + 1) + pool) / (2 * side));
    }
}
