package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Seed;

/**
 * One observer's judgements, ready to be scaled in any number of dimensions:
 *
 * <pre>{@code
 * double[][] points = new Scaling(ratings, Scaling.Options.DEFAULT).fit(4, Seed.DEFAULT).points();
 * }</pre>
 */
public final class Scaling {
    /**
     * How to scale.
     *
     * @param transform applies wherever stress is minimised
     * @param method applies to triads and odd-one-out trials
     * @param starts how many to make, or 0 for as many as the problem seems to need
     */
    public record Options(Transform transform, TriadMethod method, int starts) {
        public static final Options DEFAULT = new Options(Transform.RATIO, TriadMethod.LIKELIHOOD, 0);

        /** What these options do to such judgements: "likelihood", "ordinal" or "proportions ratio", say. */
        public String describe(Judgements judgements) {
            if (!(judgements instanceof Choices)) {
                return transform.toString();
            }
            return method == TriadMethod.LIKELIHOOD ? method.toString() : method + " " + transform;
        }
    }

    /** Each dimension becomes a feature, and a study has at most this many. */
    public static final int MOST_DIMS = 1000;

    /** A solution is degenerate if the transform leaves fewer than this share of the distinct dissimilarities apart. */
    private static final double SURVIVING_LEVELS = 0.25;

    /** ...and the stress-1 that it buys is below this. */
    private static final double SUSPICIOUS_STRESS1 = 0.005;

    /** A short search makes as many starts as this much work allows: small problems have the most traps. */
    private static final long SKETCH_WORK = 2000;

    private static final int MOST_SKETCH_STARTS = 16;

    private final Judgements judgements;
    private final Options options;
    private final Dissimilarities dissimilarities;
    private final Optional<ChoiceLikelihood> likelihood;

    public Scaling(Judgements judgements, Options options) {
        this.judgements = judgements;
        this.options = options;
        dissimilarities = judgements.dissimilarities();
        likelihood =
                judgements instanceof Choices choices ? Optional.of(ChoiceLikelihood.of(choices)) : Optional.empty();
    }

    public Judgements judgements() {
        return judgements;
    }

    public Dissimilarities dissimilarities() {
        return dissimilarities;
    }

    /** Refuses judgements that cannot place every stimulus in this many dimensions. */
    public void check(int dims) {
        int size = judgements.stimuli().size();
        if (size > Judgements.MOST_STIMULI) {
            throw new InputException(size + " stimuli are more than the 10,000 that can be scaled");
        }
        List<String> apart = dissimilarities.unconnected();
        if (!apart.isEmpty()) {
            throw new InputException("no comparison connects " + Prose.list(apart)
                    + " to the other stimuli; add one, or leave " + (apart.size() == 1 ? "it" : "them") + " out");
        }
        if (size < 2) {
            throw new InputException("there is only one stimulus, so nothing to scale");
        }
        if (dims < 1 || dims >= size) {
            throw new InputException(Message.of(
                    size + " stimuli allow at most " + (size - 1) + " dimensions, not " + dims + "; lower ",
                    Setting.DIMS));
        }
        if (!byLikelihood() && dissimilarities.sumOfSquares() == 0) {
            throw new InputException("every pair is judged identical, so there is no space; leave these out");
        }
    }

    public Embedding fit(int dims, Seed seed) {
        check(dims);
        Placed placed = search(dims, options.starts(), seed);
        return assess(placed.found(), placed.isTethered(), isUnderdetermined(dims));
    }

    /** How well some points account for these judgements, and any reasons to doubt them. */
    Embedding assess(ConfigurationSearch.BestPoints found, boolean isTethered, boolean isUnderdetermined) {
        double[][] points = found.points();
        Shepard shepard = byLikelihood()
                ? Shepard.of(dissimilarities, points, i -> notANumber(dissimilarities.delta[i].length))
                : new Stress(dissimilarities, options.transform()).assess(points);
        Optional<Prediction> choices = likelihood.map(own -> predict(own, points));
        List<Flag> flags = new ArrayList<>();
        if (byLikelihood() && choices.orElseThrow().accuracy() == 1) {
            flags.add(Embedding.NO_CONTRADICTION);
        }
        if (isTethered) {
            flags.add(Embedding.TETHERED);
        }
        if (isUnderdetermined) {
            flags.add(Embedding.UNDERDETERMINED);
        }
        if (isDegenerate(shepard)) {
            flags.add(Embedding.DEGENERATE);
        }
        if (!found.converged()) {
            flags.add(Embedding.NOT_CONVERGED);
        }
        return new Embedding(judgements.stimuli(), points, shepard, choices, found.starts(), List.copyOf(flags));
    }

