package org.roamkit.evidence;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.model.Model;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Vectors;

/**
 * A {@link Pooling} over given exemplars, and its derivatives, that keeps nothing for a pair of a stimulus and an
 * exemplar. Memory so grows with the number of stimuli, and not with its square.
 *
 * <p>The stimuli go through in tiles that fit the processor's cache, on any threads that are idle. Each stimulus's sum is
 * taken in the order of the exemplars, so the threads change no result.
 */
final class ExemplarSums {
    private static final int TILE = 512;

    /** Up to so many pairs, keeping each one's distance and slope is quicker. */
    private static final long FEW_PAIRS = 250_000;

    /**
     * Under equal attention only the scale of the distances ever changes. With more than a few features it then pays to
     * measure them once and keep them, in 400 MB at most.
     */
    private static final int FEW_FEATURES = 12;

    private static final long MOST_KEPT = 50_000_000;

    /** Pairs times features. One sum of so many takes seconds, and a fit takes dozens of sums. */
    private static final long MOST_TERMS = 100_000_000_000L;

    /** Below this a sum of similarities may have lost terms to underflow, which its logarithm would show. */
    private static final double FAINT = 1e-100;

    /** Categories by stimuli. */
    final double[][] evidence;

    /**
     * The derivatives of the evidence in each feature's weight: categories by features by stimuli. Under equal attention
     * there is only one, in the logarithm of all the weights together.
     */
    final double[][][] derivatives;

    private final Metric metric;
    private final Memory memory;
    private final Pooling pooling;
    final boolean isEqual;

    /** The proportions of the weights under equal attention, the largest being 1; otherwise empty. */
    private final double[] equalWeights;

    private final boolean keepsDistances;
    private final int stimuli;
    private Tile[] tiles = {};
    private double[] weights = {};

    /** How many times the kept distances the present ones are. */
    private double scale;

    ExemplarSums(Model model, Metric metric, Memory memory, Pooling pooling, double[] equalWeights) {
        this.metric = metric;
        this.memory = memory;
        this.pooling = pooling;
        this.equalWeights = equalWeights;
        isEqual = equalWeights.length > 0;
        int categories = memory.categories();
        long pairs = memory.pairsWith(metric.x()[0].length);
        keepsDistances = isEqual && metric.x().length > FEW_FEATURES && pairs <= MOST_KEPT;
        if (!keepsDistances && pairs * metric.x().length > MOST_TERMS) {
            throw model.error(
                    "its " + Prose.whole(pairs) + " pairs of a stimulus and an exemplar, times "
                            + Prose.count(metric.x().length, "feature")
                            + ", are more than the limit of 100 billion; fit fewer trials or, with ",
                    Setting.COMPONENTS,
                    ", fewer features");
        }
        stimuli = metric.x()[0].length;
        evidence = new double[categories][stimuli];
        derivatives = new double[categories][isEqual ? 1 : metric.x().length][stimuli];
    }

    /** Whether a model is better served by these sums than by keeping its pairs. */
    static boolean suit(Memory memory, Standardised stimuli, boolean isEqual) {
        return !memory.isFitted()
                && (memory.pairsWith(stimuli.size) > FEW_PAIRS || (isEqual && stimuli.dimensions() > FEW_FEATURES));
    }

    /** Sets the evidence and its derivatives for these attention weights. */
    void sum(double[] newWeights) {
        if (Arrays.equals(newWeights, weights)) {
            return;
        }
        weights = newWeights.clone();
        scale = Math.pow(Arrays.stream(weights).max().orElseThrow(), (double) metric.p() / metric.r());
        if (tiles.length == 0) {
            int count = Math.ceilDiv(stimuli, TILE);
            tiles = IntStream.range(0, count * evidence.length)
                    .mapToObj(t -> new Tile(t / count, edge(t % count, count), edge(t % count + 1, count)))
                    .toArray(Tile[]::new);
        }
        (memory.size(0) == 1 ? Arrays.stream(tiles) : Arrays.stream(tiles).parallel()).forEach(Tile::sum);
    }

    /** Tiles are about equal, and all but the last fill whole vectors. */
    private int edge(int tile, int count) {
        return tile == count ? stimuli : (int) ((long) stimuli * tile / count) / 8 * 8;
    }

