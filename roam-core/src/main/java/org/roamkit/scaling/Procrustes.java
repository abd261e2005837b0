package org.roamkit.scaling;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.roamkit.numeric.Kernels;

/**
 * A configuration moved as near to a target as a translation, one scale factor and an orthogonal map can take it.
 * Reflection is allowed, since distances cannot tell a space from its mirror image.
 *
 * @param points in the target's units. Whichever of the two has fewer dimensions is taken to be flat in the others, so
 *     there are as many as the larger has.
 * @param rsd the remaining sum of squared distances
 */
public record Procrustes(double[][] points, double rsd) {
    public static Procrustes align(double[][] points, double[][] target) {
        int dims = Math.max(points[0].length, target[0].length);
        DMatrixRMaj moving = Points.centred(points, points[0].length);
        DMatrixRMaj fixed = Points.centred(target, dims);
        DMatrixRMaj cross = CommonOps_DDRM.multTransA(moving, fixed, null);
        var svd = DecompositionFactory_DDRM.svd(cross.numRows, cross.numCols, true, true, true);
        double match = sumOfSingularValues(svd, cross);
        double squares = Kernels.dot(moving.data, moving.data);
        DMatrixRMaj turn = CommonOps_DDRM.multTransB(svd.getU(null, false), svd.getV(null, false), null);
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

    static double sumOfSingularValues(SingularValueDecomposition_F64<DMatrixRMaj> svd, DMatrixRMaj matrix) {
        if (!svd.decompose(matrix)) {
            throw new IllegalStateException("no singular values of a finite matrix");
        }
        double sum = 0;
        for (int at = 0; at < svd.numberOfSingularValues(); at++) {
            sum += svd.getSingularValues()[at];
        }
        return sum;
    }
}
