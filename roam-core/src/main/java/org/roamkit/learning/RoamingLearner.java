package org.roamkit.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.roamkit.model.Cohort;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.State;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;

/**
 * The roaming learner. Each category keeps at most M traces, each with a place y, a count n and a strength s.
 *
 * <pre>
 * S_k = background + sum over its traces of s exp(-c sqrt(sum_j alpha_j (x_j - y_j)^2))      P = softmax(gamma ln S)
 * </pre>
 *
 * On feedback every strength is multiplied by 1 - forgetting, and the taught category's trace at x, made if need be,
 * gains 1 in n and in s. If that makes more than M, the two that are cheapest to blend become one. With no limit it is
 * the context model with forgetting (Nosofsky, Kruschke and McKinley 1992). Places do not depend on the parameters, so
 * the whole cohort shares them.
 */
final class RoamingLearner implements Cohort {
    private static final Parameter ALPHA =
            Parameter.attention("alpha", "a feature's share of attention; the shares sum to 1");
    private static final List<Parameter> PARAMETERS = List.of(
            ALPHA,
            Parameter.positive("c", 0.01, 100, "how fast similarity falls with distance")
                    .typically(3, 12),
            Parameter.positive(
                            "background",
                            1e-3,
                            100,
                            "the evidence that every category has before any trace, which keeps early answers unsure")
                    .typically(0.05, 1),
            Parameter.positive(
                            "forgetting",
                            1e-4,
                            0.9,
                            "the share of every trace's strength that each feedback takes away")
                    .allowing(Parameter.Range.of(0, 1))
                    .typically(0.005, 0.1),
            Parameter.sharpness(
                    "gamma", 0.1, 20, "response scaling: 1 is probability matching, and higher is more deterministic"));

    static final Learner LIMITED = family(
            "rxl",
            "M roaming traces",
            "roaming learner: each category keeps at most M fading traces, and blends the nearest two to make room",
            "The roaming learner, which is Roam's own, keeps at most M fading traces of each category, and blends the nearest two to make room. Its distances are Euclidean.",
            Family.Storage.TRACES);
    static final Learner RECENCY = family(
            "recency",
            "fading exemplars",
            "context model with forgetting: every stimulus leaves a trace, and recent ones count most",
            "The context model with forgetting is after Nosofsky, Kruschke and McKinley (1992), with Euclidean distances.",
            Family.Storage.EVERY_EXEMPLAR);

    /** A trace keeps its similarity to each stimulus, where there are so few that they must recur. */
    private static final int FEW_STIMULI = 64;

    /** Keeps a faded strength clear of the slow subnormal numbers. */
    private static final double FLOOR = 1e-150;

    private static final class Trace {
        final double[] place;
        final double[] strength;
        final IdentityHashMap<double[], double[]> similarity = new IdentityHashMap<>(2);
        double count;

        Trace(double[] place, int members) {
            this.place = place.clone();
            strength = new double[members];
        }
    }

    private final int capacity;
    private final boolean keepsSimilarities;
    private final double[][] alpha;

    /** Features by members: c^2 alpha. */
    private final double[][] weight;

    private final double[] background;
    private final double[] forgetting;
    private final double[] gamma;
    private final List<List<Trace>> byCategory;
    private final double[] similarity;
    private final double[] scratch;

    private static Learner family(String name, String title, String claim, String source, Family.Storage storage) {
        return new Learner(
                name,
                title,
                claim,
                source,
                storage,
                false,
                PARAMETERS,
                Learner.optionsAnd(Option.ATTENTION),
                RoamingLearner::new);
    }

    private RoamingLearner(Model model, StimulusSet set, Function<String, double[]> values) {
        capacity = model.stored() == 0 ? Integer.MAX_VALUE : model.stored();
        keepsSimilarities = model.stored() == 0 && set.size() <= FEW_STIMULI;
        alpha = set.features().stream().map(ALPHA::of).map(values).toArray(double[][]::new);
        double[] c = values.apply("c");
        weight = new double[alpha.length][c.length];
        for (int j = 0; j < alpha.length; j++) {
            Kernels.multiply(weight[j], c, c);
            Kernels.multiply(weight[j], alpha[j], weight[j]);
        }
        background = values.apply("background");
        forgetting = values.apply("forgetting");
        gamma = values.apply("gamma");
        byCategory = set.categories().stream()
                .<List<Trace>>map(_ -> new ArrayList<>())
                .toList();
        similarity = new double[c.length];
        scratch = new double[c.length];
    }

