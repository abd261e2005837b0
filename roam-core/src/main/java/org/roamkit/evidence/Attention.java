package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Kernels;

/**
 * The attention weights alpha together with their overall size, which is 1/sigma or c. In standardised features they
 * are one positive weight for each: {@code size^r alpha_j unit_j}, where a feature's unit is its spread to the power r.
 *
 * <p>The size gets a variable of its own where it may run to zero or infinity while alpha stays put.
 */
final class Attention {
    /** Not zero, because a distance has no derivative there. */
    private static final double LEAST_WEIGHT = 1e-16;

    private static final double MOST_WEIGHT = 1e12;
    private static final double LOG_SIZE_BOUND = 14;

    private final List<String> features;
    private final double[] unit;
    private final int r;
    private final boolean isEqual;
    private final boolean hasSize;
    private final int[] weightAt;
    private final int logSizeAt;

    Attention(Model model, List<String> features, double[] unit, int r, boolean ownSize, Variables variables) {
        this.features = features;
        this.unit = unit;
        this.r = r;
        isEqual = model.is(Option.ATTENTION, "equal");
        if (isEqual && model.fixed().keySet().stream().anyMatch(name -> name.startsWith("alpha."))) {
            throw model.error("attention=equal leaves no alpha to fix; give one or the other");
        }
        hasSize = ownSize || isEqual;
        double largest = Arrays.stream(unit).max().orElseThrow();
        weightAt = new int[unit.length];
        for (int j = 0; j < unit.length; j++) {
            double equal = unit[j] / largest;
            weightAt[j] = variables.add(
                    "weight " + features.get(j),
                    Effect.WEIGHT,
                    isEqual ? equal : LEAST_WEIGHT,
                    isEqual ? equal : MOST_WEIGHT);
        }
        double bound = hasSize ? LOG_SIZE_BOUND : 0;
        logSizeAt = variables.add("log size", Effect.LOG, -bound, bound);
        if (hasSize && !isEqual) {
            variables.addRedundancy("attention");
        }
    }

    int logSizeAt() {
        return logSizeAt;
    }

    /** Under equal attention the proportions of the {@link #weights}, the largest being 1; otherwise empty. */
    double[] equalWeights() {
        double largest = Arrays.stream(unit).max().orElseThrow();
        return isEqual ? Arrays.stream(unit).map(each -> each / largest).toArray() : new double[0];
    }

    /** The weight of each standardised feature. */
    void weights(double[] theta, double[] weights) {
        double factor = hasSize ? Math.exp(r * theta[logSizeAt]) : 1;
        for (int j = 0; j < weights.length; j++) {
            weights[j] = factor * theta[weightAt[j]];
        }
    }

    /** Adds the derivatives in its variables, given those of a category's scores, over a gain, in the {@link #weights}. */
    void differentiate(double[] theta, int category, double gain, double[][] byWeight, Scores scores) {
        double factor = hasSize ? gain * Math.exp(r * theta[logSizeAt]) : gain;
        // The largest weight is 1 after normalise, and stays so: the size moves in its place.
        int held = hasSize ? largest(theta) : -1;
        for (int j = 0; j < weightAt.length; j++) {
            if (hasSize) {
                scores.addDerivative(category, logSizeAt, r * factor * theta[weightAt[j]], byWeight[j]);
            }
            if (!isEqual && j != held) {
                scores.addDerivative(category, weightAt[j], factor, byWeight[j]);
            }
        }
    }

    private int largest(double[] theta) {
        int largest = 0;
        for (int j = 1; j < weightAt.length; j++) {
            largest = theta[weightAt[j]] > theta[weightAt[largest]] ? j : largest;
        }
        return largest;
    }

    /** Moves the weights' common factor into the size. */
    void normalise(double[] theta) {
        double largest = theta[weightAt[largest(theta)]];
        if (hasSize && largest != 1) {
            for (int v : weightAt) {
                theta[v] /= largest;
            }
            theta[logSizeAt] += Math.log(largest) / r;
        }
    }

