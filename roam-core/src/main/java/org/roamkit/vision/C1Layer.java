package org.roamkit.vision;

import java.util.Arrays;

/** The complex cells of one band: the strongest S1 response in each window. Windows overlap by about half. */
final class C1Layer {
    private final Batch batch;
    private final Band band;
    private final S1Layer s1;

    /** For each orientation, the largest response in each column of this row of windows, and so far of the next. */
    private float[][] current;

    private float[][] following;

    /** A whole row of the image, with black beyond it for the last window; and a copy of it, moved to the left. */
    private final float[] line;

    private final float[] shifted;
    private final float[] windows;
    private int rowsRead;

    C1Layer(Batch batch, Band band, int orientations) {
        this.batch = batch;
        this.band = band;
        s1 = new S1Layer(batch, band, orientations);
        current = s1.take(orientations);
        following = s1.take(orientations);
        line = new float[(batch.width + band.pool()) * batch.count];
        shifted = new float[batch.width * batch.count];
        windows = new float[band.units(batch.width) * batch.count];
    }

    /** Writes, for each orientation, (C1 - 1)^2 along row i of the units. Rows must be asked for in order, from 0. */
    void distances(int i, int[][] out) {
        for (; rowsRead < Math.min(batch.height, i * band.step() + band.pool()); rowsRead++) {
            float[][] responses = s1.row(rowsRead);
            for (int o = 0; o < responses.length; o++) {
                Rows.keepLarger(responses[o], current[o]);
                if (rowsRead >= (i + 1) * band.step()) {
                    Rows.keepLarger(responses[o], following[o]);
                }
            }
        }
        float[][] finished = current;
        for (int o = 0; o < finished.length; o++) {
            poolAcross(finished[o]);
            Rows.distances(windows, out[o]);
            Arrays.fill(finished[o], 0);
        }
        current = following;
        following = finished;
    }

    /** Each pass doubles the run of pixels whose largest value stands at the run's start. */
    private void poolAcross(float[] columns) {
        int count = batch.count;
        Arrays.fill(line, 0);
        System.arraycopy(columns, 0, line, s1.start * count, (s1.end - s1.start) * count);
        for (int run = 1; run < band.pool(); run *= 2) {
            System.arraycopy(line, Math.min(run, band.pool() - run) * count, shifted, 0, shifted.length);
            Rows.keepLarger(line, shifted);
            System.arraycopy(shifted, 0, line, 0, shifted.length);
        }
        int step = band.step();
        for (int to = 0; to < windows.length; to += count) {
            System.arraycopy(line, to * step, windows, to, count);
        }
    }
}
