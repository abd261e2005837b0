package org.roamkit.vision;

import java.util.Arrays;

/** HMAX as its formulas are written, in double precision: the oracle for the fast one. */
final class PlainHmax {
    private static final int[][] SIZES = {{7, 9}, {11, 13, 15}, {17, 19, 21}, {23, 25, 27, 29}};
    private static final int[] POOLS = {4, 6, 9, 12};

    private PlainHmax() {}

    static double[] c2(GreyImage image, int grid, int... angles) {
        int n = angles.length;
        int types = n * n * n * n;
        double[] c2 = new double[grid * grid * types];
        for (int band = 0; band < POOLS.length; band++) {
            int pool = POOLS[band];
            int step = (pool + 1) / 2;
            int[] sizes = SIZES[band];
            double[][][] c1 = Arrays.stream(angles)
                    .mapToObj(angle -> c1(image, sizes, pool, angle))
                    .toArray(double[][][]::new);
            for (int i = 0; i < c1[0].length - 2; i++) {
                for (int j = 0; j < c1[0][0].length - 2; j++) {
                    int row = Math.min(grid - 1, grid * (2 * step * (i + 1) + pool) / (2 * image.height()));
                    int column = Math.min(grid - 1, grid * (2 * step * (j + 1) + pool) / (2 * image.width()));
                    for (int type = 0; type < types; type++) {
                        int unit = (row * grid + column) * types + type;
                        c2[unit] = Math.max(c2[unit], s2(c1, i, j, type));
                    }
                }
            }
        }
        return c2;
    }

    private static double s2(double[][][] c1, int i, int j, int type) {
        double distance = 0;
        int rest = type;
        for (int corner = 0; corner < 4; corner++) {
            distance += Math.pow(c1[rest % c1.length][i + corner / 2 * 2][j + corner % 2 * 2] - 1, 2);
            rest /= c1.length;
        }
        return Math.exp(-distance / 2);
    }

    private static double[][] c1(GreyImage image, int[] sizes, int pool, int angle) {
        int step = (pool + 1) / 2;
        double[][] c1 = new double[Math.ceilDiv(image.height(), step)][Math.ceilDiv(image.width(), step)];
        for (int size : sizes) {
            double[] kernel = kernel(size, angle);
            for (int r = 0; r < image.height(); r++) {
                for (int c = 0; c < image.width(); c++) {
                    double response = s1(image, kernel, size, r, c);
                    for (int i = r / step; i >= 0 && r < i * step + pool; i--) {
                        for (int j = c / step; j >= 0 && c < j * step + pool; j--) {
                            c1[i][j] = Math.max(c1[i][j], response);
                        }
                    }
                }
            }
        }
        return c1;
    }

    private static double s1(GreyImage image, double[] kernel, int size, int r, int c) {
        int half = size / 2;
        double dot = 0;
        double energy = 0;
        for (int y = Math.max(0, r - half); y <= Math.min(image.height() - 1, r + half); y++) {
            for (int x = Math.max(0, c - half); x <= Math.min(image.width() - 1, c + half); x++) {
                double pixel = image.sample(x, y);
                dot += kernel[(y - r + half) * size + x - c + half] * pixel;
                energy += pixel * pixel;
            }
        }
        return energy == 0 ? 0 : Math.abs(dot) / Math.sqrt(energy);
    }

    private static double[] kernel(int size, int angle) {
        double variance = size * size / 16.0;
        double[] raw = new double[size * size];
        Arrays.setAll(raw, at -> {
            int y = at / size - size / 2;
            int x = at % size - size / 2;
            double u = y * Math.cos(Math.toRadians(angle)) + x * Math.sin(Math.toRadians(angle));
            return (u * u / variance - 1) * Math.exp(-(x * x + y * y) / (2 * variance));
        });
        double mean = Arrays.stream(raw).average().orElseThrow();
        double length = Math.sqrt(
                Arrays.stream(raw).map(each -> Math.pow(each - mean, 2)).sum());
        return Arrays.stream(raw).map(each -> (each - mean) / length).toArray();
    }
}
