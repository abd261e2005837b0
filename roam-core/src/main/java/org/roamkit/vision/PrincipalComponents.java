package org.roamkit.vision;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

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
        double[] mean = mean(vectors);
        // The products of vectors and the products of columns have the same eigenvalues, so take the smaller matrix.
        boolean few = vectors.length < mean.length;
        double[][] columns = few ? centredColumns(vectors, mean) : new double[0][];
        EigenDecomposition_F64<DMatrixRMaj> eigen =
                decompose(few ? scatter(columns, new double[vectors.length]) : scatter(vectors, mean));
        int[] order = ranked(eigen);
        double[][] loadings = new double[Math.min(wanted, order.length)][];
        for (int k = 0; k < loadings.length; k++) {
            double[] axis = eigen.getEigenVector(order[k]).getData();
            loadings[k] = oriented(
                    few
                            ? Arrays.stream(columns)
                                    .mapToDouble(each -> dot(each, axis))
                                    .toArray()
                            : axis);
        }
        double[][] scores = Arrays.stream(vectors)
                .map(vector -> centred(vector, mean))
                .map(vector -> Arrays.stream(loadings)
                        .mapToDouble(each -> dot(each, vector))
                        .toArray())
                .toArray(double[][]::new);
        double[] variances = Arrays.stream(order)
                .mapToDouble(k -> eigen.getEigenvalue(k).real)
                .toArray();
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

    /** Summed about the first vector, so that identical vectors are exactly their mean. */
    static double[] mean(double[][] vectors) {
        double[] first = vectors[0];
        double[] mean = new double[first.length];
        for (double[] vector : vectors) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += vector[i] - first[i];
            }
        }
        Arrays.setAll(mean, i -> first[i] + mean[i] / vectors.length);
        return mean;
    }

    private static double[] centred(double[] vector, double[] mean) {
        double[] centred = new double[mean.length];
        for (int i = 0; i < centred.length; i++) {
            centred[i] = vector[i] - mean[i];
        }
        return centred;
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
                block[r] = centred(from + r < rows.length ? rows[from + r] : mean, mean);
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

    private static EigenDecomposition_F64<DMatrixRMaj> decompose(double[][] triangle) {
        var matrix = new DMatrixRMaj(triangle.length, triangle.length);
        for (int a = 0; a < triangle.length; a++) {
            for (int b = 0; b <= a; b++) {
                matrix.set(a, b, triangle[a][b]);
                matrix.set(b, a, triangle[a][b]);
            }
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(triangle.length, true, true);
        if (!eigen.decompose(matrix)) {
            throw new IllegalStateException("the eigenvalues did not converge");
        }
        return eigen;
    }

    /** The positions of the eigenvalues that matter, largest first. */
    private static int[] ranked(EigenDecomposition_F64<DMatrixRMaj> eigen) {
        double[] values = new double[eigen.getNumberOfEigenvalues()];
        Arrays.setAll(values, k -> eigen.getEigenvalue(k).real);
        double floor = NEGLIGIBLE * Arrays.stream(values).max().orElseThrow();
        return IntStream.range(0, values.length)
                .filter(k -> values[k] > floor)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static double[] oriented(double[] axis) {
        double largest = Arrays.stream(axis).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
        double length = Math.copySign(Math.sqrt(dot(axis, axis)), largest);
        return Arrays.stream(axis).map(each -> each / length).toArray();
    }

    private static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }
}
