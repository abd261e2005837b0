package org.roamkit.evidence;

import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.RULE;

import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;

/**
 * The decision-boundary models, which are regressions: {@code score = b.x + sum_{i<=j} q_ij x_i x_j - t}. With three or
 * more categories, each but the last has such a score.
 */
final class Boundary implements Formula {
    private static final Parameter SLOPE = coefficient(
            "b.FEATURE", "how much one unit of a feature counts toward a category: the first, unless it is named");
    private static final Parameter CURVATURE = coefficient(
            "q.FEATURE.FEATURE", "how much the product of two features counts toward it, which bends the boundary");
    private static final Parameter THRESHOLD =
            coefficient("t", "the threshold: the weighted sum of the features at the boundary");
    private static final Parameter THRESHOLDS =
            coefficient("t.CATEGORY", "with three or more categories, the threshold of each but the last");

    static final EvidenceFamily PBI = EvidenceFamily.of(
                    "pbi",
                    "linear boundary",
                    "linear decision boundary: a straight line through the features divides the categories",
                    Storage.OTHER,
                    List.of(SLOPE, THRESHOLD, THRESHOLDS),
                    (model, stimuli, variables) -> new Boundary(model, stimuli, variables, false),
                    RULE,
                    FEATURES)
            .alsoCalled("glc");

    static final EvidenceFamily QBI = EvidenceFamily.of(
                    "qbi",
                    "quadratic boundary",
                    "quadratic decision boundary: a curve through the features divides the categories",
                    Storage.OTHER,
                    List.of(SLOPE, CURVATURE, THRESHOLD, THRESHOLDS),
                    (model, stimuli, variables) -> new Boundary(model, stimuli, variables, true),
                    RULE,
                    FEATURES)
            .alsoCalled("gqc");

    /** The product of two features, where the feature after the last is the constant 1. */
    private record Term(int i, int j) {}

    private final Standardised stimuli;
    private final int one;
    private final List<Term> terms = new ArrayList<>();
    private final List<Model> specialCases;

    /** Terms by stimuli. */
    private final double[][] values;

    /** Categories by terms. */
    private final int[][] at;

    private Boundary(Model model, Standardised stimuli, Variables variables, boolean isQuadratic) {
        stimuli.requireFeatures(model);
        this.stimuli = stimuli;
        one = stimuli.dimensions();
        for (int i = 0; i < one; i++) {
            terms.add(new Term(i, one));
        }
        for (int i = 0; isQuadratic && i < one; i++) {
            for (int j = i; j < one; j++) {
                terms.add(new Term(i, j));
            }
        }
        terms.add(new Term(one, one));
        Surface.requireFewVariables(model, (long) terms.size() * (stimuli.categories.size() - 1));
        specialCases = isQuadratic ? List.of(model.as(PBI, 0, name -> !name.startsWith("q."))) : List.of();

        values = new double[terms.size()][stimuli.size];
        at = new int[stimuli.categories.size() - 1][terms.size()];
        for (int a = 0; a < terms.size(); a++) {
            Term term = terms.get(a);
            Arrays.setAll(values[a], s -> coordinate(term.i, s) * coordinate(term.j, s));
            for (int k = 0; k < at.length; k++) {
                // Coefficients tell these categories apart, so joint sets share them only where those are the same.
                at[k][a] = variables.addUnbounded(name(k, term) + " of " + stimuli.categories, Effect.LINEAR);
            }
        }
    }

    private static Parameter coefficient(String name, String meaning) {
        return Parameter.of(name, Parameter.Kind.LINEAR, Parameter.Range.ANY, meaning);
    }

    static final Map<String, String> GEOMETRY = Map.of(
            "criterion", "how far the boundary lies from the origin, in the features' units",
            "angle", "the direction of the boundary, in degrees from the first feature's axis toward the second's",
            "noise", "the standard deviation of a stimulus's perceived distance from the boundary");

    /** A straight boundary between two categories as the field quotes it: its criterion, its angle and its noise. */
    static Map<String, Double> geometry(Model model, Parameters parameters, Parameters estimate) {
        double[] b = slopes(parameters);
        double length = Arrays.stream(b).reduce(0, Math::hypot);
        if (!parameters.has("t") || length == 0) {
            return Map.of();
        }
        Map<String, Double> geometry = new LinkedHashMap<>();
        // Measured the way that the main feature rises, so that it does not depend on which category comes first.
        double[] original = slopes(estimate);
        int main = IntStream.range(0, b.length)
                .boxed()
                .max(Comparator.comparingDouble(j -> Math.abs(original[j])))
                .orElseThrow();
        geometry.put("criterion", parameters.get("t") / Math.copySign(length, b[main]));
        if (b.length == 2) {
            // A line at 179 degrees is close to one at 1, which an interval must respect.
            geometry.put("angle", angle(b) + 180 * Math.rint((angle(original) - angle(b)) / 180));
        }
        if (!model.is(RULE, "luce")) {
            geometry.put("noise", 1 / length);
        }
        geometry.values().removeIf(value -> !Double.isFinite(value));
        return geometry;
    }

    private static double[] slopes(Parameters parameters) {
        return parameters.values().keySet().stream()
                .filter(name -> name.startsWith("b."))
                .mapToDouble(parameters::get)
                .toArray();
    }

