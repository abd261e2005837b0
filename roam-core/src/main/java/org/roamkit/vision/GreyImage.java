package org.roamkit.vision;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;

/**
 * What HMAX sees.
 *
 * @param samples row by row, from 0 for black to 255 for white, unsigned; never modified
 */
public record GreyImage(int width, int height, byte[] samples) {
    private static final int WHITE = 255;

    /** 0.299, 0.587 and 0.114 to 16 bits, as libjpeg and Pillow have them, so that greys round the same way. */
    private static final double RED = 19595 / 65536.0;

    private static final double GREEN = 38470 / 65536.0;
    private static final double BLUE = 7471 / 65536.0;

    /**
     * A grey or RGB image as it is stored, with no gamma or colour profile applied. Colour is weighted as in ITU-R BT.601.
     *
     * @param invert swaps light and dark; what is transparent is black either way
     */
    public static GreyImage of(BufferedImage image, boolean invert) {
        int width = image.getWidth();
        int height = image.getHeight();
        Raster raster = image.getRaster();
        if (image.getType() == BufferedImage.TYPE_BYTE_GRAY && !invert) {
            return new GreyImage(width, height, (byte[]) raster.getDataElements(0, 0, width, height, null));
        }
        // BufferedImage.getRGB would brighten grey samples, which Java takes to be linear.
        ColorModel model = image.getColorModel();
        byte[] samples = new byte[width * height];
        int[] row = new int[width * raster.getNumBands()];
        double[] rgba = new double[4];
        for (int y = 0; y < height; y++) {
            raster.getPixels(0, y, width, 1, row);
            for (int x = 0; x < width; x++) {
                colour(model, row, x * raster.getNumBands(), rgba);
                double grey = RED * rgba[0] + GREEN * rgba[1] + BLUE * rgba[2];
                grey /= model.isAlphaPremultiplied() && rgba[3] > 0 ? rgba[3] : 1;
                samples[y * width + x] = (byte) Math.round(WHITE * rgba[3] * (invert ? 1 - grey : grey));
            }
        }
        return new GreyImage(width, height, samples);
    }

    /** Red, green, blue and opacity, each from 0 to 1. */
    private static void colour(ColorModel model, int[] row, int at, double[] rgba) {
        if (model instanceof IndexColorModel palette) {
            int argb = Integer.rotateLeft(palette.getRGB(row[at]), 8);
            for (int channel = 0; channel < 4; channel++) {
                rgba[channel] = (argb >>> (24 - 8 * channel) & WHITE) / (double) WHITE;
            }
            return;
        }
        int colours = model.getNumColorComponents();
        for (int channel = 0; channel < 3; channel++) {
            rgba[channel] = share(model, row, at, colours == 1 ? 0 : channel);
        }
        rgba[3] = model.hasAlpha() ? share(model, row, at, colours) : 1;
    }

    private static double share(ColorModel model, int[] row, int at, int band) {
        return row[at + band] / (double) ((1 << model.getComponentSize(band)) - 1);
    }

    int sample(int x, int y) {
        return Byte.toUnsignedInt(samples[y * width + x]);
    }

    /** The first column of a row that is not black, if that comes before the given one. */
    int firstInk(int y, int atMost) {
        int x = 0;
        while (x < atMost && sample(x, y) == 0) {
            x++;
        }
        return x;
    }

    int afterLastInk(int y, int atLeast) {
        int x = width;
        while (x > atLeast && sample(x - 1, y) == 0) {
            x--;
        }
        return x;
    }

    /** Whether the edge of the image is nearly all nearly white, as a page is. */
    public boolean isOnWhite() {
        long sum = 0;
        for (int x = 0; x < width; x++) {
            sum += sample(x, 0) + sample(x, height - 1);
        }
        for (int y = 0; y < height; y++) {
            sum += sample(0, y) + sample(width - 1, y);
        }
        return sum > 0.9 * WHITE * 2 * (width + height);
    }

    /** The image scaled, without distortion, to fit a black square of this side. */
    public GreyImage fittedTo(int side) {
        double scale = (double) side / Math.max(width, height);
        int newWidth = (int) Math.max(1, Math.round(width * scale));
        int newHeight = (int) Math.max(1, Math.round(height * scale));
        float[][] narrowed = new float[height][];
        float[] line = new float[width];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                line[x] = sample(x, y);
            }
            narrowed[y] = resample(line, newWidth);
        }
        byte[] square = new byte[side * side];
        int corner = (side - newHeight) / 2 * side + (side - newWidth) / 2;
        line = new float[height];
        for (int x = 0; x < newWidth; x++) {
            for (int y = 0; y < height; y++) {
                line[y] = narrowed[y][x];
            }
            float[] column = resample(line, newHeight);
            for (int y = 0; y < newHeight; y++) {
                square[corner + y * side + x] = (byte) Math.round(column[y]);
            }
        }
        return new GreyImage(side, side, square);
    }

    /** Linear interpolation, widened when shrinking. Java2D's is not, and so skips over thin lines. */
    private static float[] resample(float[] line, int length) {
        float[] resampled = new float[length];
        double step = (double) line.length / length;
        double reach = Math.max(1, step);
        for (int i = 0; i < length; i++) {
            double centre = (i + 0.5) * step - 0.5;
            int last = (int) Math.min(line.length - 1, centre + reach);
            double sum = 0;
            double total = 0;
            for (int k = (int) Math.max(0, Math.ceil(centre - reach)); k <= last; k++) {
                double weight = reach - Math.abs(k - centre);
                sum += weight * line[k];
                total += weight;
            }
            resampled[i] = (float) (sum / total);
        }
        return resampled;
    }
}
