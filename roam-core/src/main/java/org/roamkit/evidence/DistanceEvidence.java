package org.roamkit.evidence;

import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;

/**
 * Evidence from the distances to stored exemplars, which is what the exemplar, prototype and roaming models share:
 * {@code score = gain * pooled distances + bias}.
 *
 * <p>Without decay the attention weights carry 1/sigma and the gain is 1. With it they carry c, and the gain is 1/sigma
 * or, for log similarity, gamma.
 */
final class DistanceEvidence implements Formula {
    /** For fitted exemplars, memory holds two numbers for each pair of one of them and a stimulus. */
    private static final long MOST_PAIRS = 50_000_000;

    /** With a sigma below exp(-20), rounding in the published parameters would begin to show in the likelihood. */
    private static final double LOG_GAIN_BOUND = 20;

    private static final double LOG_GAMMA_BOUND = 9;

    /** A c, in typical distances, at which exp(-c d) is as good as 1 - c d. */
    private static final double VANISHING_DECAY = 2e-6;

    private static final double FAR = 3;

    /** Evidence that varies this many times more than its differences between categories is mostly cancelling. */
    private static final double CANCELLING = 4;

    private final Memory memory;
    private final Pooling pooling;
    private final List<Model> specialCases;
    private final Metric metric;
    private final Attention attention;
    private final Bias bias;
    private final int logGainAt;
    private final double imbalance;

    private final double[] weights;
    private final double[][][] distance;
    private final double[][][] slope;
    private final double[][] evidence;
    private final double[][] byWeight;
    private final double[][] scratch;
    private double smoothing;

    /** Takes the place of the distances and slopes, where those would be too many or too slow. */
    private final @Nullable ExemplarSums sums;

    DistanceEvidence(
            Model model,
            Standardised stimuli,
            Variables variables,
            Memory memory,
            Pooling pooling,
            List<Model> specialCases) {
        this.memory = memory;
        this.pooling = pooling;
        this.specialCases = specialCases;
        stimuli.requireFeatures(model);
        if (model.is(Option.P, "2") && !pooling.decays()) {
            throw model.error("p shapes the decay of similarity; add :decay=exponential");
        }
        int r = model.is(Option.R, "1") ? 1 : 2;
        metric = new Metric(stimuli.x, r, model.is(Option.P, "2") ? 2 : 1);
        double[] unit = Arrays.stream(stimuli.spread).map(sd -> Math.pow(sd, r)).toArray();
        attention = new Attention(model, stimuli.features, unit, r, pooling.decays(), variables);
        bias = new Bias(model, stimuli, variables);
        logGainAt = declareGain(model, pooling, variables);
        imbalance = pooling == Pooling.SIMILARITY && memory.mass(0) != memory.mass(1) ? imbalance(stimuli.together) : 0;

        int categories = stimuli.categories.size();
        sums = ExemplarSums.suit(memory, stimuli, model.is(Option.ATTENTION, "equal"))
                ? new ExemplarSums(model, metric, memory, pooling, attention.equalWeights())
                : null;
        if (sums == null && memory.pairsWith(stimuli.size) > MOST_PAIRS) {
            throw model.error("the limit is 50 million pairs of a stimulus and a fitted exemplar in one fit");
        }
        distance = new double[categories][][];
        slope = new double[categories][][];
        Arrays.setAll(distance, k -> new double[sums == null ? memory.size(k) : 0][stimuli.size]);
        Arrays.setAll(slope, k -> new double[distance[k].length][stimuli.size]);
        weights = new double[stimuli.dimensions()];
        evidence = new double[categories][stimuli.size];
        byWeight = new double[sums == null ? stimuli.dimensions() : 0][stimuli.size];
        scratch = new double[2][stimuli.size];
    }

    private static int declareGain(Model model, Pooling pooling, Variables variables) {
        boolean gammaIsFree = model.is(Option.GAMMA, "free");
        if (pooling != Pooling.LOG_SIMILARITY) {
            if (gammaIsFree || model.fixed().containsKey("gamma")) {
                throw model.error("gamma belongs to the Luce rule; add :rule=luce");
            }
            double bound = pooling.decays() ? LOG_GAIN_BOUND : 0;
            return variables.add("log gain", Effect.LOG, -bound, bound);
        }
        variables.hold("gamma");
        double given = Math.log(model.fixed().getOrDefault("gamma", 1.0));
        return variables.add(
                "log gamma", Effect.LOG, gammaIsFree ? -LOG_GAMMA_BOUND : given, gammaIsFree ? LOG_GAMMA_BOUND : given);
    }

