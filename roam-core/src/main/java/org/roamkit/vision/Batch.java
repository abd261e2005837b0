package org.roamkit.vision;

import java.util.List;

/**
 * Images of one size, interleaved: a row holds the first pixel of each image, then the second of each, and so on. One
 * image's rows are too short for vector instructions to pay.
 */
final class Batch {
    /** Black pixels kept to either side of the ink: a filter centred one radius away reaches another radius further. */
    private static final int MARGIN = 2 * Band.ALL.getLast().radius() + 1;

    final int count;
    final int width;
    final int height;

    /** Columns before the first and from the second are black in every image, and are not stored. */
    final int inkStart;

    final int inkEnd;

    final int[][] pixels;

    /**
     * Sums over all the rows before y and the columns up to x, of the pixels and of their squares. They may overflow,
     * but the differences that give a filter's patch are exact, and so are exactly 0 on black.
     */
    final int[][] sums;

    final int[][] squareSums;

    Batch(List<GreyImage> images) {
        count = images.size();
        width = images.getFirst().width();
        height = images.getFirst().height();
        int start = width - 1;
        int end = 0;
        for (GreyImage image : images) {

            for (int y = 0; y < height; y++) {
                start = image.firstInk(y, start);
                end = image.afterLastInk(y, end);
            }
        }
        inkStart = start;
        inkEnd = Math.max(end, start + 1);
        int length = position(inkEnd + MARGIN) + Rows.CACHE_LINE; // Loops run on into the padding of aligned rows.
        pixels = new int[height][];
        sums = new int[height + 1][];
        squareSums = new int[height + 1][];
        sums[0] = new int[length];
        squareSums[0] = sums[0];
        for (int y = 0; y < height; y++) {
            pixels[y] = new int[length];
            for (int i = 0; i < count; i++) {
                interleave(images.get(i).samples(), y * width + inkStart, pixels[y], position(inkStart) + i);
            }
            accumulate(y);
        }
    }

    /** Where in a row the first image's pixel of this column is. */
    int position(int x) {
        return (x - inkStart + MARGIN) * count;
    }

    private void interleave(byte[] samples, int from, int[] row, int to) {
        for (int x = 0; x < inkEnd - inkStart; x++) {
            row[to + x * count] = Byte.toUnsignedInt(samples[from + x]);
        }
    }

    private void accumulate(int y) {
        int[] row = pixels[y];
        int[] plain = new int[row.length];
        int[] squared = new int[row.length];
        for (int i = position(inkStart); i < row.length; i++) {
            plain[i] = plain[i - count] + row[i];
            squared[i] = squared[i - count] + row[i] * row[i];
        }
        Rows.add(plain, sums[y], plain);
        Rows.add(squared, squareSums[y], squared);
        sums[y + 1] = plain;
        squareSums[y + 1] = squared;
    }
}
