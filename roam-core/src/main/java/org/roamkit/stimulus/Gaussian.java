package org.roamkit.stimulus;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.roamkit.InputException;
import org.roamkit.numeric.Normal;

/** A normal distribution over several features. */
public final class Gaussian {
    private final double[] mean;
    private final double[][] covariance;

    /** Lower triangular; times its transpose, it is the covariance. */
    private final double[][] root;

    /** @throws InputException if no distribution has this covariance */
    public Gaussian(double[] mean, double[][] covariance) {
        this.mean = mean;
        this.covariance = covariance;
        try {
            root = new CholeskyDecomposition(MatrixUtils.createRealMatrix(covariance), 1e-9, 0)
                    .getL()
                    .getData();
        } catch (MathIllegalArgumentException e) {
            throw new InputException(
                    "no distribution has this spread; a covariance must be symmetric, with variances above 0 and"
                            + " correlations that are possible together, and short of 1 and -1",
                    e);
        }
    }

    /** Of features that have these standard deviations, and one correlation between every two. */
    public static double[][] covariance(double[] sd, double correlation) {
        double[][] covariance = new double[sd.length][sd.length];
        for (int i = 0; i < sd.length; i++) {
            for (int j = 0; j < sd.length; j++) {
                covariance[i][j] = sd[i] * sd[j] * (i == j ? 1 : correlation);
            }
        }
        return covariance;
    }

    double mean(int feature) {
        return mean[feature];
    }

    double sd(int feature) {
        return Math.sqrt(covariance[feature][feature]);
    }

    /** The point that these standard normal numbers stand for, one to a feature. */
    double[] at(DoubleSupplier normals) {
        double[] point = mean.clone();
        for (int j = 0; j < mean.length; j++) {
            double normal = normals.getAsDouble();
            for (int i = j; i < mean.length; i++) {
                point[i] += root[i][j] * normal;
            }
        }
        return point;
    }

    /** But for a constant that depends only on the number of features. */
    double logDensity(double[] point) {
        double[] normal = new double[mean.length];
        double log = 0;
        for (int i = 0; i < mean.length; i++) {
            double rest = point[i] - mean[i];
            for (int j = 0; j < i; j++) {
                rest -= root[i][j] * normal[j];
            }
            normal[i] = rest / root[i][i];
            log -= normal[i] * normal[i] / 2 + Math.log(root[i][i]);
        }
        return log;
    }

    /** Of one feature, whatever the others are. */
    double logDensity(int feature, double value) {
        return Normal.logDensity((value - mean[feature]) / sd(feature)) - Math.log(sd(feature));
    }

    @Override
    public String toString() {
        return "mean " + Arrays.toString(mean) + ", covariance " + Arrays.deepToString(covariance);
    }
}
