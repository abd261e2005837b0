package org.roamkit.vision;

import static org.roamkit.vision.VectorRows.BLOCK;
import static org.roamkit.vision.VectorRows.LANES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * HMAX with the Vector API, for large jobs. One image goes through at a time, in strips as wide as a vector, so that sums
 * stay in registers and the rest in the nearest cache. Every number is the same bits as from {@link S1Layer}, {@link
 * C1Layer} and {@link C2Layer}, which say what the layers are. An instance serves one thread, and images of one size.
 */
final class Strips {
    /** Black pixels around the image, as far as a filter and the sums of its patch reach. */
    private static final int MARGIN = Band.ALL.getLast().radius() + 1;

    private static final int MOST_FILTERS = Band.ALL.getLast().filters().size();

    /** Four profiles that are filtered across at once; see {@link VectorRows#filterAcross}. */
    private record Pass(boolean isOdd, float[] weights, float[][] strips) {}

    private final int width;
    private final int height;
    private final int orientations;
    private final int grid;

    /** The height in whole blocks, and the distance from one row of an image to the next. */
    private final int rows;

    private final int stride;

    private final float[] pixels;

    /** Sums over the rows up to y and the columns up to x, of the pixels and their squares; see {@link Batch#sums}. */
    private final int[] sums;

    private final int[] squareSums;
    private int inkStart;
    private int inkEnd;

    /** For each filter of a band, a strip filtered across with g, h and d. */
    private final float[][][] across;

    /** A block of those filtered down too, which gives one filter's horizontal, vertical and twist. */
    private final float[] raw;

    /** By orientation, as the bits of floats: those are never negative, and so compare as ints, which is quicker. */
    private final int[][] strongest;

    /** The same, pooled down the rows of each C1 window, for the whole image. */
    private final int[][] pooled;

    /** A row of windows, one at each column; and for each band, those of its C1 units. */
    private final float[] line;

    private final IdentityHashMap<Band, float[]> windows = new IdentityHashMap<>();

    /** Each C1 unit's squared distance from its target, by orientation; and a strip of S2 units' halves, by pair. */
    private final int[][] distances;

    private final int[][] halves;
    private final int[][] leastByColumn;

    Strips(int width, int height, int orientations, int grid) {
        this.width = width;
        this.height = height;
        this.orientations = orientations;
        this.grid = grid;
        rows = Math.ceilDiv(height, BLOCK) * BLOCK;
        stride = width + 2 * MARGIN + LANES;
        pixels = new float[(rows + 2 * MARGIN) * stride];
        sums = new int[pixels.length];
        squareSums = new int[pixels.length];
        across = new float[MOST_FILTERS][3][(rows + 2 * MARGIN) * LANES];
        raw = new float[3 * BLOCK * LANES];
        strongest = new int[orientations][rows * LANES];
        Band finest = Band.ALL.getFirst();
        pooled = new int[orientations][finest.units(height) * stride];
        line = new float[stride];
        distances = new int[orientations][finest.units(height) * finest.units(width) + 2 * LANES + 2];
        halves = new int[orientations * orientations][finest.units(height) * LANES];
        leastByColumn = new int[halves.length * halves.length][finest.units(width) + LANES];
    }

    double[] c2(GreyImage image) {
        read(image);
        var c2 = new C2Layer(width, height, 1, orientations, grid);
        for (Band band : Band.ALL) {
            Arrays.stream(pooled).forEach(each -> Arrays.fill(each, 0, band.units(height) * stride, 0));
            Filter[] filters = band.filters().toArray(Filter[]::new);
            Pass[] passes = passes(filters);
            // Beyond these columns every filter sees only black.
            int end = Math.min(width, inkEnd + band.radius());
            for (int x = Math.max(0, inkStart - band.radius()); x < end; x += LANES) {
                filter(filters, passes, x);
                poolDown(band, x);
            }
            for (int o = 0; o < orientations; o++) {
                poolAcross(band, pooled[o], distances[o]);
            }
            findLeast(band, c2);
        }
        return c2.responses(0);
    }

    private int at(int x, int y) {
        return (y + MARGIN) * stride + x + MARGIN;
    }

    private void read(GreyImage image) {
        inkStart = width;
        inkEnd = 0;
        for (int y = 0; y < height; y++) {
            inkStart = image.firstInk(y, inkStart);
            inkEnd = image.afterLastInk(y, inkEnd);
            readRow(image.samples(), y);
        }
        for (int y = height; y < rows + MARGIN; y++) {
            System.arraycopy(sums, at(-MARGIN, y - 1), sums, at(-MARGIN, y), stride);
            System.arraycopy(squareSums, at(-MARGIN, y - 1), squareSums, at(-MARGIN, y), stride);
        }
    }

    private void readRow(byte[] samples, int y) {
        int first = at(0, y);
        int sum = 0;
        int squares = 0;
        for (int x = 0; x < width; x++) {
            int pixel = Byte.toUnsignedInt(samples[y * width + x]);
            sum += pixel;
            squares += pixel * pixel;
            pixels[first + x] = pixel;
            sums[first + x] = sums[first + x - stride] + sum;
            squareSums[first + x] = squareSums[first + x - stride] + squares;
        }
        Arrays.fill(sums, first + width, at(-MARGIN, y + 1), sums[first + width - 1]);
        Arrays.fill(squareSums, first + width, at(-MARGIN, y + 1), squareSums[first + width - 1]);
    }

