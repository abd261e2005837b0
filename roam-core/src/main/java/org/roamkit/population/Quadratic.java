package org.roamkit.population;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.roamkit.numeric.Eigen;
import org.roamkit.numeric.Kernels;

/**
 * An approximation to one unit's loss, {@code z' curvature z / 2 - pull' z}. It only shapes proposals, so a poor one
 * costs time and never accuracy.
 *
 * @param curvature positive semi-definite, with its rows end to end
 */
record Quadratic(double[] curvature, double[] pull) implements Serializable {
    /** In posterior SDs: the fit is to hold where the chain goes, and not only at the centre. */
    private static final double REACH = 1.3;

    static Quadratic flat(int size) {
        return new Quadratic(new double[size * size], new double[size]);
    }

    /** The derivative in one parameter. */
    double slope(double[] point, int parameter) {
        double slope = -pull[parameter];
        for (int k = 0; k < point.length; k++) {
            slope += curvature[parameter * point.length + k] * point[k];
        }
        return slope;
    }

    double bend(int parameter) {
        return curvature[parameter * pull.length + parameter];
    }

    Quadratic averagedWith(Quadratic other) {
        Quadratic mean = flat(pull.length);
        Arrays.setAll(mean.curvature, i -> (curvature[i] + other.curvature[i]) / 2);
        Arrays.setAll(mean.pull, i -> (pull[i] + other.pull[i]) / 2);
        return mean;
    }

    /**
     * A new fit by differences around a centre, along the axes of the posterior that this one gives under a prior with
     * these sds. Where the model breaks down within reach, it stays as it is.
     */
    Quadratic refitted(FreeModel.OnUnit model, double[] centre, double[] sd) {
        int size = centre.length;
        var posterior = new Cholesky(size);
        posterior.factor(
                curvature, Arrays.stream(sd).map(each -> 1 / (each * each)).toArray());
        double[] loss = model.losses(probes(centre, posterior));
        if (!Arrays.stream(loss).allMatch(each -> each < 1e100)) {
            return this;
        }
        double[] gradient = new double[size];
        var bends = new DMatrixRMaj(size, size);
        int next = 1;
        for (int i = 0; i < size; i++) {
            gradient[i] = (loss[next] - loss[next + 1]) / (2 * REACH);
            for (int j = i; j >= 0; j--, next += 2) {
                double along = (loss[next] + loss[next + 1] - 2 * loss[0]) / (REACH * REACH);
                double bend = j == i ? along : along - (bends.get(i, i) + bends.get(j, j)) / 2;
                bends.set(i, j, bend);
                bends.set(j, i, bend);
            }
        }
        Quadratic fitted = flat(size);
        for (Eigen axis : Eigen.of(bends)) {
            double[] direction = axis.direction().clone();
            posterior.times(direction);
            for (int at = 0; axis.value() > 0 && at < size * size; at++) {
                fitted.curvature[at] += axis.value() * direction[at / size] * direction[at % size];
            }
        }
        posterior.times(gradient);
        Arrays.setAll(fitted.pull, j -> fitted.slope(centre, j) - gradient[j]);
        return fitted;
    }

    /** The centre; then for each axis, both ways along it and along its diagonal with each earlier one. */
    private static double[][] probes(double[] centre, Cholesky posterior) {
        List<double[]> probes = new ArrayList<>(List.of(centre));
        for (int i = 0; i < centre.length; i++) {
            for (int j = i; j >= 0; j--) {
                double[] step = new double[centre.length];
                step[i] = step[j] = j == i ? REACH : REACH * Math.sqrt(0.5);
                posterior.solveTranspose(step);
                for (int sign = 1; sign >= -1; sign -= 2) {
                    probes.add(centre.clone());
                    Kernels.addScaled(probes.getLast(), sign, step);
                }
            }
        }
        return probes.toArray(double[][]::new);
    }
}
