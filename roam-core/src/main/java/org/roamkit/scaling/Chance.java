package org.roamkit.scaling;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;

/**
 * How near to a target Procrustes takes configurations that know nothing of it: points uniform on [0, 1].
 *
 * @param rsd of every draw, in ascending order
 */
public record Chance(double[] rsd) {
    public static final int DRAWS = 100_000;

    /** Draws are made side by side, so that the loops over them vectorise; this many stay in the fastest cache. */
    private static final int BATCH = 200;

    private static final double ROUNDING = 1e-9;

    public static Chance of(double[][] target, int dims, int draws, Seed seed) {
        return of(target, dims, true, draws, seed);
    }

    public static Chance of(double[][] target, int dims, boolean mayReflect, int draws, Seed seed) {
        DMatrixRMaj centred = Points.centred(target, target[0].length);
        double[] rsd = new double[draws];
        IntStream.range(0, Math.ceilDiv(draws, BATCH)).parallel().forEach(batch -> {
            double[] drawn = draw(centred, dims, mayReflect, seed.with(batch).random());
            System.arraycopy(drawn, 0, rsd, batch * BATCH, Math.min(BATCH, draws - batch * BATCH));
        });
        Arrays.sort(rsd);
        return new Chance(rsd);
    }

    /** With both centred, rsd = |T|^2 - (the sum of the singular values of X'T)^2 / |X|^2, so X need not be kept. */
    private static double[] draw(DMatrixRMaj target, int dims, boolean mayReflect, RandomGenerator random) {
        int features = target.numCols;
        double[][] cross = new double[dims * features][BATCH];
        double[] squares = new double[BATCH];
        double[] coordinates = new double[BATCH];
        for (int axis = 0; axis < dims; axis++) {
            double[] sums = new double[BATCH];
            for (int i = 0; i < target.numRows; i++) {
                for (int draw = 0; draw < BATCH; draw++) {
                    coordinates[draw] = random.nextDouble();
                }
                Kernels.addScaled(sums, 1, coordinates);
                addSquares(1, coordinates, squares);
                for (int feature = 0; feature < features; feature++) {
                    Kernels.addScaled(cross[axis * features + feature], target.get(i, feature), coordinates);
                }
            }
            addSquares(-1.0 / target.numRows, sums, squares);
        }
        double targetSquares = Kernels.dot(target.data, target.data);
        var svd = DecompositionFactory_DDRM.svd(dims, features, false, false, true);
        var matrix = new DMatrixRMaj(dims, features);
        double[] rsd = new double[BATCH];
        for (int draw = 0; draw < BATCH; draw++) {
            for (int cell = 0; cell < cross.length; cell++) {
                matrix.data[cell] = cross[cell][draw];
            }
            double match = Procrustes.match(svd, matrix, !mayReflect && Procrustes.reflects(matrix));
            double left = targetSquares - match * match / squares[draw];
            // Where a perfect match is certain, as with two stimuli, rounding must not rank the draws.
            rsd[draw] = left > ROUNDING * targetSquares ? left : 0;
        }
        return rsd;
    }

    private static void addSquares(double times, double[] values, double[] sums) {
        for (int draw = 0; draw < values.length; draw++) {
            sums[draw] += times * values[draw] * values[draw];
        }
    }

    public double mean() {
        return Arrays.stream(rsd).average().orElseThrow();
    }

    /** The chance of coming at least this near. The observation counts as a draw, so it is never 0. */
    public double p(double observed) {
        return (1.0 + Arrays.stream(rsd).filter(each -> each <= observed).count()) / (1 + rsd.length);
    }
}
