package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.roamkit.numeric.Kernels;

/**
 * Tells from the numbers alone that dissimilarities run backwards, as similarities taken for them do.
 *
 * <p>In a space, two stimuli that are both near a third are near each other. So, once each stimulus's own remoteness is
 * taken out, the product of the three nearnesses round a triangle tends to be positive. Reversing the numbers reverses
 * its sign, and noise leaves it near zero. That is quick to sum; only where it is negative are both readings fitted.
 */
public final class Polarity {
    /** The stress-1 of each reading, at the interval level and in two dimensions. */
    public record Misfit(double asRead, double reversed) {
        private boolean isBetterReversed(double share) {
            return reversed < share * asRead - UNSEEN;
        }
    }

    /** Fewer pairs than those of six stimuli can fit either way by luck. */
    private static final int FEWEST_PAIRS = 15;

    /** In standard errors. */
    private static final double BEYOND_CHANCE = 4;

    /**
     * Few stimuli have too few triangles to pass that. Then the log of the ratio of the stresses, times the root of the
     * fit's degrees of freedom, must pass this, which pure noise does about once in 300 tables at most.
     */
    private static final double FAR_BETTER = 3;

    /** A difference in stress-1 that two decimals would not show. */
    private static final double UNSEEN = 0.01;

    private static final double FAINT = 0.2;
    private static final int CENTRING_PASSES = 10;
    private static final double ROUNDING = 1e-9;

    private final Dissimilarities data;

    /** Positive where the numbers run the right way, in standard errors. */
    private final double evidence;

    public Polarity(Dissimilarities all) {
        data = QuickFit.sample(all);
        evidence = data.trials() < FEWEST_PAIRS ? 0 : triangles(nearness());
    }

    /**
     * How the two readings fit, if the reverse is so much the better that these numbers must be backwards.
     *
     * @param tested how many observers are being tested: among many, luck alone goes further
     */
    public Optional<Misfit> backwards(int tested) {
        // Backwards numbers show more plainly the more pairs there are, so a faint sign in many is not worth two fits.
        if (evidence >= -Math.min(BEYOND_CHANCE, FAINT * Math.sqrt((double) data.trials()))) {
            return Optional.empty();
        }
        double freedom = data.trials() - (double) QuickFit.DIMS * data.stimuli().size() + 3;
        double share = evidence < -BEYOND_CHANCE
                ? 1
                : Math.exp(-(FAR_BETTER + Math.log(tested)) / Math.sqrt(Math.max(0, freedom)));
        return Optional.of(misfit()).filter(misfit -> misfit.isBetterReversed(share));
    }

    /** The same for several observers, each of whom may be too noisy to tell. The misfit is the clearest one's. */
    public static Optional<Misfit> backwards(List<Polarity> observers) {
        double sum = observers.stream().mapToDouble(each -> each.evidence).sum();
        if (sum >= -BEYOND_CHANCE * Math.sqrt(observers.size())) {
            return Optional.empty();
        }
        return observers.stream()
                .reduce((one, other) -> other.evidence < one.evidence ? other : one)
                .map(Polarity::misfit)
                .filter(misfit -> misfit.isBetterReversed(1));
    }

    /** How much nearer each pair is than its two stimuli are to others in general. */
    private double[][] nearness() {
        double[][] near = subtractedFrom(0);
        double[] degrees = data.degrees();
        for (int pass = 0; pass < CENTRING_PASSES; pass++) {
            double[] means = new double[near.length];
            for (int i = 0; i < near.length; i++) {
                for (int at = 0; at < near[i].length; at++) {
                    int j = data.partners[i][at];
                    means[i] += near[i][at] / degrees[i];
                    means[j] += near[i][at] / degrees[j];
                }
            }
            // Half steps, since each pair is moved by both of its stimuli.
            for (int i = 0; i < near.length; i++) {
                for (int at = 0; at < near[i].length; at++) {
                    near[i][at] -= (means[i] + means[data.partners[i][at]]) / 2;
                }
            }
        }
        return near;
    }

    private double triangles(double[][] near) {
        double left =
                Arrays.stream(near).mapToDouble(row -> Kernels.dot(row, row)).sum();
        if (left <= ROUNDING * data.sumOfSquares()) {
            return 0;
        }
        double sum = 0;
        double squares = 0;
        double[] toI = new double[near.length];
        for (int i = 0; i < near.length; i++) {
            int[] partners = data.partners[i];
            for (int at = 0; at < partners.length; at++) {
                int j = partners[at];
                toI[j] = near[i][at];
                for (int k = 0; k < near[j].length; k++) {
                    double product = toI[j] * near[j][k] * toI[data.partners[j][k]];
                    sum += product;
                    squares += product * product;
                }
            }
            for (int j : partners) {
                toI[j] = 0;
            }
        }
        return squares > 0 ? sum / Math.sqrt(squares) : 0;
    }

    private Misfit misfit() {
        var range = Arrays.stream(data.delta).flatMapToDouble(Arrays::stream).summaryStatistics();
        double[][] reversed = subtractedFrom(range.getMin() + range.getMax());
        var reverse = new Dissimilarities(data.stimuli(), data.partners, reversed, data.coverage());
        return new Misfit(QuickFit.stress1(data, Transform.INTERVAL), QuickFit.stress1(reverse, Transform.INTERVAL));
    }

    private double[][] subtractedFrom(double top) {
        return Arrays.stream(data.delta)
                .map(row -> Arrays.stream(row).map(value -> top - value).toArray())
                .toArray(double[][]::new);
    }
}
