package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Lbfgs;
import org.roamkit.numeric.Lbfgs.Minimum;
import org.roamkit.numeric.Quantile;
import org.roamkit.numeric.Seed;

/**
 * One space for several observers, each of whom has a weight for each of its dimensions (Carroll and Chang 1970):
 * d = sqrt(sum_j w_j^2 (x_j - y_j)^2). Turning such a space changes its fit, so its axes mean something.
 */
public final class IndividualScaling {
    /**
     * What was found.
     *
     * @param group as the typical observer sees it, centred and with its widest axis first. Its stress and nll are the
     *     sums of the observers', and its stress-1 is their root mean square.
     * @param weights observers by dimensions. As in the paper, they stretch axes whose standard deviation is 1.
     * @param typical each dimension's typical weight, which is the standard deviation of the group's axis
     * @param observers each one's space, which places all of the group's stimuli
     */
    public record Fit(Embedding group, double[][] weights, double[] typical, List<Embedding> observers) {}

    /** The test of whether subjects differ is only approximate, so its level is strict. */
    public static final double SIGNIFICANT = 0.01;

    private static final int ROUND = 4;
    private static final int CONFIRMATIONS = 6;
    private static final int MOST_STARTS = 48;

    /** Starts times the work of one evaluation stay below this, but for the first round. */
    private static final long WORK_ALLOWED = 500_000;

    private static final double SAME_MINIMUM = 2e-5;
    private static final int MOST_ROUGH_STEPS = 300;

    /** Distances go by squared weights, so the search cannot tell one from 0 that is this share of the observer's largest. */
    private static final double NO_WEIGHT = 1e-5;

    private final List<Scaling> observers;
    private final Scaling pooled;
    private final Scaling.Options options;
    private final List<int[]> positions;

    /** The judgements are of one task. Nobody need have judged every stimulus. */
    public IndividualScaling(List<? extends Judgements> judgements, Scaling.Options options) {
        this.options = options;
        observers = judgements.stream().map(own -> new Scaling(own, options)).toList();
        pooled = new Scaling(Pooling.of(judgements), options);
        positions = judgements.stream()
                .map(own -> Positions.of(own.stimuli(), stimuli()))
                .toList();
    }

    /** Everyone's judgements as one observer's, which must be enough to place every stimulus. */
    public Scaling pooled() {
        return pooled;
    }

    public List<Scaling> observers() {
        return observers;
    }

    private List<String> stimuli() {
        return pooled.judgements().stimuli();
    }

    public Fit fit(int dims, Seed seed) {
        pooled.check(dims);
        WeightedLoss loss = loss(observers.stream().map(Scaling::loss).toList(), dims);
        double[][] shared = pooled.best(dims, seed);
        List<Minimum> found = search(loss, shared, options.starts(), seed);
        Minimum best = descend(loss, lowest(found).x(), ConfigurationSearch.FINE, ConfigurationSearch.MOST_FINE_STEPS);

        List<Optional<Tether>> tethers = tethers(loss, best.x());
        best = held(tethers, best, dims);

        double[][] points = loss.points(best.x());
        double[][] weights = new double[observers.size()][];
        double[] x = best.x();
        Arrays.setAll(weights, observer -> loss.weights(x, observer));
        standardise(points, weights);
        List<Embedding> own = new ArrayList<>();
        for (int at = 0; at < observers.size(); at++) {
            double[][] seen = stretched(points, weights[at]);
            var search = new ConfigurationSearch.BestPoints(judged(seen, at), found.size(), best.converged());
            Embedding fit =
                    observers.get(at).assess(search, tethers.get(at).isPresent(), pooled.isUnderdetermined(dims));
            own.add(new Embedding(stimuli(), seen, fit.shepard(), fit.choices(), fit.starts(), fit.flags()));
        }
        double[] typical = typical(weights);
        boolean areAxesFixed = dims == 1 || new SameShape(stimuli(), observers).p(shared, seed) < SIGNIFICANT;
        return new Fit(together(stretched(points, typical), own, areAxesFixed), weights, typical, List.copyOf(own));
    }

