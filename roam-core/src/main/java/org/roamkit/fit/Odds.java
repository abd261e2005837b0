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
    private static final int PAGE = 512;

    /** The log odds of a category that a row's set lacks, or that a model rules out. */
    private static final double NEVER = 1e9;

    final int members;
    private final double[] counts;
    private final int rowsPerPage;

    /** Pages by other categories by rows and members. */
    private final double[][][] pages;

    /** Pages by rows and members. */
    private final double[][] weights;

    private final double[] row;
    private final double[][] work;
    private int rows;

    /** There is a count for each row that will be added. */
    Odds(double[] counts, int categories, int members) {
        this.counts = counts;
        this.members = members;
        rowsPerPage = Math.clamp(PAGE / members, 1, Math.max(1, counts.length));
        pages = new double[Math.ceilDiv(counts.length, rowsPerPage)][categories - 1][rowsPerPage * members];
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
        row = new double[members];
        work = new double[7][rowsPerPage * members];
    }

    void clear() {
        rows = 0;
    }

    /** The scores are categories by members, and are spoilt if there are lapses. */
    void add(double[][] scores, double @Nullable [] lapse, int response) {
        if (lapse != null) {
            addLapses(scores, lapse);
        }
        double[][] page = pages[rows / rowsPerPage];
        int at = rows++ % rowsPerPage * members;
        for (int other = 0; other < page.length; other++) {
            int k = other < response ? other : other + 1;
            if (k < scores.length) {
                subtract(scores[k], scores[response], row);
            } else {
                Arrays.fill(row, -NEVER);
            }
            System.arraycopy(row, 0, page[other], at, members);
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
        double[] total = new double[members];
        for (double[] own : scores) {
            Arrays.setAll(top, m -> Math.max(top[m], own[m]));
        }
        for (double[] own : scores) {
            Kernels.addScaled(own, -1, top);
            Kernels.exp(1, own, own, row);
            Kernels.addScaled(total, 1, own);
        }
        for (double[] own : scores) {
            for (int m = 0; m < members; m++) {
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
                Kernels.exp(1, term, term, work[3]);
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
                Kernels.exp(1, term, term, work[3]);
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
     * Adds one member's gradient and Gauss-Newton matrix, as its lower triangle, by finite differences: each of the
     * members after it has one side of the cube nudged.
     */
    void differentiate(int member, double[] nudges, double[] gradient, double[][] matrix) {
        int others = pages[0].length;
        double[] p = new double[others];
        double[] change = new double[nudges.length];
        double[] mean = new double[nudges.length];
        for (int r = 0; r < counts.length; r++) {
            double[][] page = pages[r / rowsPerPage];
            int at = r % rowsPerPage * members + member;
            double total = 1;
            for (int k = 0; k < others; k++) {
                p[k] = Math.exp(Math.min(page[k][at], 300));
                total += p[k];
            }
            Arrays.fill(mean, 0);
            for (int k = 0; k < others; k++) {
                double share = p[k] / total;
                for (int s = 0; s < change.length; s++) {
                    change[s] = page[k][at + 1 + s] - page[k][at];
                    mean[s] += share * change[s];
                }
                // With two categories the variance is one term, and the second pass is spared.
                addOuter(matrix, counts[r] * share * (others == 1 ? 1 / total : 1), change);
            }
            if (others > 1) {
                addOuter(matrix, -counts[r], mean);
            }
            for (int s = 0; s < change.length; s++) {
                gradient[s] += counts[r] * mean[s];
            }
        }
        for (int s = 0; s < nudges.length; s++) {
            gradient[s] /= nudges[s];
            for (int t = 0; t <= s; t++) {
                matrix[s][t] /= nudges[s] * nudges[t];
            }
        }
    }

    private static void addOuter(double[][] matrix, double weight, double[] vector) {
        for (int s = 0; s < vector.length; s++) {
            double[] own = matrix[s];
            double factor = weight * vector[s];
            for (int t = 0; t <= s; t++) {
                own[t] += factor * vector[t];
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
        for (int i = 0; i < page.length; i++) {
            byMember[i % members] += page[i];
        }
        return byMember;
    }
}
