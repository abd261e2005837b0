package org.roamkit.evidence;

import java.util.Arrays;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Exemplar;
import org.roamkit.evidence.Variables.Variable;
import org.roamkit.numeric.BoundedStep;
import org.roamkit.numeric.Gram;
import org.roamkit.numeric.Kernels;

/**
 * The directions in which one step may move, and the loss's gradient and curvature along them. They are the variables
 * that no bound is holding and, for each exemplar, the edges from its heaviest training exemplar to the others that it
 * mixes and to the one that most wants in. So the system stays small however many training exemplars there are.
 */
final class Directions {
    final int capacity;
    int count;

    /** The lower triangle of the Gauss-Newton matrix. */
    final double[][] curvature;

    /** One over the square of a step that would be large: the geometry in which steps are kept short. */
    final double[] stiffness;

    private final Domain domain;
    private final double[] fullGradient;
    private final int weights;
    private int scalars;

    /** Each direction changes this variable, and if it is an edge, the following ones too. */
    private final int[] variable;

    private final double[][] edge;
    private final int[] toward;

    /** Exemplar e has the directions from firstEdge[e] up to firstEdge[e + 1]. */
    private final int[] firstEdge;

    private final Gram gram = new Gram();
    private final double[][] columns;
    private final int[] place;
    private final double[] rootWeight;
    private final int[] mixedPoints;
    private final double[] mixedWeights;

    Directions(Domain domain) {
        this.domain = domain;
        int features =
                domain.exemplars.isEmpty() ? 0 : domain.exemplars.getFirst().dimensions();
        // Equal attention holds a weight for each of perhaps thousands of features, and none of them ever moves.
        long held = Arrays.stream(domain.variables.withEffect(Effect.WEIGHT))
                .filter(v -> !domain.variables.get(v).isFree())
                .count();
        capacity = domain.variables.size() - (int) held + domain.exemplars.size();
        curvature = new double[capacity][];
        Arrays.setAll(curvature, row -> new double[row + 1]);
        stiffness = new double[capacity];
        weights = domain.variables.withEffect(Effect.WEIGHT).length;
        fullGradient = new double[domain.variables.size()];
        variable = new int[capacity];
        edge = new double[capacity][features];
        toward = new int[capacity];
        firstEdge = new int[domain.exemplars.size() + 1];
        int stimuli = domain.stimuli();
        columns = new double[capacity + Gram.PADDING][stimuli];
        place = new int[capacity];
        rootWeight = new double[stimuli];
        mixedPoints = new int[features + 3];
        mixedWeights = new double[features + 3];
    }

    /** Chooses the directions at the point that the surface has just differentiated, and gives the step its limits. */
    void choose(Point point, BoundedStep step, double[] gradient) {
        sumGradient();
        count = 0;
        step.clearLimits();
        chooseScalars(point.theta(), step);
        scalars = count;
        for (int e = 0; e < domain.exemplars.size(); e++) {
            firstEdge[e] = count;
            if (domain.exemplars.get(e).inHull()) {
                chooseEdges(e, point.mixtures()[e], step);
            }
        }
        firstEdge[domain.exemplars.size()] = count;
        restrict(gradient);
        for (int a = 0; a < count; a++) {
            Arrays.fill(curvature[a], 0);
        }
        for (Jacobian jacobian : domain.surface.jacobians()) {
            addCurvature(jacobian);
        }
    }

    /** The gradient along the same directions, after the surface's slopes have changed. */
    void updateGradient(double[] gradient) {
        sumGradient();
        restrict(gradient);
    }

    private void sumGradient() {
        Arrays.fill(fullGradient, 0);
        for (Jacobian jacobian : domain.surface.jacobians()) {
            jacobian.addGradient(fullGradient);
        }
    }

    private void restrict(double[] gradient) {
        for (int a = 0; a < count; a++) {
            gradient[a] = a < scalars ? fullGradient[variable[a]] : 0;
            for (int j = 0; a >= scalars && j < edge[a].length; j++) {
                gradient[a] += edge[a][j] * fullGradient[variable[a] + j];
            }
        }
    }

    private void chooseScalars(double[] theta, BoundedStep step) {
        double largestWeight = 0;
        for (int v = 0; v < theta.length; v++) {
            largestWeight = Math.max(largestWeight, domain.variables.get(v).effect() == Effect.WEIGHT ? theta[v] : 0);
        }
        double entryPrice = entryPrice(theta);
        for (int v = 0; v < theta.length; v++) {
            Variable each = domain.variables.get(v);
            if (isIdleWeight(v, theta) && fullGradient[v] > entryPrice) {
                continue;
            }
            double longest = each.effect() == Effect.LOG ? Tuning.LONGEST_LOG_STEP : Double.POSITIVE_INFINITY;
            double down = Math.clamp(each.lower() - theta[v], -longest, 0);
            double up = Math.clamp(each.upper() - theta[v], 0, longest);
            if (domain.isScalar(v) && (fullGradient[v] > 0 ? down < 0 : fullGradient[v] < 0 && up > 0)) {
                double large = largeStep(each.effect(), theta[v], largestWeight);
                stiffness[count] = 1 / (large * large);
                variable[count] = v;
                step.limit(count, ++count, down, up);
            }
        }
    }

