package org.roamkit.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.numeric.Lbfgs;
import org.roamkit.numeric.Lbfgs.Minimum;
import org.roamkit.numeric.Seed;

/**
 * Looks for the configuration of least loss among many local minima. Fresh starts find the broad arrangement; then
 * shaking the best so far frees stimuli that are caught on the wrong side of others. Starts come in rounds of a fixed
 * size, so the result does not depend on the number of threads.
 */
final class ConfigurationSearch {
    /** What a search found: the points, on their principal axes, and how many starts it made. */
    record BestPoints(double[][] points, int starts, boolean converged) {}

    /**
     * How hard to look, unless told how many starts to make.
     *
     * @param confirmations the search ends once this many fresh starts have reached the best minimum
     * @param sameMinimum the relative difference within which they count as having reached it
     */
    private record Budget(int round, int mostStarts, int confirmations, double sameMinimum) {
        /** Starts times the work of one evaluation stay below this. */
        private static final long WORK_ALLOWED = 1_200_000;

        /** Many judgements leave few traps, and each descent is dear: two starts that agree closely will do. */
        private static final Budget LARGE = new Budget(2, 6, 2, 2e-6);

        static Budget of(long work) {
            long rounds = WORK_ALLOWED / 4 / (work + 1);
            return rounds < 2 ? LARGE : new Budget(4, 4 * (int) Math.min(rounds, 50), 6, 2e-5);
        }
    }

    /** Past this much work, one descent keeps every core busy, and several at once would only take more memory. */
    private static final long WORK_FOR_ALL_CORES = 4_000_000;

    private static final double SKETCH = 1e-3;
    static final double ROUGH = 1e-6;
    static final double FINE = 1e-13;
    private static final int BLURRED_STAGES = 6;
    private static final int MOST_ROUGH_STEPS = 500;
    static final int MOST_FINE_STEPS = 5000;

    private final Loss loss;
    private final int dims;
    private final Seed seed;
    private final double[] stiffness;
    private final int size;
    private final Budget budget;

    ConfigurationSearch(Loss loss, int dims, Seed seed) {
        this.loss = loss;
        this.dims = dims;
        this.seed = seed;
        stiffness = loss.stiffness();
        size = stiffness.length;
        budget = Budget.of(loss.work());
    }

    /**
     * Runs the search.
     *
     * @param first where the first start is
     * @param starts how many to make, or 0 for as many as the problem seems to need
     */
    BestPoints from(double[][] first, int starts) {
        int most = starts > 0 ? starts : budget.mostStarts();
        List<Double> fresh = new ArrayList<>();
        var best = new Minimum(Points.flatten(first), Double.POSITIVE_INFINITY, false);
        int made = 0;
        while (made < most && (starts > 0 || !isSettled(best, fresh))) {
            boolean shaking = made / budget.round() % 2 == 1 && made > budget.round();
            double[] leader = best.x();
            IntStream numbers = IntStream.range(made, Math.min(most, made + budget.round()));
            List<Minimum> round = (loss.work() < WORK_FOR_ALL_CORES ? numbers.parallel() : numbers)
                    .mapToObj(number -> descend(start(number, leader, shaking), 0, ROUGH, MOST_ROUGH_STEPS))
                    .toList();
            if (!shaking) {
                round.forEach(each -> fresh.add(each.value()));
            }
            Minimum winner = round.stream()
                    .min(Comparator.comparingDouble(Minimum::value))
                    .orElseThrow();
            best = winner.value() < best.value() ? winner : best;
            made += round.size();
        }
        best = descend(best.x(), 0, FINE, MOST_FINE_STEPS);
        return new BestPoints(Points.onPrincipalAxes(Points.unflatten(best.x(), size), dims), made, best.converged());
    }

    private boolean isSettled(Minimum best, List<Double> fresh) {
        return isSettled(best.value(), fresh, budget.confirmations(), budget.sameMinimum(), loss.negligible());
    }

    /** Whether the best loss is negligible, or so many starts have come within this share of it. */
    static boolean isSettled(double best, List<Double> reached, int confirmations, double share, double negligible) {
        double same = best + share * (best + negligible);
        return best < negligible
                || reached.stream().filter(value -> value <= same).count() >= confirmations;
    }

    private double[] start(int number, double[] leader, boolean shaking) {
        RandomGenerator random = seed.with(number).random();
        if (number == 0) {
            return leader;
        }
        if (shaking) {
            return shake(leader, random);
        }
        if (number % 2 == 0) {
            return dims == 1 ? sharpen(scatter(dims, random), random) : scatter(dims, random);
        }
        // With a dimension to spare, stimuli can pass round each other on their way to the right places.
        double[] roomy =
                descend(scatter(dims + 1, random), 0, SKETCH, MOST_ROUGH_STEPS).x();
        return Points.flatten(Points.onPrincipalAxes(Points.unflatten(roomy, size), dims));
    }

    /** On a line every pair of stimuli is a barrier to each other. Blurred, they slip past; then the blur is lifted. */
    private double[] sharpen(double[] start, RandomGenerator random) {
        double[] x = start;
        double blur = loss.spread() * random.nextDouble(0.5, 1);
        for (int stage = 0; stage < BLURRED_STAGES; stage++, blur *= 0.6) {
            x = descend(x, blur, SKETCH * 0.01, MOST_ROUGH_STEPS).x();
        }
        return x;
    }

    private double[] scatter(int axes, RandomGenerator random) {
        double[] x = new double[axes * size];
        Arrays.setAll(x, _ -> random.nextGaussian() * loss.spread() / Math.sqrt(2.0 * axes));
        return x;
    }

    /** Jogs every stimulus, and throws a few to new places. */
    private double[] shake(double[] leader, RandomGenerator random) {
        double[][] points = Points.onPrincipalAxes(Points.unflatten(leader, size), dims);
        double[] x = Points.flatten(points);
        double width =
                Math.sqrt(Arrays.stream(x).map(each -> each * each).average().orElseThrow());
        double jog = width * Math.pow(random.nextDouble(), 2);
        for (int at = 0; at < x.length; at++) {
            x[at] += jog * random.nextGaussian();
        }
        for (int thrown = random.nextInt(2 + size / 10); thrown > 0; thrown--) {
            for (int at = random.nextInt(size); at < x.length; at += size) {
                x[at] = width * random.nextGaussian();
            }
        }
        return x;
    }

    private Minimum descend(double[] start, double blur, double tolerance, int mostSteps) {
        double[] compliance = new double[start.length];
        Arrays.setAll(compliance, at -> 1 / (1 + stiffness[at % size]));
        var stop = new Lbfgs.Stop(tolerance, tolerance * loss.negligible(), mostSteps);
        return Lbfgs.minimize(loss.in(start.length / size, blur), start, compliance, stop);
    }
}
