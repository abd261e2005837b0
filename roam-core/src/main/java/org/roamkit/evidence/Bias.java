package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;

/** The leaning toward each category: the threshold t of the probit rule, or the biases beta of the Luce rule. */
final class Bias {
    /** Keeps every beta a positive double. */
    private static final double LARGEST_LOG_RATIO = 300;

    private final List<String> categories;
    private final boolean isLuce;
    private final double[] ones;

    /** One variable for each category but the last, which is the reference. It is added to the category's score. */
    private final int[] at;

    Bias(Model model, Standardised stimuli, Variables variables) {
        categories = stimuli.categories;
        isLuce = model.isLuce(categories.size());
        boolean isEqual = model.is(Option.BIAS, "equal");
        if (isEqual && !isLuce) {
            throw model.error("bias belongs to the Luce rule; add :rule=luce, or fix the probit's threshold with :t=0");
        }
        if (isEqual && model.fixed().keySet().stream().anyMatch(name -> name.startsWith("beta."))) {
            throw model.error("bias=equal leaves no beta to fix; give one or the other");
        }
        double bound = isEqual ? 0 : isLuce ? LARGEST_LOG_RATIO : Double.POSITIVE_INFINITY;
        at = new int[categories.size() - 1];
        // The name holds all the categories, so that joint sets share a bias only where those are the same.
        Arrays.setAll(at, k -> variables.add("bias " + k + " of " + categories, Effect.LINEAR, -bound, bound));
        ones = new double[stimuli.size];
        Arrays.fill(ones, 1);
    }

    void score(double[] theta, Scores scores) {
        for (int k = 0; k < at.length; k++) {
            scores.add(k, theta[at[k]], ones);
        }
    }

    void differentiate(Scores scores) {
        for (int k = 0; k < at.length; k++) {
            scores.addDerivative(k, at[k], 1, ones);
        }
    }

    /** A slight leaning, such as most people have. */
    void drawTypical(RandomGenerator random, double[] theta) {
        for (int v : at) {
            theta[v] = 0.15 * random.nextGaussian();
        }
    }

    /** The origin is the part of t that the model has already taken off the evidence. */
    void publish(double[] theta, double sigma, double origin, Map<String, Double> parameters) {
        if (!isLuce) {
            parameters.put("t", origin - theta[at[0]] * sigma);
            return;
        }
        double total =
                1 + Arrays.stream(at).mapToDouble(v -> Math.exp(theta[v])).sum();
        for (int k = 0; k < categories.size(); k++) {
            parameters.put("beta." + categories.get(k), (k < at.length ? Math.exp(theta[at[k]]) : 1) / total);
        }
    }

    void read(Parameters parameters, double sigma, double origin, double[] theta) {
        double[] own = names().stream().mapToDouble(parameters::get).toArray();
        read(own, IntStream.range(0, own.length).toArray(), sigma, origin, theta);
    }

    private List<String> names() {
        return isLuce ? categories.stream().map(category -> "beta." + category).toList() : List.of("t");
    }

    int[] placesAmong(List<String> names) {
        return names().stream().mapToInt(names::indexOf).toArray();
    }

    /** From its parameters at these places among some values. */
    void read(double[] values, int[] places, double sigma, double origin, double[] theta) {
        for (int k = 0; k < at.length; k++) {
            double own = values[places[k]];
            theta[at[k]] = isLuce ? Math.log(own / values[places[at.length]]) : (origin - own) / sigma;
        }
    }
}
