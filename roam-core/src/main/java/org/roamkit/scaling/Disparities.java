package org.roamkit.scaling;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;

/** The admissible transform of the dissimilarities that comes nearest to given distances. Arrays are by pair. */
final class Disparities {
    private final Transform transform;
    private final double[] delta;

    /** For an ordinal transform, the pairs by rising dissimilarity, and where each run of ties begins among them. */
    private final int[] order;

    private final int[] runs;

    Disparities(Transform transform, double[] delta) {
        this.transform = transform;
        this.delta = delta;
        double[] sorted = transform == Transform.ORDINAL ? delta.clone() : new double[0];
        Arrays.sort(sorted);
        runs = IntStream.rangeClosed(0, sorted.length)
                .filter(at -> at == 0 || at == sorted.length || sorted[at] > sorted[at - 1])
                .toArray();
        double[] levels = IntStream.range(0, runs.length - 1)
                .mapToDouble(run -> sorted[runs[run]] + 0.0)
                .toArray();
        int[] next = runs.clone();
        order = new int[sorted.length];
        for (int pair = 0; pair < order.length; pair++) {
            // Adding 0 turns -0 into 0, which a binary search tells apart.
            order[next[Arrays.binarySearch(levels, delta[pair] + 0.0)]++] = pair;
        }
    }

    /** Fits disparities to distances, in place. Each holds working memory and serves one descent. */
    @FunctionalInterface
    interface Regression {
        void replace(double[] distances);
    }

    Regression regression() {
        return switch (transform) {
            case RATIO -> distances -> System.arraycopy(delta, 0, distances, 0, delta.length);
            case INTERVAL -> {
                DoubleSummaryStatistics all = Arrays.stream(delta).summaryStatistics();
                // Equal values can differ from their computed mean, which would pass for a spread.
                double mean = all.getMin() == all.getMax() ? all.getMin() : all.getAverage();
                double[] centred = Arrays.stream(delta).map(each -> each - mean).toArray();
                double squares = Kernels.dot(centred, centred);
                yield distances -> line(distances, centred, squares);
            }
            case ORDINAL -> {
                double[] values = new double[delta.length];
                int[] poolSizes = new int[delta.length];
                yield distances -> monotone(distances, values, poolSizes);
            }
        };
    }

    private static void line(double[] distances, double[] centred, double squares) {
        double slope = squares > 0 ? Math.max(0, Kernels.dot(centred, distances) / squares) : 0;
        double sum = 0;
        for (double distance : distances) {
            sum += distance;
        }
        double mean = sum / distances.length;
        for (int pair = 0; pair < distances.length; pair++) {
            distances[pair] = mean + slope * centred[pair];
        }
    }

    /**
     * Kruskal's primary approach to ties: tied pairs take the order of their distances. Within a run of ties only the
     * two ends can then be pooled with neighbours, so each distance is just clamped between the run's end values.
     */
    private void monotone(double[] distances, double[] values, int[] poolSizes) {
        for (int at = 0; at < order.length; at++) {
            values[at] = distances[order[at]];
        }
        for (int run = 0; run < runs.length - 1; run++) {
            if (runs[run + 1] - runs[run] > 1) {
                Arrays.sort(values, runs[run], runs[run + 1]);
            }
        }
        poolAdjacentViolators(values, poolSizes);
        for (int run = 0; run < runs.length - 1; run++) {
            double lowest = values[runs[run]];
            double highest = values[runs[run + 1] - 1];
            for (int at = runs[run]; at < runs[run + 1]; at++) {
                distances[order[at]] = Math.min(Math.max(distances[order[at]], lowest), highest);
            }
        }
    }

    /** Replaces the values by the nearest sequence that never falls. The pools' sums are stacked in the same array. */
    private static void poolAdjacentViolators(double[] values, int[] sizes) {
        int pools = 0;
        for (int at = 0; at < values.length; at++) {
            double sum = values[at];
            int size = 1;
            while (pools > 0 && values[pools - 1] * size > sum * sizes[pools - 1]) {
                sum += values[--pools];
                size += sizes[pools];
            }
            values[pools] = sum;
            sizes[pools++] = size;
        }
        for (int end = values.length; pools-- > 0; end -= sizes[pools]) {
            Arrays.fill(values, end - sizes[pools], end, values[pools] / sizes[pools]);
        }
    }

    /** Stretches disparities to a given sum of squares, which keeps the configuration from shrinking to a point. */
    static void normalize(double[] disparities, double sumOfSquares) {
        double own = Kernels.dot(disparities, disparities);
        double factor = own > 0 ? Math.sqrt(sumOfSquares / own) : 0;
        for (int pair = 0; pair < disparities.length; pair++) {
            disparities[pair] *= factor;
        }
    }
}