    /** Of the line itself, in degrees from the first feature's axis toward the second's: at least 0, and below 180. */
    private static double angle(double[] b) {
        return (Math.toDegrees(Math.atan2(b[0], -b[1])) + 180) % 180;
    }

    private double coordinate(int feature, int stimulus) {
        return feature == one ? 1 : stimuli.x[feature][stimulus];
    }

    private String name(int category, Term term) {
        String whose = stimuli.categories.size() == 2 ? "" : "." + stimuli.categories.get(category);
        if (term.i == one) {
            return "t" + whose;
        }
        String first = whose + "." + stimuli.features.get(term.i);
        return term.j == one ? "b" + first : "q" + first + "." + stimuli.features.get(term.j);
    }

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        for (int k = 0; k < at.length; k++) {
            for (int a = 0; a < values.length; a++) {
                scores.add(k, theta[at[k][a]], values[a]);
            }
        }
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        for (int k = 0; k < at.length; k++) {
            for (int a = 0; a < values.length; a++) {
                scores.addDerivative(k, at[k][a], 1, values[a]);
            }
        }
    }

    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        for (int[] category : at) {
            for (int v : category) {
                theta[v] = start.isRandom() ? 2 * random.nextGaussian() : 0;
            }
        }
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        for (int[] category : at) {
            for (int v : category) {
                theta[v] *= factor;
            }
        }
    }

    /** A boundary midway between the prototypes, tilted by uneven attention, and bent a little if it can be. */
    @Override
    public void drawTypical(RandomGenerator random, double[] theta) {
        double[] last = stimuli.prototype(at.length);
        double[] attention = random.doubles(one).map(u -> -Math.log1p(-u) / one).toArray();
        for (int k = 0; k < at.length; k++) {
            double[] own = stimuli.prototype(k);
            theta[at[k][terms.size() - 1]] = 0;
            for (int j = 0; j < one; j++) {
                theta[at[k][j]] = attention[j] * (own[j] - last[j]);
                theta[at[k][terms.size() - 1]] -= theta[at[k][j]] * (own[j] + last[j]) / 2;
            }
            for (int a = one; a < terms.size() - 1; a++) {
                theta[at[k][a]] = 0.2 * random.nextGaussian() / one;
            }
        }
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        double[] slope = Arrays.stream(stimuli.spread).map(spread -> 1 / spread).toArray();
        double[] shift = new double[one];
        Arrays.setAll(shift, j -> -stimuli.centre[j] / stimuli.spread[j]);
        for (int k = 0; k < at.length; k++) {
            double[] published =
                    substitute(Arrays.stream(at[k]).mapToDouble(v -> theta[v]).toArray(), slope, shift);
            for (int a = 0; a < published.length; a++) {
                parameters.put(name(k, terms.get(a)), sign(a) * published[a]);
            }
        }
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        for (int k = 0; k < at.length; k++) {
            double[] published = new double[terms.size()];
            for (int a = 0; a < published.length; a++) {
                published[a] = sign(a) * parameters.get(name(k, terms.get(a)));
            }
            double[] standard = substitute(published, stimuli.spread, stimuli.centre);
            for (int a = 0; a < standard.length; a++) {
                theta[at[k][a]] = standard[a];
            }
        }
    }

    @Override
    public Optional<Reader> quickReader(List<String> names) {
        int[][] places = new int[at.length][];
        Arrays.setAll(
                places,
                k -> terms.stream()
                        .mapToInt(term -> names.indexOf(name(k, term)))
                        .toArray());
        return Optional.of((given, theta) -> {
            for (int k = 0; k < at.length; k++) {
                for (int a = 0; a < at[k].length; a++) {
                    theta[at[k][a]] = sign(a) * given[places[k][a]];
                }
            }
        });
    }

    /** The constant term is published as a threshold. */
    private double sign(int term) {
        return term == terms.size() - 1 ? -1 : 1;
    }

    /** The coefficients of the same polynomial in new features u, where each old one is slope * u + shift. */
    private double[] substitute(double[] coefficients, double[] slope, double[] shift) {
        int constant = terms.size() - 1;
        double[] result = new double[terms.size()];
        result[constant] = coefficients[constant];
        for (int a = 0; a < constant; a++) {
            int i = terms.get(a).i;
            int j = terms.get(a).j;
            double otherShift = j == one ? 1 : shift[j];
            result[constant] += coefficients[a] * shift[i] * otherShift;
            result[i] += coefficients[a] * slope[i] * otherShift;
            if (j != one) {
                result[j] += coefficients[a] * shift[i] * slope[j];
                result[a] += coefficients[a] * slope[i] * slope[j];
            }
        }
        return result;
    }

    @Override
    public List<Start> starts() {
        return List.of(Start.CENTRAL);
    }

    @Override
    public List<Model> specialCases() {
        return specialCases;
    }

    @Override
    public Parameters generalise(Parameters special) {
        Map<String, Double> zeros = new HashMap<>();
        for (int k = 0; k < at.length; k++) {
            for (Term term : terms) {
                zeros.put(name(k, term), 0.0);
            }
        }
        return special.orElse(zeros);
    }
}
