package org.roamkit.vision;

import java.util.Arrays;

/**
 * The simple cells of one band: at each pixel and orientation, the largest squared cosine between the patch and a filter
 * of the band. Rows are filtered across as they come into reach, and then down, two at a time.
 */
final class S1Layer {
    /** The columns that are computed; in the others, every filter sees only black. */
    final int start;

    final int end;

    private final Batch batch;
    private final Band band;
    private final boolean hasObliques;
    private final int radius;
    private final int length;

    /** The sums, and the differences, of the two pixels 0, 1 ... radius to either side. */
    private final float[][] sums;

    private final float[][] differences;

    /** By filter, and then by row + radius: the image filtered across with each profile. */
    private final float[][][] gAcross;

    private final float[][][] hAcross;
    private final float[][][] dAcross;

    /** For each of the two rows in hand. */
    private final float[][] horizontal;

    private final float[][] vertical;
    private final float[][] twist;
    private final float[][][] strongest;

    private final float[] centre;
    private final float[] scale;

    /** Every row, allocated at once; see {@link Rows#aligned}. */
    private final float[][] stock;

    private int taken;
    private int filteredAcross;

    S1Layer(Batch batch, Band band, int orientations) {
        this.batch = batch;
        this.band = band;
        hasObliques = orientations == 4;
        radius = band.radius();
        start = Math.max(0, batch.inkStart - radius);
        end = Math.min(batch.width, batch.inkEnd + radius);
        length = Rows.aligned((end - start) * batch.count);
        int channels = hasObliques ? 3 : 2;
        int sliding = band.filters().stream().mapToInt(this::rowsInUse).sum() + 1;
        stock = new float[channels * sliding + (channels - 1) * Rows.padded(radius + 1) + 4 * orientations + 8][length];
        sums = take(Rows.padded(radius + 1));
        differences = take(hasObliques ? sums.length : 0);
        gAcross = slidingRows();
        hAcross = slidingRows();
        dAcross = hasObliques ? slidingRows() : new float[0][][];
        horizontal = take(2);
        vertical = take(2);
        twist = take(2);
        strongest = new float[][][] {take(orientations), take(orientations)};
        centre = take(1)[0];
        scale = take(1)[0];
    }

    /** Working rows, black at first. Beyond those for itself, this layer has two for each orientation to give. */
    float[][] take(int rows) {
        taken += rows;
        return Arrays.copyOfRange(stock, taken - rows, taken);
    }

    private int rowsInUse(Filter filter) {
        return radius + filter.radius + 2;
    }

    /** Rows beyond the image are black. Those within it take turns in a few arrays, as they are needed only briefly. */
    private float[][][] slidingRows() {
        float[][][] byFilter = new float[band.filters().size()][batch.height + 2 * radius + Rows.MIXED][];
        float[] black = take(1)[0];
        for (int f = 0; f < byFilter.length; f++) {
            float[][] inUse = take(rowsInUse(band.filters().get(f)));
            Arrays.fill(byFilter[f], black);
            for (int y = 0; y < batch.height; y++) {
                byFilter[f][y + radius] = inUse[y % inUse.length];
            }
        }
        return byFilter;
    }

    /** A row for each orientation, valid until the next call. Rows must be asked for in order, from 0. */
    float[][] row(int y) {
        if (y % 2 == 0) {
            while (filteredAcross < Math.min(batch.height, y + radius + 2)) {
                filterAcross(filteredAcross++);
            }
            clear(strongest[0]);
            clear(strongest[1]);
            for (int f = 0; f < gAcross.length; f++) {
                filterDown(f, y);
            }
        }
        return strongest[y % 2];
    }

    private void filterAcross(int y) {
        for (int k = 0; k <= radius; k++) {
            Rows.pairSum(batch.pixels[y], batch.position(start - k), batch.position(start + k), sums[k]);
            if (hasObliques) {
                Rows.pairDifference(
                        batch.pixels[y], batch.position(start - k), batch.position(start + k), differences[k]);
            }
        }
        for (int f = 0; f < gAcross.length; f++) {
            Filter filter = band.filters().get(f);
            Rows.mix(sums, 0, filter.evenAcross, gAcross[f][y + radius], hAcross[f][y + radius]);
            if (hasObliques) {
                Rows.mix(differences, 0, filter.oddAcross, dAcross[f][y + radius], scale);
            }
        }
    }

    /** Applies one filter to rows y and y + 1. */
    private void filterDown(int f, int y) {
        Filter filter = band.filters().get(f);
        int top = y + radius - filter.radius;
        Rows.mix(gAcross[f], top, filter.hDown, horizontal[0], horizontal[1]);
        Rows.mix(hAcross[f], top, filter.gDown, vertical[0], vertical[1]);
        if (hasObliques) {
            Rows.mix(dAcross[f], top, filter.dDown, twist[0], twist[1]);
        }
        for (int row = 0; row < 2; row++) {
            measurePatches(filter, y + row);
            float[][] out = strongest[row];
            Rows.keepStrongest(horizontal[row], centre, scale, out[0]);
            Rows.keepStrongest(vertical[row], centre, scale, out[out.length / 2]);
            if (hasObliques) {
                Rows.turnOblique(
                        horizontal[row], vertical[row], twist[row], scale, filter.obliqueGain / filter.uprightGain);
                Rows.keepStrongest(horizontal[row], centre, scale, out[1]);
                Rows.keepStrongest(vertical[row], centre, scale, out[3]);
            }
        }
    }

    /** What centring the filter takes from each response, and what makes its square a squared cosine. */
    private void measurePatches(Filter filter, int y) {
        int above = Math.max(0, y - filter.radius);
        int below = Math.min(batch.height, y + filter.radius + 1);
        int left = batch.position(start - filter.radius - 1);
        int right = batch.position(start + filter.radius);
        Rows.patchSum(batch.sums[above], batch.sums[below], left, right, filter.mean, centre);
        Rows.overPatchSum(batch.squareSums[above], batch.squareSums[below], left, right, filter.uprightGain, scale);
    }

    private static void clear(float[][] rows) {
        for (float[] row : rows) {
            Arrays.fill(row, 0);
        }
    }
}
