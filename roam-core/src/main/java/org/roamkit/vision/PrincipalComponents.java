package org.roamkit.vision;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Eigen;
import org.roamkit.numeric.Kernels;

/**
 * The principal components of centred, unscaled vectors. Each points so that its largest loading is positive.
 *
 * @param scores vectors by components; fewer components than were asked for if the vectors span fewer dimensions
 * @param shares the share of the variance in each component that exists, kept or not, largest first
 */
public record PrincipalComponents(double[][] scores, double[] shares) {
    /** A component with less than this share of the first's variance is rounding error. */
    private static final double NEGLIGIBLE = 1e-12;

    /** How many vectors are centred at a time: few enough to stay in the cache. A multiple of 4. */
    private static final int BLOCK = 128;

    public static PrincipalComponents of(double[][] vectors, int wanted) {
        double[] mean = Kernels.mean(vectors);
        // The products of vectors and the products of columns have the same eigenvalues, so take the smaller matrix.
        boolean few = vectors.length < mean.length;
        double[][] columns = few ? centredColumns(vectors, mean) : new double[0][];
        List<Eigen> all = decompose(few ? scatter(columns, new double[vectors.length]) : scatter(vectors, mean));
        List<Eigen> axes = all.stream()
                .filter(axis -> axis.value() > NEGLIGIBLE * all.getFirst().value())
                .toList();
        double[][] loadings = new double[Math.min(wanted, axes.size())][];
        for (int k = 0; k < loadings.length; k++) {
            double[] axis = axes.get(k).direction();
            loadings[k] = oriented(
                    few
                            ? Arrays.stream(columns)
                                    .mapToDouble(each -> Kernels.dot(each, axis))
                                    .toArray()
                            : axis);
        }
        double[][] scores = Arrays.stream(vectors)
                .map(vector -> MathArrays.ebeSubtract(vector, mean))
                .map(vector -> Arrays.stream(loadings)
                        .mapToDouble(each -> Kernels.dot(each, vector))
                        .toArray())
                .toArray(double[][]::new);
        double[] variances = axes.stream().mapToDouble(Eigen::value).toArray();
        double total = Arrays.stream(variances).sum();
        return new PrincipalComponents(
                scores, Arrays.stream(variances).map(each -> each / total).toArray());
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
