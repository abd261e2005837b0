package org.roamkit.vision;

import java.util.Arrays;

/**
 * The last two layers. An S2 unit is tuned to four orientations in a square, and responds with exp(-D / 2) at a squared
 * distance D from its target. A C2 unit takes the strongest in its cell of the grid, which is the one with the least D.
 */
final class C2Layer {
    private final int width;
    private final int height;
    private final int count;
    private final int orientations;
    private final int grid;
    private final int pairs;
    private final int types;

    /** The least D so far, by C2 unit and then by image. */
    private final int[] least;

    /** For so many images of this size. */
    C2Layer(int width, int height, int count, int orientations, int grid) {
        this.width = width;
        this.height = height;
        this.count = count;
        this.orientations = orientations;
        this.grid = grid;
        pairs = orientations * orientations;
        types = pairs * pairs;
        least = new int[grid * grid * types * count];
        Arrays.fill(least, Integer.MAX_VALUE);
    }

    /** Takes in the S2 units of one band. */
    void pool(C1Layer c1, Band band) {
        int rows = band.units(height) - 2;
        int length = Rows.aligned((band.units(width) - 2) * count);
        int[][] distances = new int[orientations][length + 2 * count];
        int[] right = new int[length];
        // The top half of an S2 unit is the bottom half of the unit two rows above.
        int[][] stock = new int[(Rows.MIXED + 2) * pairs + types][length];
        int[][][] halves = new int[Rows.MIXED + 2][][];
        Arrays.setAll(halves, i -> Arrays.copyOfRange(stock, types + i * pairs, types + (i + 1) * pairs));
        int[][] leastByColumn = Arrays.copyOf(stock, types);
        reset(leastByColumn);
        int[] edges = band.cellEdges(width, grid);
        int waiting = 0;
        for (int i = -2; i < rows; i++) {
            c1.distances(i + 2, distances);
            pairUp(distances, right, halves[(i + 2) % halves.length]);
            int cell = band.cell(i, height, grid);
            boolean endsCell = i >= 0 && (i == rows - 1 || cell != band.cell(i + 1, height, grid));
            if (endsCell || i + 1 - waiting == Rows.MIXED) {
                keepLeast(halves, waiting, i, leastByColumn);
                waiting = i + 1;
            }
            if (endsCell) {
                poolColumns(leastByColumn, cell, edges);
                reset(leastByColumn);
            }
        }
    }

    private static void reset(int[][] rows) {
        for (int[] row : rows) {
            Arrays.fill(row, Integer.MAX_VALUE);
        }
    }

    /** Adds each C1 unit's distance to that of the unit two to its right, for every pair of orientations. */
    private void pairUp(int[][] distances, int[] right, int[][] halves) {
        for (int r = 0; r < orientations; r++) {
            System.arraycopy(distances[r], 2 * count, right, 0, right.length);
            for (int l = 0; l < orientations; l++) {
                Rows.add(distances[l], right, halves[l + orientations * r]);
            }
        }
    }

    /** Takes in up to four rows of S2 units. Where there are fewer the last is repeated, which changes no minimum. */
    private void keepLeast(int[][][] halves, int firstRow, int lastRow, int[][] leastByColumn) {
        int[][][] tops = new int[Rows.MIXED][][];
        int[][][] bottoms = new int[Rows.MIXED][][];
        Arrays.setAll(tops, k -> halves[Math.min(firstRow + k, lastRow) % halves.length]);
        Arrays.setAll(bottoms, k -> halves[(Math.min(firstRow + k, lastRow) + 2) % halves.length]);
        for (int type = 0; type < types; type++) {
            Rows.keepLeastSum(tops, type % pairs, bottoms, type / pairs, leastByColumn[type]);
        }
    }

    /** Takes in the least D of each type in each column, over one row of the grid. */
    private void poolColumns(int[][] leastByColumn, int gridRow, int[] edges) {
        for (int gridColumn = 0; gridColumn < grid; gridColumn++) {
            for (int type = 0; type < types; type++) {
                for (int image = 0; image < count; image++) {
                    int found = Integer.MAX_VALUE;
                    for (int j = edges[gridColumn]; j < edges[gridColumn + 1]; j++) {
                        found = Math.min(found, leastByColumn[type][j * count + image]);
                    }
                    keep(gridRow * grid + gridColumn, type, image, found);
                }
            }
        }
    }

    /** Takes in one D of an S2 unit in this cell of the grid. */
    void keep(int cell, int type, int image, int distance) {
        int at = (cell * types + type) * count + image;
        least[at] = Math.min(least[at], distance);
    }

    double[] responses(int image) {
        double[] responses = new double[least.length / count];
        Arrays.setAll(responses, unit -> StrictMath.exp(-0.5 * least[unit * count + image] / Rows.ONE));
        return responses;
    }
}
