package org.roamkit.vision;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.roamkit.numeric.Vectors;

/**
 * HMAX, from an image to the responses of its C2 units. docs/hmax.md gives the formulas.
 *
 * <p>Each layer hands rows to the next, so that the work stays in the processor's cache. After some thousands of images,
 * {@link Strips} takes over.
 */
public enum Hmax {
    /** Peters, Gabbiani and Koch (2003): two orientations, and units that each see one cell of a 6 x 6 grid. */
    PETERS(2, 6),
    /** Riesenhuber and Poggio (1999): four orientations, and units that see the whole image. */
    STANDARD(4, 1);

    /** From this many pixels on a side, every cell of the grid holds an S2 unit. */
    public static final int SMALLEST_SIDE = 32;

    /** Responses are computed in single precision, so further decimals would be noise. */
    private static final double ROUNDING = 1e8;

    /** Long enough for vector instructions to pay, and short enough for the rows in use to stay in the cache. */
    private static final int ROW_LENGTH = 1024;

    private final int orientations;
    private final int grid;

    Hmax(int orientations, int grid) {
        this.orientations = orientations;
        this.grid = grid;
    }

    public int units() {
        return grid * grid * orientations * orientations * orientations * orientations;
    }

    /** How many images of this width are best given to {@link #c2(List)} at once. */
    public static int batchSize(int width) {
        return Math.clamp(ROW_LENGTH / width, 1, 32);
    }

    /** Says that so many images like this one are coming, so that a job which repays vectors has them from the start. */
    public void foresee(int images, GreyImage like) {
        Vectors.foresee(work(images, like));
    }

    /** Its many loops take a second to compile, which 9,000 of Roam's own images repay, or with four orientations 2,300. */
    private long work(int images, GreyImage like) {
        return (long) images * like.width() * like.height() * orientations * orientations / 2;
    }

    public double[] c2(GreyImage image) {
        return c2(List.of(image)).getFirst();
    }

    /** The responses to images of one size: those that each gives alone, but several times faster. */
    public List<double[]> c2(List<GreyImage> images) {
        if (images.isEmpty()) {
            return List.of();
        }
        int width = images.getFirst().width();
        int height = images.getFirst().height();
        if (Math.min(width, height) < SMALLEST_SIDE
                || images.stream().anyMatch(image -> image.width() != width || image.height() != height)) {
            throw new IllegalArgumentException("images must be of one size, at least 32 pixels on a side");
        }
        Vectors.expect(work(images.size(), images.getFirst()));
        List<double[]> responses = Vectors.areOn() && Rows.FUSED ? inStrips(images) : inBatches(images);
        responses.forEach(exact -> Arrays.setAll(exact, unit -> Math.rint(exact[unit] * ROUNDING) / ROUNDING));
        return responses;
    }

    List<double[]> inStrips(List<GreyImage> images) {
        var strips = new Strips(images.getFirst().width(), images.getFirst().height(), orientations, grid);
        return images.stream().map(strips::c2).toList();
    }

    List<double[]> inBatches(List<GreyImage> images) {
        List<double[]> responses = new ArrayList<>();
        while (responses.size() < images.size()) {
            int end = Math.min(
                    images.size(),
                    responses.size() + batchSize(images.getFirst().width()));
            var batch = new Batch(images.subList(responses.size(), end));
            var c2 = new C2Layer(batch.width, batch.height, batch.count, orientations, grid);
            for (Band band : Band.ALL) {
                c2.pool(new C1Layer(batch, band, orientations), band);
            }
            for (int image = 0; image < batch.count; image++) {
                responses.add(c2.responses(image));
            }
        }
        return responses;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