    /** One category's evidence for some of the stimuli. */
    private final class Tile {
        private final int category;
        private final int from;
        private final Metric own;
        private final double[] sum;
        private final double[][] bySum;
        private final double[] distance;
        private final double[] term;

        /** What is taken off each stimulus's distances, so that its similarities do not all underflow. */
        private final double[] least;

        /** Exemplars by stimuli, at the equal weights. */
        private double @Nullable [][] kept;

        Tile(int category, int from, int to) {
            this.category = category;
            this.from = from;
            own = metric.between(from, to);
            sum = new double[to - from];
            bySum = new double[derivatives[category].length][to - from];
            distance = new double[to - from];
            term = new double[to - from];
            least = new double[to - from];
        }

        void sum() {
            Arrays.fill(least, 0);
            if (pooling.decays() && !isEqual && own.r() > own.p()) {
                addEuclideanSimilarities();
            } else {
                addExemplars(false);
            }
            if (pooling == Pooling.LOG_SIMILARITY) {
                if (Arrays.stream(sum).anyMatch(each -> each < FAINT)) {
                    findLeast();
                    addExemplars(true);
                }
                for (double[] derivative : bySum) {
                    Kernels.divide(derivative, derivative, sum);
                }
                Arrays.setAll(sum, i -> Math.log(sum[i]) - least[i]);
            }
            System.arraycopy(sum, 0, evidence[category], from, sum.length);
            for (int j = 0; j < bySum.length; j++) {
                System.arraycopy(bySum[j], 0, derivatives[category][j], from, sum.length);
            }
        }

        /** {@link #addExemplars} for the usual model, in fewer passes. */
        private void addEuclideanSimilarities() {
            Arrays.fill(sum, 0);
            Kernels.clear(bySum);
            var squared = new Metric(own.x(), 2, 2);
            double[] counts = memory.weights(category);
            Vectors.expect((long) counts.length * sum.length);
            for (int m = 0; m < counts.length; m++) {
                double[] y = memory.given(category, m);
                squared.distances(weights, y, 0, term);
                Kernels.addSimilarities(counts[m], term, sum, distance);
                for (int j = 0; j < y.length; j++) {
                    own.addByWeight(j, y[j], 0, term, bySum[j]);
                }
            }
            for (double[] derivative : bySum) {
                Kernels.scale(derivative, -0.5, derivative);
            }
        }

        private void addExemplars(boolean isFromLeast) {
            Arrays.fill(sum, 0);
            Kernels.clear(bySum);
            double[] counts = memory.weights(category);
            double mass = memory.mass(category);
            for (int m = 0; m < counts.length; m++) {
                measure(m);
                if (pooling == Pooling.MEAN) {
                    Kernels.addScaled(sum, -counts[m] / mass, distance);
                    Arrays.fill(term, 1 / mass);
                } else {
                    setSimilarities(isFromLeast);
                    Kernels.addScaled(sum, counts[m], term);
                }
                addDerivatives(m, -counts[m]);
            }
        }

        private void setSimilarities(boolean isFromLeast) {
            if (isFromLeast) {
                Arrays.setAll(term, i -> distance[i] - least[i]);
            }
            Kernels.quickExp(-1, isFromLeast ? term : distance, term);
        }

        /** The factor times the terms is the slope of the sum in this exemplar's distances. */
        private void addDerivatives(int exemplar, double factor) {
            if (isEqual) {
                Kernels.multiply(term, term, distance);
                Kernels.addScaled(bySum[0], factor * own.p() / own.r(), term);
                return;
            }
            double[] y = memory.given(category, exemplar);
            own.throughPower(factor, term, distance, term);
            for (int j = 0; j < y.length; j++) {
                own.addByWeight(j, y[j], 0, term, bySum[j]);
            }
        }

        private void findLeast() {
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            for (int m = 0; m < memory.size(category); m++) {
                measure(m);
                Kernels.keepLeast(least, distance);
            }
        }

        /** Sets the distances to one exemplar. */
        private void measure(int exemplar) {
            if (!keepsDistances) {
                own.distances(weights, memory.given(category, exemplar), 0, distance);
                return;
            }
            if (kept == null) {
                kept = new double[memory.size(category)][distance.length];
                for (int m = 0; m < kept.length; m++) {
                    own.distances(equalWeights, memory.given(category, m), 0, kept[m]);
                }
            }
            Kernels.scale(distance, scale, kept[exemplar]);
        }
    }
}