    @Override
    public void score(double[] stimulus, double[][] scores) {
        for (int k = 0; k < scores.length; k++) {
            double[] sum = scores[k];
            System.arraycopy(background, 0, sum, 0, sum.length);
            for (Trace trace : byCategory.get(k)) {
                Kernels.addProduct(sum, trace.strength, similarity(trace, stimulus));
            }
        }
        // Only differences between categories matter, which spares the last its logarithm.
        double[] last = scores[scores.length - 1];
        for (int k = 0; k < scores.length - 1; k++) {
            Kernels.divide(scores[k], scores[k], last);
            Kernels.log(scores[k], scores[k], scratch);
            Kernels.multiply(scores[k], gamma, scores[k]);
        }
        Arrays.fill(last, 0);
    }

    private double[] similarity(Trace trace, double[] stimulus) {
        double[] known = keepsSimilarities ? trace.similarity.get(stimulus) : null;
        if (known != null) {
            return known;
        }
        for (int j = 0; j < stimulus.length; j++) {
            double gap = stimulus[j] - trace.place[j];
            if (j == 0) {
                Kernels.scale(similarity, gap * gap, weight[j]);
            } else if (gap != 0) {
                Kernels.addScaled(similarity, gap * gap, weight[j]);
            }
        }
        takeRoots(similarity);
        Kernels.quickExp(-1, similarity, similarity);
        if (keepsSimilarities && trace.similarity.size() < FEW_STIMULI) {
            trace.similarity.put(stimulus, similarity.clone());
        }
        return similarity;
    }

    private static void takeRoots(double[] values) {
        for (int m = 0; m < values.length; m++) {
            values[m] = Math.sqrt(values[m]);
        }
    }

    @Override
    public void learn(double[] stimulus, int category) {
        List<Trace> own = byCategory.get(category);
        Trace taught = traceAt(stimulus, own);
        taught.count++;
        for (List<Trace> traces : byCategory) {
            for (Trace trace : traces) {
                fade(trace.strength, trace.equals(taught) ? 1 : FLOOR);
            }
        }
        if (own.size() > capacity) {
            blendCheapest(own);
        }
    }

    private Trace traceAt(double[] stimulus, List<Trace> own) {
        for (Trace trace : own) {
            if (squaredDistance(trace.place, stimulus) == 0) {
                return trace;
            }
        }
        own.add(new Trace(stimulus, gamma.length));
        return own.getLast();
    }

    private void fade(double[] strength, double gain) {
        for (int m = 0; m < strength.length; m++) {
            strength[m] = strength[m] * (1 - forgetting[m]) + gain;
        }
    }

    /** The first pair with the least n n' / (n + n') |y - y'|^2 blends into the older, at their mean by n. */
    private static void blendCheapest(List<Trace> own) {
        Trace older = own.get(0);
        Trace newer = own.get(1);
        double least = Double.POSITIVE_INFINITY;
        for (int a = 0; a < own.size(); a++) {
            for (int b = a + 1; b < own.size(); b++) {
                Trace one = own.get(a);
                Trace other = own.get(b);
                double cost =
                        squaredDistance(one.place, other.place) * one.count * other.count / (one.count + other.count);
                if (cost < least - Learner.TIE) {
                    least = cost;
                    older = one;
                    newer = other;
                }
            }
        }
        for (int j = 0; j < older.place.length; j++) {
            older.place[j] += (newer.place[j] - older.place[j]) * newer.count / (older.count + newer.count);
        }
        older.count += newer.count;
        Kernels.addScaled(older.strength, 1, newer.strength);
        own.remove(newer);
    }

    private static double squaredDistance(double[] one, double[] other) {
        double sum = 0;
        for (int j = 0; j < one.length; j++) {
            sum += (one[j] - other[j]) * (one[j] - other[j]);
        }
        return sum;
    }

    @Override
    public State state(int member) {
        List<State.Place> places = new ArrayList<>();
        for (int k = 0; k < byCategory.size(); k++) {
            for (Trace trace : byCategory.get(k)) {
                places.add(new State.Place(k, trace.place.clone(), trace.strength[member]));
            }
        }
        return new State(Learner.of(member, alpha), places);
    }
}