    private void poolDown(Band band, int x) {
        for (int o = 0; o < orientations; o++) {
            VectorRows.poolDown(strongest[o], height, band.step(), band.pool(), pooled[o], x, stride);
        }
    }

    /** A pass takes g and h of two filters, or d of four. A filter that the band lacks has no weights. */
    private Pass[] passes(Filter[] filters) {
        List<Pass> passes = new ArrayList<>();
        for (int first = 0; first < filters.length; first += 2) {
            int last = Math.min(first + 1, filters.length - 1);
            float[] weights = new float[4 * (filters[last].radius + 1)];
            for (int f = first; f <= last; f++) {
                for (int k = 0; k <= filters[f].radius; k++) {
                    weights[4 * k + 2 * (f - first)] = filters[f].evenAcross.first()[k];
                    weights[4 * k + 2 * (f - first) + 1] = filters[f].evenAcross.second()[k];
                }
            }
            passes.add(new Pass(false, weights, new float[][] {
                across[first][0], across[first][1], across[first + 1][0], across[first + 1][1]
            }));
        }
        if (orientations == 4) {
            float[] weights = new float[4 * (filters[filters.length - 1].radius + 1)];
            for (int f = 0; f < filters.length; f++) {
                for (int k = 0; k <= filters[f].radius; k++) {
                    weights[4 * k + f] = filters[f].oddAcross.first()[k];
                }
            }
            passes.add(new Pass(
                    true, weights, Arrays.stream(across).map(own -> own[2]).toArray(float[][]::new)));
        }
        return passes.toArray(Pass[]::new);
    }

    /** Sets the strongest responses in one strip. Rows are filtered across as they come into reach. */
    private void filter(Filter[] filters, Pass[] passes, int x) {
        int reached = 0;
        for (int[] each : strongest) {
            Arrays.fill(each, 0);
        }
        for (int y = 0; y < rows; y += BLOCK) {
            for (; reached < Math.min(rows, y + BLOCK + filters[filters.length - 1].radius); reached += 4) {
                for (Pass pass : passes) {
                    VectorRows.filterAcross(
                            pixels,
                            at(x, reached),
                            stride,
                            pass.isOdd,
                            pass.weights,
                            pass.strips,
                            (reached + MARGIN) * LANES);
                }
            }
            for (int f = 0; f < filters.length; f++) {
                filterDown(filters[f], across[f], y);
                VectorRows.keepStrongest(filters[f], raw, sums, squareSums, at(x, y), stride, strongest, y * LANES);
            }
        }
    }

    private void filterDown(Filter filter, float[][] strips, int y) {
        int top = (y + MARGIN - filter.radius) * LANES;
        int size = 2 * filter.radius + 1;
        VectorRows.filterDown(strips[0], top, filter.hDown.first(), size, raw, 0);
        VectorRows.filterDown(strips[1], top, filter.gDown.first(), size, raw, BLOCK * LANES);
        if (orientations == 4) {
            VectorRows.filterDown(strips[2], top, filter.dDown.first(), size, raw, 2 * BLOCK * LANES);
        }
    }

    private void poolAcross(Band band, int[] columns, int[] out) {
        int units = band.units(width);
        int step = band.step();
        float[] own = windows.computeIfAbsent(band, _ -> new float[units * band.units(height)]);
        for (int i = 0; i < band.units(height); i++) {
            // The last strip may have run past the edge, where windows are clipped.
            Arrays.fill(columns, i * stride + width, (i + 1) * stride, 0);
            VectorRows.poolAcross(columns, i * stride, width, band.pool(), line);
            for (int j = 0; j < units; j++) {
                own[i * units + j] = line[j * step];
            }
        }
        Rows.distances(own, out);
    }

    private void findLeast(Band band, C2Layer c2) {
        int across = band.units(width);
        int[] tops = band.cellEdges(height, grid);
        int[] lefts = band.cellEdges(width, grid);
        for (int row = 0; row < grid; row++) {
            for (int j = 0; j < across - 2; j += LANES) {
                findLeast(tops[row] * across + j, tops[row + 1] - tops[row], across, j);
            }
            for (int column = 0; column < grid; column++) {
                for (int type = 0; type < leastByColumn.length; type++) {
                    int least = VectorRows.least(leastByColumn[type], lefts[column], lefts[column + 1]);
                    c2.keep(row * grid + column, type, 0, least);
                }
            }
        }
    }

    /** Over so many rows of S2 units, in the strip that starts at one of them. */
    private void findLeast(int from, int count, int across, int column) {
        for (int pair = 0; pair < halves.length; pair++) {
            VectorRows.pairUp(
                    distances[pair % orientations],
                    distances[pair / orientations],
                    from,
                    count + 2,
                    across,
                    halves[pair]);
        }
        for (int bottom = 0; bottom < halves.length; bottom += 4) {
            for (int top = 0; top < halves.length; top += 2) {
                VectorRows.leastSums(halves, top, bottom, count, leastByColumn, column);
            }
        }
    }
}
