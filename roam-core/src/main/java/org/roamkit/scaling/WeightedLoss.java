package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import org.roamkit.numeric.Lbfgs;

/**
 * The sum of observers' losses, when each sees the group's space with its axes stretched by weights of their own. The
 * variables are the group's coordinates, an axis at a time, and then each observer's weights.
 *
 * @param positions where each observer's stimuli stand among the group's
 * @param size how many stimuli the group has
 */
record WeightedLoss(List<Loss> observers, List<int[]> positions, int size, int dims) {
    /** The variables that put the group at these points, with every weight 1. */
    double[] start(double[][] points) {
        double[] x = Arrays.copyOf(Points.flatten(points), firstWeight(observers.size()));
        Arrays.fill(x, firstWeight(0), x.length, 1);
        return x;
    }

    double[][] points(double[] x) {
        return Points.unflatten(Arrays.copyOf(x, firstWeight(0)), size);
    }

    double[] weights(double[] x, int observer) {
        return Arrays.copyOfRange(x, firstWeight(observer), firstWeight(observer + 1));
    }

    private int firstWeight(int observer) {
        return dims * (size + observer);
    }

    /** It holds working memory, and serves one descent. */
    Lbfgs.Function function() {
        List<Lbfgs.Function> parts =
                observers.stream().map(own -> own.in(dims, 0)).toList();
        double[][] seen =
                positions.stream().map(own -> new double[dims * own.length]).toArray(double[][]::new);
        double[][] slopes = Arrays.stream(seen).map(double[]::clone).toArray(double[][]::new);
        return (x, gradient) -> {
            Arrays.fill(gradient, 0);
            double sum = 0;
            for (int observer = 0; observer < seen.length; observer++) {
                stretch(x, observer, seen[observer]);
                sum += parts.get(observer).evaluate(seen[observer], slopes[observer]);
                addSlopes(x, observer, slopes[observer], gradient);
            }
            return sum;
        };
    }

    /** Gives all of an observer's weights their mean. */
    private void averageWeights(double[] x) {
        for (int observer = 0; observer < observers.size(); observer++) {
            double mean = Arrays.stream(weights(x, observer)).average().orElseThrow();
            Arrays.fill(x, firstWeight(observer), firstWeight(observer + 1), mean);
        }
    }

    private void stretch(double[] x, int observer, double[] seen) {
        int[] own = positions.get(observer);
        for (int axis = 0; axis < dims; axis++) {
            double weight = x[firstWeight(observer) + axis];
            for (int i = 0; i < own.length; i++) {
                seen[axis * own.length + i] = weight * x[axis * size + own[i]];
            }
        }
    }

    /** The chain rule, from the coordinates that an observer sees to the group's and to the weights. */
    private void addSlopes(double[] x, int observer, double[] slopes, double[] gradient) {
        int[] own = positions.get(observer);
        for (int axis = 0; axis < dims; axis++) {
            double weight = x[firstWeight(observer) + axis];
            double byWeight = 0;
            for (int i = 0; i < own.length; i++) {
                double slope = slopes[axis * own.length + i];
                gradient[axis * size + own[i]] += weight * slope;
                byWeight += x[axis * size + own[i]] * slope;
            }
            gradient[firstWeight(observer) + axis] = byWeight;
        }
    }

    /** Roughly 1 / the second derivative along each variable, about a centred start. */
    double[] compliance(double[] x) {
        double[] stiffness = new double[x.length];
        Arrays.fill(stiffness, 0, firstWeight(0), 1);
        Arrays.fill(stiffness, firstWeight(0), x.length, negligible());
        for (int observer = 0; observer < observers.size(); observer++) {
            double[] held = observers.get(observer).stiffness();
            int[] own = positions.get(observer);
            for (int axis = 0; axis < dims; axis++) {
                for (int i = 0; i < own.length; i++) {
                    stiffness[axis * size + own[i]] += held[i];
                    stiffness[firstWeight(observer) + axis] += held[i] * Math.pow(x[axis * size + own[i]], 2);
                }
            }
        }
        // An axis that starts flat must not let its weights fly off.
        averageWeights(stiffness);
        return Arrays.stream(stiffness).map(each -> 1 / each).toArray();
    }

    long work() {
        return observers.stream().mapToLong(Loss::work).sum();
    }

    double negligible() {
        return observers.stream().mapToDouble(Loss::negligible).average().orElseThrow();
    }
}