    /** How much more the first category's exemplars weigh than the second's, where all sets agree on that. */
    private static double imbalance(List<StimulusSet> sets) {
        double[] each = sets.stream()
                .mapToDouble(set -> Arrays.stream(set.weights(set.categories().get(0)))
                                .sum()
                        - Arrays.stream(set.weights(set.categories().get(1))).sum())
                .distinct()
                .toArray();
        return each.length == 1 ? each[0] : 0;
    }

    /**
     * As c goes to 0 the larger category's summed similarity exceeds the other's by a constant, which t must cancel
     * ever more exactly. Taking that constant out, as if from far exemplars, leaves the bias an ordinary number.
     */
    private double origin(double[] theta) {
        return imbalance == 0 ? 0 : imbalance * Math.exp(-farDistance(theta));
    }

    private double farDistance(double[] theta) {
        return FAR * Math.exp(metric.p() * theta[attention.logSizeAt()]);
    }

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        this.smoothing = memory.isFitted() ? smoothing : 0;
        attention.weights(theta, weights);
        if (sums != null) {
            sums.sum(weights);
        }
        for (int k = 0; k < distance.length; k++) {
            for (int m = 0; m < distance[k].length; m++) {
                metric.distances(weights, memory.point(k, m, theta), this.smoothing, distance[k][m]);
            }
            if (sums == null) {
                pooling.pool(distance[k], memory.weights(k), this.smoothing, evidence[k], slope[k], scratch);
            } else {
                System.arraycopy(sums.evidence[k], 0, evidence[k], 0, evidence[k].length);
            }
            if (k == 0 && imbalance != 0) {
                double origin = origin(theta);
                Arrays.setAll(evidence[0], i -> evidence[0][i] - origin);
            }
            scores.add(k, Math.exp(theta[logGainAt]), evidence[k]);
        }
        bias.score(theta, scores);
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        double gain = Math.exp(theta[logGainAt]);
        for (int k = 0; k < distance.length; k++) {
            for (double[] sum : byWeight) {
                Arrays.fill(sum, 0);
            }
            for (int m = 0; m < distance[k].length; m++) {
                differentiateExemplar(theta, gain, k, m, scores);
            }
            if (sums == null) {
                attention.differentiate(theta, k, 1, byWeight, scores);
            } else if (sums.isEqual) {
                scores.addDerivative(k, attention.logSizeAt(), gain * metric.r(), sums.derivatives[k][0]);
            } else {
                attention.differentiate(theta, k, gain, sums.derivatives[k], scores);
            }
            if (pooling.decays()) {
                scores.addDerivative(k, logGainAt, gain, evidence[k]);
            }
        }
        if (imbalance != 0) {
            Arrays.fill(scratch[0], origin(theta) * farDistance(theta) * metric.p());
            scores.addDerivative(0, attention.logSizeAt(), gain, scratch[0]);
        }
        bias.differentiate(scores);
    }

    private void differentiateExemplar(double[] theta, double gain, int k, int m, Scores scores) {
        double[] y = memory.point(k, m, theta);
        double[] pull = scratch[0];
        metric.throughPower(gain, slope[k][m], distance[k][m], pull);
        for (int j = 0; j < y.length; j++) {
            metric.addByWeight(j, y[j], smoothing, pull, byWeight[j]);
            if (memory.isFitted()) {
                double[] column = scores.jacobian(k).column(memory.firstAt(k, m) + j);
                metric.byCoordinate(j, y[j], scores.sign(k) * weights[j], smoothing, pull, column);
            }
        }
    }

    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        boolean isSteep = start.kind() == Start.Kind.STEEP || start.kind() == Start.Kind.ONE_FEATURE;
        double logSize = switch (start.kind()) {
            case CENTRAL -> 0;
            case STEEP -> Tuning.STEEP_LOG_SIZE.draw(random);
            case ONE_FEATURE -> Tuning.ONE_FEATURE_LOG_SIZE.draw(random);
            case MOSTLY_ONE_FEATURE, RANDOM, UNEVEN ->
                random.nextGaussian() * (pooling.decays() ? Tuning.LOG_SIZE_SPREAD_WITH_DECAY : Tuning.LOG_SIZE_SPREAD);
        };
        attention.draw(start, random, Math.exp(logSize + Tuning.LOG_SIZE), theta);
        if (pooling == Pooling.SIMILARITY) {
            // About the gain at which the scores are of size 1.
            double stored = memory.size(0);
            theta[logGainAt] = logSize < 0 ? 1 - logSize - Math.log(stored) : 1 - Math.log(stored) / (1 + logSize);
            // Under a steep decay even the nearest stimuli are far, and it takes a huge gain to make them count.
            theta[logGainAt] += isSteep ? random.nextDouble(Math.min(Math.exp(logSize), LOG_GAIN_BOUND)) : 0;
        }
    }

    /** Where similarity decays, it falls to between a half and a tenth over a typical distance on one feature. */
    @Override
    public void drawTypical(RandomGenerator random, double[] theta) {
        attention.drawTypical(random, Math.pow(random.nextDouble(0.8, 2.4), 1.0 / metric.p()), theta);
        bias.drawTypical(random, theta);
        theta[logGainAt] = pooling == Pooling.LOG_SIMILARITY ? random.nextDouble(1) : 0;
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        if (pooling == Pooling.SIMILARITY) {
            theta[logGainAt] += Math.log(factor);
        } else {
            attention.scale(theta, Math.pow(factor, 1.0 / metric.p()));
        }
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        double size = attention.publish(theta, parameters);
        double sigma = pooling.decays() ? Math.exp(-theta[logGainAt]) : 1 / size;
        if (pooling.decays()) {
            parameters.put("c", Math.pow(size, metric.p()));
        }
        bias.publish(theta, sigma, origin(theta), parameters);
        if (pooling == Pooling.LOG_SIMILARITY) {
            parameters.put("gamma", Math.exp(theta[logGainAt]));
        } else {
            parameters.put("sigma", sigma);
        }
        memory.publish(theta, parameters);
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        double sigma = pooling == Pooling.LOG_SIMILARITY ? 1 / parameters.get("gamma") : parameters.get("sigma");
        attention.read(
                parameters, pooling.decays() ? Math.pow(parameters.get("c"), 1.0 / metric.p()) : 1 / sigma, theta);
        theta[logGainAt] = pooling.decays() ? -Math.log(sigma) : 0;
        bias.read(parameters, sigma, origin(theta), theta);
        memory.read(parameters, theta);
    }

    @Override
    public Optional<Reader> quickReader(List<String> names) {
        int[] shares = attention.sharesAmong(names);
        int[] biases = bias.placesAmong(names);
        int c = names.indexOf("c");
        boolean hasGamma = pooling == Pooling.LOG_SIMILARITY;
        int noise = names.indexOf(hasGamma ? "gamma" : "sigma");
        return Optional.of((values, theta) -> {
            double sigma = hasGamma ? 1 / values[noise] : values[noise];
            double size = !pooling.decays() ? 1 / sigma : metric.p() == 1 ? values[c] : Math.sqrt(values[c]);
            attention.read(values, shares, size, theta);
            theta[logGainAt] = pooling.decays() ? -Math.log(sigma) : 0;
            bias.read(values, biases, sigma, origin(theta), theta);
        });
    }

    @Override
    public List<Start> starts() {
        int random = pooling == Pooling.LOG_SIMILARITY
                ? Tuning.STARTS_FOR_LUCE
                : memory.size(0) == 1 ? Tuning.STARTS_FOR_PROTOTYPE : Tuning.STARTS_FOR_EXEMPLARS;
        return Stream.of(Stream.of(Start.CENTRAL), Start.onEachFeature(weights.length), Start.random(random))
                .flatMap(some -> some)
                .toList();
    }

    @Override
    public List<Model> specialCases() {
        return specialCases;
    }

    @Override
    public Parameters generalise(Parameters special) {
        Parameters filled = memory.generalise(special);
        if (pooling != Pooling.SIMILARITY) {
            return filled;
        }
        // The special case pooled one similarity where there are now M, or distances where exp(-c d) is now 1 - c d.
        double c = special.has("c") ? special.get("c") : VANISHING_DECAY / attention.typicalDistance(special);
        double factor = special.has("c") ? memory.mass(0) : c * memory.mass(0);
        filled = filled.with(Map.of("c", c, "sigma", factor * special.get("sigma")));
        return special.has("t")
                ? filled.with(Map.of("t", factor * special.get("t") + memory.mass(0) - memory.mass(1)))
                : filled;
    }

    @Override
    public boolean hasCancellingExemplars() {
        if (!memory.isFitted()) {
            return false;
        }
        double telling = 0;
        for (double[] other : evidence) {
            Arrays.setAll(scratch[0], i -> evidence[0][i] - other[i]);
            telling = Math.max(telling, range(scratch[0]));
        }
        return range(evidence[0]) > CANCELLING * telling;
    }

    private static double range(double[] values) {
        return Arrays.stream(values).max().orElse(0)
                - Arrays.stream(values).min().orElse(0);
    }

    @Override
    public void normalise(double[] theta) {
        attention.normalise(theta);
    }
}
