package org.roamkit.population;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.Prose;

/** Starts a chain somewhere in the prior, lets it find the posterior, and sets its {@link Tuning} on the way. */
final class WarmUp {
    /** The approximations are fitted anew after each of these numbers of steps; the last window only counts refusals. */
    private static final int[] WINDOWS = {10, 10, 20, 40, 80, 80, 80, 80};

    /** A learner's step does the work of many. */
    private static final int[] LEARNERS_WINDOWS = {20, 20, 40, 40, 40, 40};

    /** From this window on, a new approximation is averaged with the last, so that it cannot swing. */
    private static final int SETTLED = 3;

    private static final int STARTS = 32;
    private static final int CLIMBS = 5;
    private static final int POINTS_IN_CLOUD = 96;
    private static final double CLOUD_BREADTH = 1.3;

    /** Keeps a cloud from vanishing where a chain stood still; in SDs of the population. */
    private static final double LEAST_SLACK = 0.02;

    private static final double MOST_SLACK = 2.5;

    /** Where a likelihood is rough at every scale, a shorter stride is refused as often, and gains less. */
    private static final double LEAST_STRIDE = 0.1;

    private static final double JOINT_ACCEPTANCE = 0.4;

    /** No move is left out altogether, since the warm-up may have missed what it is needed for. */
    private static final double LEAST_CHANCE = 0.03;

    private final Chain chain;
    private final Hierarchy model;
    private final ChainState state;
    private final Tuning tuning;
    private final RandomGenerator random;

    WarmUp(Chain chain, RandomGenerator random) {
        this.chain = chain;
        this.random = random;
        model = chain.model;
        state = model.state;
        tuning = chain.tuning;
    }

    /** The steps in each of its windows. */
    static int[] windows(boolean learns) {
        return (learns ? LEARNERS_WINDOWS : WINDOWS).clone();
    }

    /** Disperses the population over the middle of its prior, and puts each unit at the best of some draws from it. */
    void start(FreeModel free) {
        for (int j = 0; j < model.parameters; j++) {
            Priors.Prior prior = model.priors[j];
            for (double[] mean : state.mean()) {
                mean[j] = prior.centre() + Math.min(prior.spread(), 2) * random.nextDouble(-1, 1);
            }
            state.sd()[j] = Math.min(prior.sdScale(), 2) * random.nextDouble(0.25, 1.25);
            state.sdSubject()[j] = model.isWithin ? Math.min(prior.sdScale(), 2) * random.nextDouble(0.25, 1.25) : 0;
        }
        for (int unit = 0; unit < model.units; unit++) {
            startUnit(unit);
            if (Double.isInfinite(state.loss()[unit])) {
                throw free.model()
                        .error("at every start that was tried, it rules out some response of subject "
                                + Prose.quote(
                                        free.participants().units().get(unit).subject())
                                + "; add :lapse=free");
            }
        }
    }

    private void startUnit(int unit) {
        double[][] points = new double[chain.learns() ? POINTS_IN_CLOUD : STARTS][model.parameters];
        for (double[] point : points) {
            Arrays.setAll(point, j -> model.expected(unit, j) + state.sd()[j] * random.nextGaussian());
        }
        double[] losses = model.models[unit].losses(points);
        int best = IntStream.range(0, losses.length)
                .reduce((one, other) -> losses[other] < losses[one] ? other : one)
                .orElseThrow();
        state.point()[unit] = points[best].clone();
        state.loss()[unit] = losses[best];
        if (chain.learns()) {
            tuning.clouds()[unit] = cloud(unit, points, state, new double[model.parameters]);
            return;
        }
        for (int climb = 0; climb < CLIMBS; climb++) {
            tuning.approximations()[unit] =
                    tuning.approximations()[unit].refitted(model.models[unit], state.point()[unit], state.sd());
            chain.unitMoves.takeUnit(unit);
            chain.unitMoves.climb();
        }
    }

    /** A parameter that the data say little about will wander far beyond where the warm-up saw it. */
    private Cloud cloud(int unit, double[][] visited, ChainState population, double[] weakness) {
        double[] slack = new double[model.parameters];
        double[] spread = new double[model.parameters];
        for (int j = 0; j < model.parameters; j++) {
            double sd = Math.hypot(population.sd()[j], population.sdSubject()[j]);
            slack[j] = LEAST_SLACK * sd + weakness[j] * Math.min(model.priors[j].spread(), MOST_SLACK);
            spread[j] = CLOUD_BREADTH * Math.hypot(sd, slack[j]);
        }
        return new Cloud(visited, slack, population.mean()[model.conditionOf[unit]].clone(), spread);
    }

    /** Takes the steps of one window, and tunes the chain by them. */
    void run(int window) {
        int[] windows = windows(chain.learns());
        int steps = windows[window];
        ChainState average = state.copy();
        double[] weakness = new double[model.parameters];
        double[][][] visited = new double[tuning.clouds().length][steps][];
        Arrays.fill(chain.refusals, 0);
        chain.readClouds();
        for (int step = 0; step < steps; step++) {
            chain.step();
            average.moveToward(state, 1.0 / (step + 1));
            for (int j = 0; j < model.parameters; j++) {
                weakness[j] += Math.pow(chain.jointMove.shrinkage(j), 3) / steps;
                adaptStride(j);
            }
            for (int unit = 0; unit < visited.length; unit++) {
                visited[unit][step] = state.point()[unit].clone();
            }
        }
        Arrays.setAll(tuning.joining(), j -> Math.clamp(1.5 * weakness[j], LEAST_CHANCE, 1));
        if (window == windows.length - 1) {
            Arrays.setAll(tuning.exploring(), unit -> Math.clamp(2.0 * chain.refusals[unit] / steps, LEAST_CHANCE, 1));
        } else {
            refit(average, window >= SETTLED);
        }
        for (int unit = 0; unit < visited.length; unit++) {
            tuning.clouds()[unit] =
                    cloud(unit, latest(tuning.clouds()[unit].visited(), visited[unit], window), average, weakness);
        }
    }

    private void adaptStride(int j) {
        if (chain.joined[j] != 0) {
            double surplus = (chain.joined[j] > 0 ? 1 : 0) - JOINT_ACCEPTANCE;
            tuning.stride()[j] = Math.clamp(tuning.stride()[j] * Math.exp(0.3 * surplus), LEAST_STRIDE, 1);
        }
    }

    private void refit(ChainState average, boolean isSettled) {
        for (int unit = 0; unit < model.units; unit++) {
            Quadratic last = tuning.approximations()[unit];
            Quadratic fitted = last.refitted(model.models[unit], average.point()[unit], average.sd());
            tuning.approximations()[unit] = isSettled ? fitted.averagedWith(last) : fitted;
        }
    }

    /** Early windows replace twice their number of points, so that the start is soon forgotten. */
    private static double[][] latest(double[][] older, double[][] newer, int window) {
        int replaced = Math.min(older.length, newer.length * (window < SETTLED ? 2 : 1));
        double[][] kept = Arrays.copyOfRange(older, replaced, replaced + older.length);
        for (int m = 0; m < replaced; m++) {
            kept[older.length - replaced + m] = newer[m * newer.length / replaced];
        }
        return kept;
    }
}
