package org.roamkit.evidence;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.roamkit.Setting;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Exemplar;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;

/** The exemplars that an observer stores for each category: given points, or variables that the search moves. */
final class Memory {
    private final Standardised stimuli;

    /** Categories by exemplars by features, standardised. */
    private final double[][][] points;

    /** The variable of each fitted exemplar's first coordinate, categories by exemplars; empty where all are given. */
    private final int[][] firstAt;

    /** How much each counts, categories by exemplars. */
    private final double[][] weights;

    private Memory(
            Standardised stimuli, IntFunction<double[][]> points, IntFunction<double[]> weights, int[][] firstAt) {
        this.stimuli = stimuli;
        this.firstAt = firstAt;
        this.points =
                IntStream.range(0, stimuli.categories.size()).mapToObj(points).toArray(double[][][]::new);
        this.weights =
                IntStream.range(0, stimuli.categories.size()).mapToObj(weights).toArray(double[][]::new);
    }

    /** Every training exemplar, weighing as often as it was taught. */
    static Memory ofExemplars(Model model, Standardised stimuli) {
        stimuli.requireExemplars(model);
        return new Memory(stimuli, stimuli::training, stimuli::weights, new int[0][]);
    }

    static Memory ofPrototypes(Model model, Standardised stimuli) {
        stimuli.requireExemplars(model);
        return new Memory(stimuli, k -> new double[][] {stimuli.prototype(k)}, _ -> new double[] {1}, new int[0][]);
    }

    static Memory fitted(Model model, Standardised stimuli, Pooling pooling, Variables variables) {
        stimuli.requireFeatures(model);
        stimuli.requireExemplars(model);
        if (stimuli.together.size() > 1) {
            throw model.error("fitted exemplars belong to one set, so they cannot be fitted with ", Setting.JOINT);
        }
        int[][] firstAt = new int[stimuli.categories.size()][model.stored()];
        for (int k = 0; k < firstAt.length; k++) {
            double[][] training = stimuli.training(k);
            for (int m = 0; m < model.stored(); m++) {
                firstAt[k][m] = variables.size();
                var exemplar = new Exemplar(
                        k, variables.size(), training, !model.is(Option.REGION, "box"), pooling == Pooling.NEAREST);
                declare(model, stimuli, exemplar, m, variables);
            }
        }
        double[] equal = new double[model.stored()];
        Arrays.fill(equal, 1);
        return new Memory(stimuli, _ -> new double[model.stored()][stimuli.dimensions()], _ -> equal, firstAt);
    }

    private static void declare(Model model, Standardised stimuli, Exemplar exemplar, int m, Variables variables) {
        int held = 0;
        for (int j = 0; j < stimuli.dimensions(); j++) {
            String name = name(stimuli, exemplar.category(), m, j);
            int feature = j;
            var extent = Arrays.stream(exemplar.training())
                    .mapToDouble(y -> y[feature])
                    .summaryStatistics();
            Double fixed = model.fixed().get(name);
            if (fixed == null) {
                variables.add(name, Effect.COORDINATE, extent.getMin(), extent.getMax());
            } else {
                variables.add(name, Effect.COORDINATE, stimuli.standardise(j, fixed), stimuli.standardise(j, fixed));
                variables.hold(name);
                held++;
            }
        }

        if (held < stimuli.dimensions()) {
            if (held > 0 && exemplar.inHull()) {
                throw model.error("fix all of an exemplar's coordinates or none, or add :region=box");
            }
            variables.add(exemplar);
        }
    }

    private static String name(Standardised stimuli, int k, int m, int j) {
        return Parameters.exemplar(stimuli.categories.get(k), m + 1, stimuli.features.get(j));
    }

    boolean isFitted() {
        return firstAt.length > 0;
    }

    int categories() {
        return points.length;
    }

    /** How many pairs its exemplars make with so many stimuli. */
    long pairsWith(int stimuli) {
        return stimuli * Arrays.stream(points).mapToLong(own -> own.length).sum();
    }

    /** An exemplar that is not fitted. */
    double[] given(int category, int exemplar) {
        return points[category][exemplar];
    }

    int size(int category) {
        return points[category].length;
    }

    double[] weights(int category) {
        return weights[category];
    }

    /** The sum of a category's weights. */
    double mass(int category) {
        return Arrays.stream(weights[category]).sum();
    }

    int firstAt(int category, int exemplar) {
        return firstAt[category][exemplar];
    }

    double[] point(int category, int exemplar, double[] theta) {
        double[] point = points[category][exemplar];
        if (isFitted()) {
            System.arraycopy(theta, firstAt[category][exemplar], point, 0, point.length);
        }
        return point;
    }

    void publish(double[] theta, Map<String, Double> parameters) {
        forEachCoordinate((k, m, j) -> parameters.put(
                name(stimuli, k, m, j), stimuli.centre[j] + stimuli.spread[j] * theta[firstAt[k][m] + j]));
    }

    void read(Parameters parameters, double[] theta) {
        forEachCoordinate(
                (k, m, j) -> theta[firstAt[k][m] + j] = stimuli.standardise(j, parameters.get(name(stimuli, k, m, j))));
    }

    /** Fills up a smaller memory by repeating its exemplars in turn or, if it has none, the prototype. */
    Parameters generalise(Parameters special) {
        Map<String, Double> added = new HashMap<>();
        int had = (int) IntStream.range(0, size(0))
                .filter(m -> special.has(name(stimuli, 0, m, 0)))
                .count();
        forEachCoordinate((k, m, j) -> added.put(
                name(stimuli, k, m, j),
                had > 0
                        ? special.get(name(stimuli, k, m % had, j))
                        : stimuli.centre[j] + stimuli.spread[j] * stimuli.prototype(k)[j]));
        return special.with(added);
    }

    private interface CoordinateAction {
        void at(int category, int exemplar, int feature);
    }

    private void forEachCoordinate(CoordinateAction action) {
        for (int k = 0; k < firstAt.length; k++) {
            for (int m = 0; m < firstAt[k].length; m++) {
                for (int j = 0; j < stimuli.dimensions(); j++) {
                    action.at(k, m, j);
                }
            }
        }
    }
}