    private boolean isIdleWeight(int v, double[] theta) {
        return domain.variables.get(v).effect() == Effect.WEIGHT && theta[v] <= Tuning.IDLE;
    }

    /** How steep its gradient must be for a weight to leave zero in this step. */
    private double entryPrice(double[] theta) {
        if (weights <= Tuning.MOST_ENTERING) {
            return 0;
        }
        double[] slopes = new double[theta.length];
        Arrays.setAll(slopes, v -> isIdleWeight(v, theta) ? fullGradient[v] : 0);
        Arrays.sort(slopes);
        return slopes[Tuning.MOST_ENTERING - 1];
    }

    private static double largeStep(Effect kind, double value, double largestWeight) {
        return switch (kind) {
            case LINEAR -> Tuning.LARGE_LINEAR * (1 + Math.abs(value));
            case WEIGHT ->
                Tuning.LARGE_WEIGHT * (value + Tuning.WEIGHT_FLOOR * largestWeight) + Tuning.LEAST_LARGE_WEIGHT;
            case RATE -> Tuning.LARGE_RATE;
            case LOG, COORDINATE, CHOICE -> 1;
        };
    }

    private void chooseEdges(int e, Mixture mixture, BoundedStep step) {
        Exemplar exemplar = domain.exemplars.get(e);
        Hull hull = domain.hull(e);
        int first = exemplar.first();
        boolean matters = false;
        for (int j = 0; j < exemplar.dimensions(); j++) {
            matters |= fullGradient[first + j] != 0;
        }
        if (!matters) {
            return;
        }
        for (int a = 1; a < mixture.size(); a++) {
            addEdge(e, mixture, mixture.points()[a], mixture.weights()[a], step);
        }
        int entering = mixture.size() <= hull.dimension() ? hull.steepest(mixture, fullGradient, first) : -1;
        if (entering >= 0) {
            addEdge(e, mixture, entering, 0, step);
        }
        // The heaviest gives up whatever weight the others gain.
        step.limit(firstEdge[e], count, Double.NEGATIVE_INFINITY, mixture.weights()[0]);
    }

    private void addEdge(int e, Mixture mixture, int to, double weight, BoundedStep step) {
        double[] from = domain.hull(e).point(mixture.points()[0]);
        double[] end = domain.hull(e).point(to);
        stiffness[count] = Tuning.LEAST_STIFFNESS;
        for (int j = 0; j < from.length; j++) {
            edge[count][j] = end[j] - from[j];
            stiffness[count] += edge[count][j] * edge[count][j];
        }
        variable[count] = domain.exemplars.get(e).first();
        toward[count] = to;
        step.limit(count, ++count, -weight, Double.POSITIVE_INFINITY);
    }

    private void addCurvature(Jacobian jacobian) {
        double[] weight = jacobian.weight();
        for (int i = 0; i < weight.length; i++) {
            rootWeight[i] = Math.sqrt(weight[i]);
        }
        int used = 0;
        for (int a = 0; a < count; a++) {
            if (jacobian.dependsOn(variable[a])) {
                double[] column = columns[used];
                if (a < scalars) {
                    Kernels.multiply(column, jacobian.column(variable[a]), rootWeight);
                } else {
                    jacobian.along(variable[a], edge[a], column);
                    Kernels.multiply(column, column, rootWeight);
                }
                place[used++] = a;
            }
        }
        gram.add(columns, used, weight.length, place, jacobian.sign(), curvature);
    }

    /** The point that a step along these directions leads to. */
    Point move(Point from, double[] step) {
        Point to = from.copy();
        for (int a = 0; a < scalars; a++) {
            double value = from.theta()[variable[a]];
            boolean isWeight = domain.variables.get(variable[a]).effect() == Effect.WEIGHT;
            to.theta()[variable[a]] = isWeight ? moveWeight(value, step[a]) : value + step[a];
        }
        for (int e = 0; e < domain.exemplars.size(); e++) {
            if (firstEdge[e] < firstEdge[e + 1]) {
                domain.place(to, e, shift(from.mixtures()[e], firstEdge[e], firstEdge[e + 1], step));
            }
        }
        domain.confine(to);
        return to;
    }

    /**
     * Scores are nearly linear in the root of a weight, so a step follows that curve. Toward zero, and from near it, it
     * goes straight, since a weight must be able to get there and to come back.
     */
    private static double moveWeight(double weight, double step) {
        return weight
                + step
                + (step != 0 && step > -Tuning.STRAIGHT_FALL * weight ? step * step / (4 * Math.max(weight, step)) : 0);
    }

    private Mixture shift(Mixture mixture, int from, int to, double[] step) {
        mixedPoints[0] = mixture.points()[0];
        mixedWeights[0] = mixture.weights()[0];
        for (int a = from; a < to; a++) {
            int slot = a - from + 1;
            mixedPoints[slot] = toward[a];
            mixedWeights[slot] = (slot < mixture.size() ? mixture.weights()[slot] : 0) + step[a];
            mixedWeights[0] -= step[a];
        }
        return Mixture.of(mixedPoints, mixedWeights, to - from + 1);
    }
}
