package org.roamkit.numeric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.util.MathArrays;

/**
 * The principal components of centred, unscaled vectors. Each points so that its largest loading is positive.
 *
 * @param scores vectors by components; fewer components than were asked for if the vectors span fewer dimensions
 * @param shares the share of the variance in each component that was found, kept or not, largest first
 * @param loadings components by columns
 */
public record PrincipalComponents(double[][] scores, double[] shares, double[] mean, double[][] loadings) {
    /** A component with less than this share of the first's variance is rounding error. */
    private static final double NEGLIGIBLE = 1e-12;

    /** How many vectors are centred at a time: few enough to stay in the cache. A multiple of 4. */
    private static final int BLOCK = 128;

    /** Up to so many components are all found in about a second. */
    private static final int FEW = 600;

    /** The first so many, with the shares of all that exist. */
    public static PrincipalComponents of(double[][] vectors, int wanted) {
        double[] mean = Kernels.mean(vectors);
        // The products of vectors and the products of columns have the same eigenvalues, so take the smaller matrix.
        boolean few = vectors.length < mean.length;
        List<Eigen> axes = existing(decompose(
                few ? scatter(centredColumns(vectors, mean), new double[vectors.length]) : scatter(vectors, mean)));
        double[][] loadings = axes.parallelStream()
                .limit(wanted)
                .map(axis -> oriented(few ? combine(vectors, mean, axis.direction()) : axis.direction()))
                .toArray(double[][]::new);
        return of(
                vectors,
                mean,
                loadings,
                axes,
                axes.stream().mapToDouble(Eigen::value).sum());
    }

    /** The same in less time, where there are thousands: it may give the shares of only those that are kept. */
    public static PrincipalComponents first(double[][] vectors, int wanted) {
        int most = Math.min(vectors.length, vectors[0].length);
        if (most <= FEW || wanted > most / 8) {
            return of(vectors, wanted);
        }
        double[] mean = Kernels.mean(vectors);
        double[][] centred = Arrays.stream(vectors)
                .map(each -> MathArrays.ebeSubtract(each, mean))
                .toArray(double[][]::new);
        List<Eigen> axes = existing(Lanczos.leading(
                axis -> {
                    double[] product = new double[axis.length];
                    for (double[] each : centred) {
                        Kernels.addScaled(product, Kernels.dot(each, axis), each);
                    }
                    return product;
                },
                mean.length,
                wanted));
        double[][] loadings =
                axes.stream().map(axis -> oriented(axis.direction())).toArray(double[][]::new);
        return of(
                vectors,
                mean,
                loadings,
                axes,
                Arrays.stream(centred)
                        .mapToDouble(each -> Kernels.dot(each, each))
                        .sum());
    }

    private static PrincipalComponents of(
            double[][] vectors, double[] mean, double[][] loadings, List<Eigen> axes, double total) {
        double[][] scores = Arrays.stream(vectors)
                .parallel()
                .map(vector -> MathArrays.ebeSubtract(vector, mean))
                .map(vector -> Arrays.stream(loadings)
                        .mapToDouble(each -> Kernels.dot(each, vector))
                        .toArray())
                .toArray(double[][]::new);
        return new PrincipalComponents(
                scores, axes.stream().mapToDouble(axis -> axis.value() / total).toArray(), mean, loadings);
    }

    private static List<Eigen> existing(List<Eigen> all) {
        return all.stream()
                .filter(axis -> axis.value() > NEGLIGIBLE * all.getFirst().value())
                .toList();
    }

    /** The weighted sum of the centred vectors. */
    private static double[] combine(double[][] vectors, double[] mean, double[] weights) {
        double[] sum = new double[mean.length];
        for (int i = 0; i < vectors.length; i++) {
            double[] vector = vectors[i];
            double weight = weights[i];
            for (int j = 0; j < sum.length; j++) {
                sum[j] += weight * (vector[j] - mean[j]);
            }
        }
        return sum;
    }

    public int kept() {
        return scores[0].length;
    }

    /** The share of the variance in the first so many components. */
    public double shareOfFirst(int components) {
        return Math.min(1, Arrays.stream(shares).limit(components).sum());
    }

    private static double[][] centredColumns(double[][] vectors, double[] mean) {
        return IntStream.range(0, mean.length)
                .mapToObj(i -> Arrays.stream(vectors)
                        .mapToDouble(vector -> vector[i] - mean[i])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The lower triangle of the centred rows' summed outer products, added in the rows' order on any number of threads. */
    private static double[][] scatter(double[][] rows, double[] mean) {
        double[][] scatter = new double[mean.length][];
        Arrays.setAll(scatter, a -> new double[a + 1]);
        for (int from = 0; from < rows.length; from += BLOCK) {
            double[][] block = new double[BLOCK][];
            for (int r = 0; r < BLOCK; r++) {
                block[r] = MathArrays.ebeSubtract(from + r < rows.length ? rows[from + r] : mean, mean);
            }
            IntStream.range(0, mean.length).parallel().forEach(a -> {
                for (int r = 0; r < BLOCK; r += 4) {
                    addProducts(block[r], block[r + 1], block[r + 2], block[r + 3], a, scatter[a]);
                }
            });
        }
        return scatter;
    }

    private static void addProducts(double[] p, double[] q, double[] r, double[] s, int a, double[] sums) {
        double pa = p[a];
        double qa = q[a];
        double ra = r[a];
        double sa = s[a];
        for (int b = 0; b < sums.length; b++) {
            sums[b] += pa * p[b] + qa * q[b] + ra * r[b] + sa * s[b];
        }
    }

    private static List<Eigen> decompose(double[][] triangle) {
        var matrix = new DMatrixRMaj(triangle.length, triangle.length);
        for (int a = 0; a < triangle.length; a++) {
            for (int b = 0; b <= a; b++) {
                matrix.set(a, b, triangle[a][b]);
                matrix.set(b, a, triangle[a][b]);
            }
        }
        return Eigen.of(matrix);
    }

    private static double[] oriented(double[] axis) {
        double largest = Arrays.stream(axis).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
        double length = Math.copySign(Math.sqrt(Kernels.dot(axis, axis)), largest);
        return Arrays.stream(axis).map(each -> each / length).toArray();
    }
}