    /** How well a fit of these judgements predicts other choices, which must list the same stimuli as the fit. */
    public Prediction test(Embedding fit, Choices others) {
        if (!others.stimuli().equals(fit.stimuli())) {
            throw new IllegalArgumentException("the choices list other stimuli than the fit");
        }
        return predict(ChoiceLikelihood.of(others), fit.points());
    }

    /** Predicts each judgement from a space that was fitted without it. */
    public HeldOut crossValidate(int dims, int folds, Seed seed) {
        return new Folds(judgements.stimuli(), folds, seed)
                .run(List.of(this), (kept, how, own) -> {
                    var rest = new Scaling(kept.getFirst(), how);
                    return List.<double[][]>of(
                            judgements instanceof Choices ? rest.best(dims, own) : rest.sketch(dims, own));
                })
                .getFirst();
    }

    /**
     * The ways to fit the folds. Held to ratios, a space spends dimensions on the constant that many rating scales add,
     * and those would pass for real ones. Allowed a constant, it may put every pair equally far apart. So both are tried.
     */
    List<Options> forFolds() {
        return options.transform() != Transform.RATIO || judgements instanceof Choices
                ? List.of(options)
                : List.of(options, new Options(Transform.INTERVAL, options.method(), options.starts()));
    }

    /** The points of a full search. */
    double[][] best(int dims, Seed seed) {
        return search(dims, options.starts(), seed).found().points();
    }

    /** The points of a search that is short enough to repeat for every fold. */
    double[][] sketch(int dims, Seed seed) {
        return search(dims, Math.clamp(SKETCH_WORK / (loss().work() + 1), 1, MOST_SKETCH_STARTS), seed)
                .found()
                .points();
    }

    boolean byLikelihood() {
        return likelihood.isPresent() && options.method() == TriadMethod.LIKELIHOOD;
    }

    Loss loss() {
        return byLikelihood() ? likelihood.orElseThrow() : new Stress(dissimilarities, options.transform());
    }

    /** The loss with a prior, if some of these points have strayed and need one. */
    Optional<Tether> tether(Loss loss, double[][] points) {
        return byLikelihood() && judgements instanceof Triads triads
                ? Tether.ifNeeded(loss, triads, points)
                : Optional.empty();
    }

    private record Placed(ConfigurationSearch.BestPoints found, boolean isTethered) {}

    private Placed search(int dims, int starts, Seed seed) {
        Seed own = seed.with(dims);
        Loss loss = loss();
        double[][] classical = ClassicalScaling.of(dissimilarities, dims, own.with("landmarks"));
        ConfigurationSearch.BestPoints found = new ConfigurationSearch(loss, dims, own).from(classical, starts);
        Optional<Tether> tether = tether(loss, found.points());
        return new Placed(
                tether.map(held -> new ConfigurationSearch(held, dims, own).from(found.points(), starts))
                        .orElse(found),
                tether.isPresent());
    }

    private Prediction predict(ChoiceLikelihood choices, double[][] points) {
        Prediction made = choices.assess(points);
        return byLikelihood() ? made : made.withoutNll();
    }

    /** Counts constraints: a stimulus needs dims + 1 partners, and the whole as many pairs as it has free coordinates. */
    boolean isUnderdetermined(int dims) {
        long size = judgements.stimuli().size();
        long free = size * dims - dims * (dims + 1L) / 2;
        return dissimilarities.trials() < free
                || Arrays.stream(dissimilarities.degrees()).anyMatch(degree -> degree < Math.min(dims + 1, size - 1));
    }

    private boolean isDegenerate(Shepard shepard) {
        return options.transform() != Transform.RATIO
                && shepard.stress1() < SUSPICIOUS_STRESS1
                && levels(shepard, Shepard.Pair::disparity)
                        < SURVIVING_LEVELS * levels(shepard, Shepard.Pair::dissimilarity) + 1;
    }

    /** How many values differ by more than a hundredth of the largest. */
    private static long levels(Shepard shepard, ToDoubleFunction<Shepard.Pair> of) {
        double[] values = shepard.sample().stream().mapToDouble(of).toArray();
        double step = Arrays.stream(values).max().orElseThrow() / 100;
        return Arrays.stream(values)
                .mapToLong(value -> Math.round(value / step))
                .distinct()
                .count();
    }

    private static double[] notANumber(int length) {
        double[] values = new double[length];
        Arrays.fill(values, Double.NaN);
        return values;
    }
}
