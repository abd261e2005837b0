package org.roamkit.evidence;

import java.util.Arrays;
import org.roamkit.numeric.Kernels;

/** How the distances D to a category's stored exemplars, with weights w, become its evidence E. */
enum Pooling {
    /** E = -sum w D / sum w. */
    MEAN {
        @Override
        void pool(
                double[][] distance,
                double[] weights,
                double smoothing,
                double[] evidence,
                double[][] slope,
                double[][] scratch) {
            Arrays.fill(evidence, 0);
            double mass = 0;
            for (double weight : weights) {
                mass += weight;
            }
            for (int m = 0; m < distance.length; m++) {
                Kernels.addScaled(evidence, -weights[m] / mass, distance[m]);
                Arrays.fill(slope[m], -weights[m] / mass);
            }
        }
    },

    /** E = -min D. The minimum is taken one exemplar at a time, each kink rounded by a parabola. */
    NEAREST {
        @Override
        void pool(
                double[][] distance,
                double[] weights,
                double smoothing,
                double[] evidence,
                double[][] slope,
                double[][] scratch) {
            double width = Math.max(WIDTHS_PER_SMOOTHING * smoothing, 1e-100);
            System.arraycopy(distance[0], 0, evidence, 0, evidence.length);
            for (int m = 1; m < distance.length; m++) {
                takeNearer(evidence, distance[m], width, slope[m]);
            }
            Kernels.scale(evidence, -1, evidence);
            // What later exemplars leave of the slope goes to the earlier ones.
            Arrays.fill(slope[0], -1);
            for (int m = distance.length - 1; m > 0; m--) {
                split(slope[0], slope[m]);
            }
        }
    },

    /** E = sum w exp(-D). */
    SIMILARITY {
        @Override
        void pool(
                double[][] distance,
                double[] weights,
                double smoothing,
                double[] evidence,
                double[][] slope,
                double[][] scratch) {
            Arrays.fill(evidence, 0);
            for (int m = 0; m < distance.length; m++) {
                Kernels.exp(-1, distance[m], slope[m], scratch[0]);
                addAndNegate(evidence, weights[m], slope[m]);
            }
        }
    },

    /** E = ln sum w exp(-D), taken relative to the nearest exemplar so that nothing underflows. */
    LOG_SIMILARITY {
        @Override
        void pool(
                double[][] distance,
                double[] weights,
                double smoothing,
                double[] evidence,
                double[][] slope,
                double[][] scratch) {
            double[] least = scratch[1];
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            for (double[] each : distance) {
                for (int i = 0; i < least.length; i++) {
                    least[i] = Math.min(least[i], each[i]);
                }
            }
            for (int m = 0; m < distance.length; m++) {
                System.arraycopy(distance[m], 0, slope[m], 0, least.length);
                Kernels.addScaled(slope[m], -1, least);
            }
            SIMILARITY.pool(slope, weights, smoothing, evidence, slope, scratch);
            for (double[] each : slope) {
                for (int i = 0; i < least.length; i++) {
                    each[i] /= evidence[i];
                }
            }
            for (int i = 0; i < least.length; i++) {
                evidence[i] = Math.log(evidence[i]) - least[i];
            }
        }
    };

    /** A minimum is rounded over a wider span than a distance, since it has no other curvature to steer by. */
    private static final double WIDTHS_PER_SMOOTHING = 2;

    /** Sets the evidence and its slope in each distance; arrays are exemplars by stimuli. The scratch has two rows. */
    abstract void pool(
            double[][] distance,
            double[] weights,
            double smoothing,
            double[] evidence,
            double[][] slope,
            double[][] scratch);

    boolean decays() {
        return this == SIMILARITY || this == LOG_SIMILARITY;
    }

    /** The share goes from 0 to 1 as the new distance goes from a width above the least so far to a width below. */
    private static void takeNearer(double[] least, double[] distance, double width, double[] share) {
        double steepness = 0.5 / width;
        for (int i = 0; i < least.length; i++) {
            share[i] = Math.max(0, Math.min(1, 0.5 + (least[i] - distance[i]) * steepness));
        }
        for (int i = 0; i < least.length; i++) {
            least[i] = least[i] * (1 - share[i]) + share[i] * (distance[i] - width * (1 - share[i]));
        }
    }

    private static void split(double[] rest, double[] share) {
        for (int i = 0; i < rest.length; i++) {
            share[i] *= rest[i];
            rest[i] -= share[i];
        }
    }

    private static void addAndNegate(double[] sum, double weight, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += weight * values[i];
            values[i] *= -weight;
        }
    }
}