    /** Among many features a random start begins with a few, and the descent lets in others as it needs them. */
    void draw(Start start, RandomGenerator random, double size, double[] theta) {
        setShares(
                switch (start.kind()) {
                    case CENTRAL -> _ -> 1;
                    case MOSTLY_ONE_FEATURE -> j -> j == start.feature() ? 1 : Tuning.MINOR_WEIGHT;
                    case ONE_FEATURE -> j -> j == start.feature() ? 1 : 0;
                    case RANDOM -> randomShares(false, random);
                    case UNEVEN -> randomShares(true, random);
                    case STEEP -> randomShares(random.nextBoolean(), random);
                },
                size,
                theta);
    }

    private IntToDoubleFunction randomShares(boolean isUneven, RandomGenerator random) {
        double spread = isUneven ? Tuning.UNEVEN_WEIGHT_SPREAD : Tuning.WEIGHT_SPREAD;
        int surely = random.nextInt(unit.length);
        return j -> j == surely || random.nextInt(unit.length) < Tuning.FEW_FEATURES
                ? Math.exp(spread * random.nextGaussian())
                : 0;
    }

    /** Shares from a Dirichlet(2): uneven, but with no feature ignored. */
    void drawTypical(RandomGenerator random, double size, double[] theta) {
        setShares(_ -> random.nextExponential() + random.nextExponential(), size, theta);
    }

    private void setShares(IntToDoubleFunction share, double size, double[] theta) {
        double[] weights = new double[unit.length];
        Arrays.setAll(weights, isEqual ? j -> unit[j] : share);
        Kernels.scale(weights, Math.pow(size, r) / Arrays.stream(weights).sum(), weights);
        set(weights, theta);
    }

    /** Multiplies the size. */
    void scale(double[] theta, double factor) {
        double[] weights = new double[unit.length];
        weights(theta, weights);
        Kernels.scale(weights, Math.pow(factor, r), weights);
        set(weights, theta);
    }

    /** Adds alpha and the shares, and returns the size in the user's units. */
    double publish(double[] theta, Map<String, Double> parameters) {
        double[] weights = new double[unit.length];
        weights(theta, weights);
        double inUsersUnits = 0;
        for (int j = 0; j < unit.length; j++) {
            inUsersUnits += weights[j] / unit[j];
        }
        for (int j = 0; j < unit.length; j++) {
            parameters.put(
                    "alpha." + features.get(j), isEqual ? 1.0 / unit.length : weights[j] / unit[j] / inUsersUnits);
        }
        double total = Arrays.stream(weights).sum();
        for (int j = 0; j < unit.length; j++) {
            parameters.put("share." + features.get(j), weights[j] / total);
        }
        return Math.pow(inUsersUnits, 1.0 / r);
    }

    void read(Parameters parameters, double size, double[] theta) {
        double[] weights = new double[unit.length];
        Arrays.setAll(weights, j -> Math.pow(size, r) * parameters.get("alpha." + features.get(j)) * unit[j]);
        set(weights, theta);
    }

    int[] sharesAmong(List<String> names) {
        return features.stream()
                .mapToInt(feature -> names.indexOf("share." + feature))
                .toArray();
    }

    /** From the shares at these places among some values, and the size in standardised features. */
    void read(double[] values, int[] shares, double size, double[] theta) {
        double factor = hasSize ? 1 : Math.pow(size, r);
        for (int j = 0; j < shares.length; j++) {
            theta[weightAt[j]] = factor * values[shares[j]];
        }
        theta[logSizeAt] = hasSize ? Math.log(size) : 0;
        normalise(theta);
    }

    /** The typical distance between stimuli, in the user's units. */
    double typicalDistance(Parameters parameters) {
        double sum = 0;
        for (int j = 0; j < unit.length; j++) {
            sum += parameters.get("alpha." + features.get(j)) * unit[j];
        }
        return Math.pow(sum, 1.0 / r);
    }

    private void set(double[] weights, double[] theta) {
        for (int j = 0; j < weights.length; j++) {
            theta[weightAt[j]] = weights[j];
        }
        theta[logSizeAt] = 0;
        normalise(theta);
    }
}
