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

    private final float[] spare;
    private int filteredAcross;

    S1Layer(Batch batch, Band band, int orientations) {
        this.batch = batch;
        this.band = band;
        hasObliques = orientations == 4;
        radius = band.radius();
        start = Math.max(0, batch.inkStart - radius);
        end = Math.min(batch.width, batch.inkEnd + radius);
        length = (end - start) * batch.count;
        sums = new float[Rows.padded(radius + 1)][length];
        differences = new float[hasObliques ? sums.length : 0][length];
        gAcross = slidingRows();
        hAcross = slidingRows();
        dAcross = hasObliques ? slidingRows() : new float[0][][];
        horizontal = new float[2][length];
        vertical = new float[2][length];
        twist = new float[2][length];
        strongest = new float[2][orientations][length];
        spare = new float[length];
    }

    /** Rows beyond the image are black. Those within it take turns in a few arrays, as they are needed only briefly. */
    private float[][][] slidingRows() {
        float[][][] byFilter = new float[band.filters().size()][batch.height + 2 * radius + Rows.MIXED][];
        float[] black = new float[length];
        for (int f = 0; f < byFilter.length; f++) {
            float[][] inUse = new float[radius + band.filters().get(f).radius + 2][length];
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
            float[] g = gAcross[f][y + radius];
            float[] h = hAcross[f][y + radius];
            clear(g, h);
            Rows.mix(sums, 0, filter.evenAcross, g, h);
            if (hasObliques) {
                float[] d = dAcross[f][y + radius];
                clear(d);
                Rows.mix(differences, 0, filter.oddAcross, d, spare);
            }
        }
    }

    /** Applies one filter to rows y and y + 1. */
    private void filterDown(int f, int y) {
        Filter filter = band.filters().get(f);
        int top = y + radius - filter.radius;
        for (int row = 0; row < 2; row++) {
            sumPatches(batch.sums, filter, y + row, -filter.mean, horizontal[row]);
            System.arraycopy(horizontal[row], 0, vertical[row], 0, length);
        }
        Rows.mix(gAcross[f], top, filter.hDown, horizontal[0], horizontal[1]);
        Rows.mix(hAcross[f], top, filter.gDown, vertical[0], vertical[1]);
        if (hasObliques) {
            clear(twist);
            Rows.mix(dAcross[f], top, filter.dDown, twist[0], twist[1]);
        }
        for (int row = 0; row < 2; row++) {
            float[] scale = spare;
            sumPatches(batch.squareSums, filter, y + row, 1, scale);
            Rows.divideInto(filter.uprightGain, scale);
            float[][] out = strongest[row];
            Rows.keepStrongest(horizontal[row], scale, out[0]);
            Rows.keepStrongest(vertical[row], scale, out[out.length / 2]);
            if (hasObliques) {
                // The average plus or minus the twist is half of the sum plus or minus twice the twist.
                float gain = filter.obliqueGain / filter.uprightGain / 4;
                Rows.keepStrongest(horizontal[row], vertical[row], twist[row], 2, scale, gain, out[1]);
                Rows.keepStrongest(horizontal[row], vertical[row], twist[row], -2, scale, gain, out[3]);
            }
        }
    }

    private void sumPatches(int[][] table, Filter filter, int y, float factor, float[] out) {
        Rows.patchSum(
                table[Math.max(0, y - filter.radius)],
                table[Math.min(batch.height, y + filter.radius + 1)],
                batch.position(start - filter.radius - 1),
                batch.position(start + filter.radius),
                factor,
                out);
    }

    private static void clear(float[]... rows) {
        for (float[] row : rows) {
            Arrays.fill(row, 0);
        }
    }
}
