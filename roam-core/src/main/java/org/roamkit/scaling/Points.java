package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.roamkit.numeric.Eigen;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;

/** The geometry of a configuration: an array of points, stimuli by dimensions. */
final class Points {

    private Points() {}

    /** The points less their centroid, with zeros for any further dimensions. */
    static DMatrixRMaj centred(double[][] points, int dims) {
        double[] mean = Kernels.mean(points);
        var centred = new DMatrixRMaj(points.length, dims);
        for (int i = 0; i < points.length; i++) {
            for (int axis = 0; axis < mean.length; axis++) {
                centred.set(i, axis, points[i][axis] - mean[axis]);
            }
        }
        return centred;
    }

    /**
     * The points centred and turned onto their widest axes, each signed so that its farthest point is positive. Turning
     * changes no distance, so this picks one of many equal solutions.
     */
    static double[][] onPrincipalAxes(double[][] points, int dims) {
        DMatrixRMaj centred = centred(points, points[0].length);
        List<Eigen> axes = Eigen.of(CommonOps_DDRM.multTransA(centred, centred, null));
        double[][] turned = new double[points.length][dims];
        for (int axis = 0; axis < dims; axis++) {
            double[] along =
                    CommonOps_DDRM.mult(centred, new DMatrixRMaj(axes.get(axis).direction()), null).data;
            var range = Arrays.stream(along).summaryStatistics();
            double sign = range.getMax() >= -range.getMin() ? 1 : -1;
            for (int i = 0; i < points.length; i++) {
                turned[i][axis] = sign * along[i];
            }
        }
        return turned;
    }

    /** The points' coordinates on so many random axes, which are at right angles. */
    static double[][] turnedAtRandom(double[][] points, int dims, Seed seed) {
        RandomGenerator random = seed.random();
        var noise = new DMatrixRMaj(points[0].length, points[0].length);
        Arrays.setAll(noise.data, _ -> random.nextGaussian());
        // The eigenvectors of such a product favour no direction.
        List<Eigen> axes =
                Eigen.of(CommonOps_DDRM.multTransA(noise, noise, null)).subList(0, dims);
        return Arrays.stream(points)
                .map(point -> axes.stream()
                        .mapToDouble(axis -> Kernels.dot(axis.direction(), point))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Coordinates as a search wants them: one array, an axis at a time. */
    static double[] flatten(double[][] points) {
        double[] x = new double[points.length * points[0].length];
        Arrays.setAll(x, at -> points[at % points.length][at / points.length]);
        return x;
    }

    static double[][] unflatten(double[] x, int size) {
        double[][] points = new double[size][x.length / size];
        for (int at = 0; at < x.length; at++) {
            points[at % size][at / size] = x[at];
        }
        return points;
    }
}