    /** How well each observer's judgements are predicted by a fit to the rest of everyone's. */
    public List<HeldOut> crossValidate(int dims, int folds, Seed seed) {
        return new Folds(stimuli(), folds, seed)
                .run(observers, (kept, how, own) -> new IndividualScaling(kept, how).sketch(dims, own));
    }

    /** Each observer's points, from a search that is short enough to repeat for every fold. */
    private List<double[][]> sketch(int dims, Seed seed) {
        WeightedLoss loss = loss(observers.stream().map(Scaling::loss).toList(), dims);
        Minimum best =
                lowest(search(loss, pooled.sketch(dims, seed), options.starts() > 0 ? options.starts() : 2, seed));
        double[] x = held(tethers(loss, best.x()), best, dims).x();
        return IntStream.range(0, observers.size())
                .mapToObj(at -> seenBy(at, loss, x))
                .toList();
    }

    private WeightedLoss loss(List<Loss> losses, int dims) {
        return new WeightedLoss(losses, positions, stimuli().size(), dims);
    }

    /**
     * The pooled judgements give the broad arrangement, but not which way its axes should point. So the starts are
     * that space turned at random or, every other time, a random view of one with a dimension to spare.
     * Rounds have a fixed size, whatever the threads.
     */
    private List<Minimum> search(WeightedLoss loss, double[][] shared, int starts, Seed seed) {
        int most = starts > 0 ? starts : Math.clamp(WORK_ALLOWED / (loss.work() + 1), ROUND, MOST_STARTS);
        double[][] roomy = pooled.sketch(
                Math.max(loss.dims(), Math.min(loss.dims() + 1, stimuli().size() - 1)), seed);
        List<Minimum> found = new ArrayList<>();
        while (found.size() < most && (starts > 0 || !isSettled(found, loss))) {
            found.addAll(IntStream.range(found.size(), Math.min(most, found.size() + ROUND))
                    .parallel()
                    .mapToObj(number -> number == 0
                            ? shared
                            : Points.turnedAtRandom(
                                    number % 2 == 0 ? shared : roomy,
                                    loss.dims(),
                                    seed.with("turn").with(number)))
                    .map(points -> descend(loss, loss.start(points), ConfigurationSearch.ROUGH, MOST_ROUGH_STEPS))
                    .toList());
        }
        return found;
    }

    private static boolean isSettled(List<Minimum> found, WeightedLoss loss) {
        List<Double> reached = found.stream().map(Minimum::value).toList();
        return found.size() >= 2 * ROUND
                && ConfigurationSearch.isSettled(
                        lowest(found).value(), reached, CONFIRMATIONS, SAME_MINIMUM, loss.negligible());
    }

    private static Minimum lowest(List<Minimum> found) {
        return found.stream().min(Comparator.comparingDouble(Minimum::value)).orElseThrow();
    }

    private static Minimum descend(WeightedLoss loss, double[] start, double tolerance, int mostSteps) {
        var stop = new Lbfgs.Stop(tolerance, tolerance * loss.negligible(), mostSteps);
        return Lbfgs.minimize(loss.function(), start, loss.compliance(start), stop);
    }

    private List<Optional<Tether>> tethers(WeightedLoss loss, double[] x) {
        return IntStream.range(0, observers.size())
                .mapToObj(at -> observers.get(at).tether(loss.observers().get(at), seenBy(at, loss, x)))
                .toList();
    }

    /** The fit again, with the prior of each observer who needs one. */
    private Minimum held(List<Optional<Tether>> tethers, Minimum free, int dims) {
        if (tethers.stream().allMatch(Optional::isEmpty)) {
            return free;
        }
        List<Loss> losses = IntStream.range(0, observers.size())
                .mapToObj(at -> tethers.get(at).map(Loss.class::cast).orElseGet(observers.get(at)::loss))
                .toList();
        return descend(loss(losses, dims), free.x(), ConfigurationSearch.FINE, ConfigurationSearch.MOST_FINE_STEPS);
    }

