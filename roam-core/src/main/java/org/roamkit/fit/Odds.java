package org.roamkit.fit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roamkit.numeric.Kernels;

/**
 * For each scored response and each member of a cohort, the log odds z of every other category against that response.
 * A member's loss is the sum over rows of count * ln(1 + sum exp z). Rows lie end to end in pages, so that the loops
 * are long however few the members are.
 */
final class Odds {
    private static final int PAGE = 384;

    /** The log odds of a category that a row's set lacks, or that a model rules out. */
    private static final double NEVER = 1e9;

    private final int members;

    private final int rowsPerPage;

    /** Pages by other categories by rows and members. */
    private final double[][][] pages;

    /** The same for each group of nudged members, if there are any. */
    private final double[][][][] nudged;

    /** Pages by rows and members. */
    private final double[][] weights;

    private final double[] row;
    private final double[][] work;
    private int rows;

    /**
     * There is a count for each row that will be added. The cohort has these members, and then as many again for each
     * group in which a parameter is nudged.
     */
    Odds(double[] counts, int categories, int members, int groups) {

        this.members = members;
        rowsPerPage = Math.clamp(PAGE / members, 1, Math.max(1, counts.length));
        pages = new double[Math.ceilDiv(counts.length, rowsPerPage)][categories - 1][rowsPerPage * members];
        nudged = new double[groups][pages.length][categories - 1][rowsPerPage * members];
        weights = new double[pages.length][];
        for (int page = 0; page < pages.length; page++) {
            int from = page * rowsPerPage;
            int to = Math.min(counts.length, from + rowsPerPage);
            boolean isAsBefore = page > 0 && Arrays.equals(counts, from, to, counts, from - rowsPerPage, from);
            weights[page] = isAsBefore ? weights[page - 1] : new double[rowsPerPage * members];
            for (int at = from; at < to && !isAsBefore; at++) {
                Arrays.fill(weights[page], (at - from) * members, (at - from + 1) * members, counts[at]);
            }
        }
        row = new double[members * (1 + groups)];
        work = new double[6][rowsPerPage * members];
    }

    /** Whether it is for such a cohort. */
    boolean suits(int otherMembers, int groups) {
        return members == otherMembers && nudged.length == groups;
    }

    int cohortSize() {
        return row.length;
    }

    void clear() {
        rows = 0;
    }

    /** The scores are categories by members, and are spoilt if there are lapses. */
    void add(double[][] scores, double @Nullable [] lapse, int response) {
        if (lapse != null) {
            addLapses(scores, lapse);
        }
        int page = rows / rowsPerPage;
        int at = rows++ % rowsPerPage * members;
        for (int other = 0; other < pages[page].length; other++) {
            int k = other < response ? other : other + 1;
            if (k < scores.length) {
                subtract(scores[k], scores[response], row);
            } else {
                Arrays.fill(row, -NEVER);
            }
            System.arraycopy(row, 0, pages[page][other], at, members);
            for (int group = 0; group < nudged.length; group++) {
                System.arraycopy(row, (group + 1) * members, nudged[group][page][other], at, members);
            }
        }
    }

    private static void subtract(double[] one, double[] other, double[] result) {
        for (int m = 0; m < result.length; m++) {
            result[m] = Math.max(-NEVER, Math.min(NEVER, one[m] - other[m]));
        }
    }

    /** Each score becomes ln((1 - lapse) P + lapse / K). */
    private void addLapses(double[][] scores, double[] lapse) {
        double[] top = scores[0].clone();
        double[] total = new double[top.length];
        for (double[] own : scores) {
            Arrays.setAll(top, m -> Math.max(top[m], own[m]));
        }
        for (double[] own : scores) {
            Kernels.addScaled(own, -1, top);
            Kernels.quickExp(1, own, own);
            Kernels.addScaled(total, 1, own);
        }
        for (double[] own : scores) {
            for (int m = 0; m < own.length; m++) {
                own[m] = (1 - lapse[m]) * own[m] / total[m] + lapse[m] / scores.length;
            }
            Kernels.log(own, own, row);
        }
    }

    /** Each member's loss, with their z multiplied by a factor; infinite where the model broke down. */
    double[] losses(double[] factor) {
        double[] tiled = tile(factor);
        double[] total = work[1];
        double[] term = work[2];
        double[] sum = new double[tiled.length];
        for (int page = 0; page < pages.length; page++) {
            Arrays.fill(total, 1);
            for (double[] z : pages[page]) {
                Kernels.multiply(term, tiled, z);
                Kernels.quickExp(1, term, term);
                Kernels.addScaled(total, 1, term);
            }
            Kernels.log(total, term, work[3]);
            // The logarithm above would turn NaN into a number.
            Kernels.addScaled(term, 0, total);
            Kernels.addProduct(sum, weights[page], term);
        }
        double[] losses = fold(sum);
        Arrays.setAll(losses, m -> Double.isNaN(losses[m]) ? Double.POSITIVE_INFINITY : losses[m]);
        return losses;
    }

