package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.roamkit.numeric.Eigen;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;

/**
 * Torgerson's solution, as a place to start. Beyond a few dozen stimuli it is solved for that many landmarks, and the
 * others are placed by their distances to those, which takes linear time where the whole eigenproblem takes cubic.
 */
final class ClassicalScaling {
    private static final int LANDMARKS = 64;

    /** An axis whose eigenvalue is below this share of the first is rounding error. */
    private static final double EMPTY_AXIS = 1e-12;

    private ClassicalScaling() {}

    static double[][] of(Dissimilarities data, int dims, Seed seed) {
        int size = data.stimuli().size();
        int count = Math.min(size, Math.max(LANDMARKS, 2 * dims));
        int[] landmarks = seed.random().ints(0, size).distinct().limit(count).toArray();
        double[][] squares = Arrays.stream(landmarks)
                .parallel()
                .mapToObj(landmark -> squaredDistances(data, landmark))
                .toArray(double[][]::new);
        double[][] among = new double[count][count];
        for (int one = 0; one < count; one++) {
            for (int other = 0; other < count; other++) {
                among[one][other] = (squares[one][landmarks[other]] + squares[other][landmarks[one]]) / 2;
            }
        }
        double[] means = Kernels.mean(among);
        List<Eigen> axes = Eigen.of(innerProducts(among, means));
        double[][] points = new double[size][dims];
        for (int axis = 0;
                axis < dims
                        && axes.get(axis).value()
                                > EMPTY_AXIS * Math.abs(axes.getFirst().value());
                axis++) {
            for (int landmark = 0; landmark < count; landmark++) {
                double weight = axes.get(axis).direction()[landmark]
                        / (2 * Math.sqrt(axes.get(axis).value()));
                for (int i = 0; i < size; i++) {
                    points[i][axis] += weight * (means[landmark] - squares[landmark][i]);
                }
            }
        }
        return points;
    }

    private static DMatrixRMaj innerProducts(double[][] squares, double[] means) {
        double grandMean = Arrays.stream(means).average().orElseThrow();
        var products = new DMatrixRMaj(means.length, means.length);
        for (int one = 0; one < means.length; one++) {
            for (int other = 0; other < means.length; other++) {
                products.set(one, other, (means[one] + means[other] - squares[one][other] - grandMean) / 2);
            }
        }
        return products;
    }

    /** From one stimulus to all. A pair that was never compared takes the length of a short chain of known ones. */
    private static double[] squaredDistances(Dissimilarities data, int from) {
        double[] direct = new double[data.stimuli().size()];
        Arrays.setAll(direct, to -> data.between(from, to));
        double[] chains = Arrays.stream(direct)
                .map(known -> Double.isNaN(known) ? Double.POSITIVE_INFINITY : known)
                .toArray();
        boolean shortened = true;
        while (shortened && Arrays.stream(chains).anyMatch(Double::isInfinite)) {
            shortened = shorten(chains, data);
        }
        return IntStream.range(0, direct.length)
                .mapToDouble(to -> Double.isNaN(direct[to]) ? chains[to] : direct[to])
                .map(distance -> Double.isFinite(distance) ? distance * distance : 0)
                .toArray();
    }

    private static boolean shorten(double[] chains, Dissimilarities data) {
        boolean shortened = false;
        for (int i = 0; i < chains.length; i++) {
            for (int at = 0; at < data.partners[i].length; at++) {
                int j = data.partners[i][at];
                double through = Math.min(chains[i], chains[j]) + data.delta[i][at];
                if (through < Math.max(chains[i], chains[j])) {
                    chains[chains[i] > chains[j] ? i : j] = through;
                    shortened = true;
                }
            }
        }
        return shortened;
    }
}
