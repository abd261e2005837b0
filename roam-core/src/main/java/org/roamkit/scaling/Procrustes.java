package org.roamkit.scaling;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.roamkit.numeric.Kernels;

/**
 * A configuration moved as near to a target as a translation, one scale factor and an orthogonal map can take it.
 * Distances cannot tell a space from its mirror image, so the map may reflect it unless that is ruled out.
 *
 * @param points in the target's units. Whichever of the two has fewer dimensions is taken to be flat in the others, so
 *     there are as many as the larger has.
 * @param rsd the remaining sum of squared distances
 */
public record Procrustes(double[][] points, double rsd) {
    public static Procrustes align(double[][] points, double[][] target) {
        return align(points, target, true);
    }

    /** Where the two differ in their number of dimensions, a turn through the spare one does what a reflection would. */
    public static Procrustes align(double[][] points, double[][] target, boolean mayReflect) {
        int dims = Math.max(points[0].length, target[0].length);
        DMatrixRMaj moving = Points.centred(points, points[0].length);
        DMatrixRMaj fixed = Points.centred(target, dims);
        DMatrixRMaj cross = CommonOps_DDRM.multTransA(moving, fixed, null);
        var svd = DecompositionFactory_DDRM.svd(cross.numRows, cross.numCols, true, true, true);
        boolean mustUndoReflection = !mayReflect && reflects(cross);
        double match = match(svd, cross, mustUndoReflection);
        DMatrixRMaj left = svd.getU(null, false);
        for (int row = 0; mustUndoReflection && row < left.numRows; row++) {
            left.set(row, weakest(svd), -left.get(row, weakest(svd)));
        }
        double squares = Kernels.dot(moving.data, moving.data);
        DMatrixRMaj turn = CommonOps_DDRM.multTransB(left, svd.getV(null, false), null);
        DMatrixRMaj moved = CommonOps_DDRM.mult(squares > 0 ? match / squares : 0, moving, turn, null);
        double[] misfit = CommonOps_DDRM.subtract(moved, fixed, null).data;
        double[] centre = Arrays.copyOf(Kernels.mean(target), dims);
        double[][] aligned = new double[points.length][dims];
        for (int i = 0; i < aligned.length; i++) {
            for (int axis = 0; axis < dims; axis++) {
                aligned[i][axis] = moved.get(i, axis) + centre[axis];
            }
        }
        return new Procrustes(aligned, Kernels.dot(misfit, misfit));
    }

    /** Whether the best orthogonal map for these cross-products is a reflection. */
    static boolean reflects(DMatrixRMaj cross) {
        double largest = CommonOps_DDRM.elementMaxAbs(cross);
        if (cross.numRows != cross.numCols || largest == 0) {
            return false;
        }
        // In the user's units, a product of many numbers could round to 0.
        var scaled = cross.copy();
        CommonOps_DDRM.divide(scaled, largest);
        return CommonOps_DDRM.det(scaled) < 0;
    }

    /** The sum of the singular values. The best rotation gives up the weakest direction to undo a reflection. */
    static double match(
            SingularValueDecomposition_F64<DMatrixRMaj> svd, DMatrixRMaj matrix, boolean mustUndoReflection) {
        if (!svd.decompose(matrix)) {
            throw new IllegalStateException("no singular values of a finite matrix");
        }
        double sum = 0;
        for (int at = 0; at < svd.numberOfSingularValues(); at++) {
            sum += svd.getSingularValues()[at];
        }
        return mustUndoReflection ? Math.max(0, sum - 2 * svd.getSingularValues()[weakest(svd)]) : sum;
    }

    private static int weakest(SingularValueDecomposition_F64<DMatrixRMaj> svd) {
        return IntStream.range(0, svd.numberOfSingularValues())
                .boxed()
                .min(Comparator.comparingDouble(at -> svd.getSingularValues()[at]))
                .orElseThrow();
    }
}