    /** For each member, Newton's step from a factor on z toward the best, in which the loss is convex. */
    double[] newtonStep(double[] factor) {
        double[] tiled = tile(factor);
        double[] slope = new double[tiled.length];
        double[] curvature = new double[tiled.length];
        double[] total = work[1];
        double[] term = work[2];
        double[] mean = work[4];
        double[] square = work[5];
        for (int page = 0; page < pages.length; page++) {
            Arrays.fill(total, 1);
            Arrays.fill(mean, 0);
            Arrays.fill(square, 0);
            for (double[] z : pages[page]) {
                Kernels.multiply(term, tiled, z);
                Kernels.quickExp(1, term, term);
                addMoments(term, z, total, mean, square);
            }
            addDerivatives(weights[page], total, mean, square, slope, curvature);
        }
        double[] step = fold(slope);
        double[] bend = fold(curvature);
        Arrays.setAll(step, m -> bend[m] > 0 ? -step[m] / bend[m] : 0);
        return step;
    }

    private static void addMoments(double[] odds, double[] z, double[] total, double[] mean, double[] square) {
        for (int i = 0; i < odds.length; i++) {
            total[i] += odds[i];
            mean[i] += odds[i] * z[i];
            square[i] += odds[i] * z[i] * z[i];
        }
    }

    /** The slope is the mean of z under P, and the curvature its variance. */
    private static void addDerivatives(
            double[] weight, double[] total, double[] mean, double[] square, double[] slope, double[] curvature) {
        for (int i = 0; i < weight.length; i++) {
            double share = 1 / total[i];
            double expected = mean[i] * share;
            slope[i] += weight[i] * expected;
            curvature[i] += weight[i] * (square[i] * share - expected * expected);
        }
    }

    /**
     * The loss's gradient and the lower triangle of its Gauss-Newton matrix, with the members last. They are the mean
     * and the covariance, under P, of the changes in z: for each group its nudge's, and last that of scaling z itself.
     */
    record Derivatives(double[][] gradient, double[][][] matrix) {}

    Derivatives derivatives() {
        int size = nudged.length + 1;
        int length = rowsPerPage * members;
        double[][] gradient = new double[size][length];
        double[][][] matrix = new double[size][][];
        Arrays.setAll(matrix, a -> new double[a + 1][length]);
        double[][] change = new double[size][length];
        double[][] mean = new double[size][length];
        double[][] p = new double[pages[0].length][length];
        double[] total = work[1];
        double[] weight = work[2];
        for (int page = 0; page < pages.length; page++) {
            Arrays.fill(total, 1);
            for (int k = 0; k < p.length; k++) {
                Kernels.quickExp(1, pages[page][k], p[k]);
                Kernels.addScaled(total, 1, p[k]);
            }
            Kernels.clear(mean);
            for (int k = 0; k < p.length; k++) {
                Kernels.divide(p[k], p[k], total);
                for (int a = 0; a < size; a++) {
                    if (a < nudged.length) {
                        subtract(nudged[a][page][k], pages[page][k], change[a]);
                    } else {
                        System.arraycopy(pages[page][k], 0, change[a], 0, length);
                    }
                    Kernels.addProduct(mean[a], p[k], change[a]);
                }
                Kernels.multiply(weight, weights[page], p[k]);
                // With two categories the variance is the one term p (1 - p) change^2.
                if (p.length == 1) {
                    Kernels.divide(weight, weight, total);
                }
                addOuter(matrix, weight, change);
            }
            if (p.length > 1) {
                Kernels.scale(weight, -1, weights[page]);
                addOuter(matrix, weight, mean);
            }
            for (int a = 0; a < size; a++) {
                Kernels.addProduct(gradient[a], weights[page], mean[a]);
            }
        }
        for (int a = 0; a < size; a++) {
            gradient[a] = fold(gradient[a]);
            for (int b = 0; b <= a; b++) {
                matrix[a][b] = fold(matrix[a][b]);
            }
        }
        return new Derivatives(gradient, matrix);
    }

    private void addOuter(double[][][] matrix, double[] weight, double[][] vector) {
        for (int a = 0; a < vector.length; a++) {
            Kernels.multiply(work[3], weight, vector[a]);
            for (int b = 0; b <= a; b++) {
                Kernels.addProduct(matrix[a][b], work[3], vector[b]);
            }
        }
    }

    private double[] tile(double[] byMember) {
        for (int r = 0; r < rowsPerPage; r++) {
            System.arraycopy(byMember, 0, work[0], r * members, members);
        }
        return work[0];
    }

    private double[] fold(double[] page) {
        double[] byMember = new double[members];
        for (int at = 0; at < page.length; at += members) {
            for (int m = 0; m < members; m++) {
                byMember[m] += page[at + m];
            }
        }
        return byMember;
    }
}