    private double[][] seenBy(int observer, WeightedLoss loss, double[] x) {
        return judged(stretched(loss.points(x), loss.weights(x, observer)), observer);
    }

    /** The points of the stimuli that one observer judged. */
    private double[][] judged(double[][] points, int observer) {
        return Arrays.stream(positions.get(observer)).mapToObj(i -> points[i]).toArray(double[][]::new);
    }

    private static double[][] stretched(double[][] points, double[] weights) {
        double[][] seen = new double[points.length][weights.length];
        for (int i = 0; i < points.length; i++) {
            Kernels.multiply(seen[i], points[i], weights);
        }
        return seen;
    }

    /** Doubling an axis and halving its weights changes nothing, nor do sign and order; this picks one solution. */
    private static void standardise(double[][] points, double[][] weights) {
        double[] centre = Kernels.mean(points);
        Arrays.stream(points).forEach(point -> Kernels.addScaled(point, -1, centre));
        double[] sds = rootMeanSquares(points);
        for (int axis = 0; axis < centre.length; axis++) {
            double farthest = 0;
            for (double[] point : points) {
                farthest = Math.abs(point[axis]) > Math.abs(farthest) ? point[axis] : farthest;
            }
            for (double[] point : points) {
                point[axis] = sds[axis] > 0 ? point[axis] / Math.copySign(sds[axis], farthest) : 0;
            }
            for (double[] own : weights) {
                own[axis] = Math.abs(own[axis]) * sds[axis];
            }
        }
        for (double[] own : weights) {
            double least = NO_WEIGHT * Arrays.stream(own).max().orElseThrow();
            Arrays.setAll(own, axis -> own[axis] < least ? 0 : own[axis]);
        }
        double[] widths = typical(weights);
        List<Integer> order = IntStream.range(0, widths.length)
                .boxed()
                .sorted(Comparator.comparingDouble(axis -> -widths[axis]))
                .toList();
        for (double[][] rows : List.of(points, weights)) {
            Arrays.setAll(
                    rows,
                    at -> order.stream().mapToDouble(axis -> rows[at][axis]).toArray());
        }
    }

    /**
     * Each dimension's root mean square weight. An observer who made few choices and no errors has huge weights, so nobody
     * counts as more than twice the median size.
     */
    private static double[] typical(double[][] weights) {
        double most = 2
                * Quantile.median(
                        Arrays.stream(weights).mapToDouble(MathArrays::safeNorm).toArray());
        return rootMeanSquares(Arrays.stream(weights)
                .map(own -> most > 0 && MathArrays.safeNorm(own) > most
                        ? MathArrays.scale(most / MathArrays.safeNorm(own), own)
                        : own)
                .toArray(double[][]::new));
    }

    private static double[] rootMeanSquares(double[][] rows) {
        double[] squares = new double[rows[0].length];
        Arrays.stream(rows).forEach(row -> Kernels.addProduct(squares, row, row));
        return Arrays.stream(squares).map(sum -> Math.sqrt(sum / rows.length)).toArray();
    }

    private Embedding together(double[][] points, List<Embedding> own, boolean areAxesFixed) {
        List<Flag> flags = new ArrayList<>(own.getFirst().flags());
        own.forEach(each -> flags.retainAll(each.flags()));
        if (!areAxesFixed) {
            flags.add(Embedding.SAME_WEIGHTS);
        }
        return new Embedding(
                stimuli(),
                points,
                Shepard.together(own.stream().map(Embedding::shepard).toList()),
                own.stream().flatMap(each -> each.choices().stream()).reduce(Prediction::plus),
                own.getFirst().starts(),
                List.copyOf(flags));
    }
}
