package org.roamkit.numeric;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** An eigenvector of unit length, and its eigenvalue. */
public record Eigen(double[] direction, double value) {
    /** Those of a symmetric matrix, which is overwritten; the largest value comes first. */
    public static List<Eigen> of(DMatrixRMaj symmetric) {
        var found = DecompositionFactory_DDRM.eig(symmetric.numRows, true, true);
        if (!found.decompose(symmetric)) {
            throw new IllegalStateException("the eigenvalues of a symmetric matrix did not converge");
        }
        return IntStream.range(0, found.getNumberOfEigenvalues())
                .mapToObj(at -> new Eigen(found.getEigenVector(at).data, found.getEigenvalue(at).real))
                .sorted(Comparator.comparingDouble(Eigen::value).reversed())
                .toList();
    }
}
