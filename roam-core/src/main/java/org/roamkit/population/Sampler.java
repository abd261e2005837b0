package org.roamkit.population;

import static org.roamkit.population.Posterior.CHAINS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.model.Family;
import org.roamkit.numeric.Convergence;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Stimulus;
import org.roamkit.study.Unit;

/**
 * Runs the chains in rounds until they have converged or the budget is spent. The length of a round follows from the size
 * of the problem and from the draws so far, and never from the clock, so that a run repeats exactly.
 */
public final class Sampler {
    /** One chain's work in a round, in comparisons of a stimulus with something stored: a few seconds. */
    private static final double ROUND = 4e8;

    /** Every chain does this much, if it is no more than the most first steps: precision that costs a second is worth it. */
    private static final double GENEROUS = 2.5e8;

    private static final int MOST_FIRST_STEPS = 8000;

    /** Fewer could not give enough effective draws. */
    private static final int LEAST_STEPS = 250;

    private static final int SHORTEST_ROUND = 25;
    private static final int MOST_KEPT = 500;

    /** What a unit's move costs besides its likelihood, and what a trial costs besides its comparisons. */
    private static final int UNIT_OVERHEAD = 200;

    private static final int CANDIDATES_OVERHEAD = 40_000;
    private static final int TRIAL_OVERHEAD = 2;

    /** A learner's step costs as much as this many likelihoods of a model that does not learn. */
    private static final int LEARNERS_STEP = 40;

    private final FreeModel free;
    private final PopulationPlan plan;
    private final double workOfStep;
    private final int[] windows;
    private final List<Round.Position> positions = new ArrayList<>();

    /** Parameters by columns by chains by steps. */
    private final double[][][][] population;

    private final double[][][] people = new double[CHAINS][0][];
    private int windowsDone;
    private int steps;
    private int thinning = 1;
    private double seconds;

    public Sampler(FreeModel free, PopulationPlan plan) {
        this.free = free;
        this.plan = plan;
        Participants participants = free.participants();
        workOfStep = participants.units().stream().mapToDouble(this::work).sum() * (participants.isWithin() ? 2 : 1);
        windows = WarmUp.windows(free.model().learns());
        int columns = participants.conditions().size() + (participants.isWithin() ? 2 : 1);
        population = new double[free.parameters().size()][columns][CHAINS][0];
    }

    private double work(Unit unit) {
        long stored = free.model().family().storage() == Family.Storage.EVERY_EXEMPLAR
                ? unit.set().stimuli().stream().filter(Stimulus::isTrained).count()
                : unit.set().categories().size();
        return free.model().learns()
                ? CANDIDATES_OVERHEAD + (double) LEARNERS_STEP * unit.trials().rows() * (stored + TRIAL_OVERHEAD)
                : UNIT_OVERHEAD + (double) unit.answered().length * (stored + TRIAL_OVERHEAD);
    }

    /** The function runs a round, and returns each chain's leg in order. */
    public Posterior run(Function<Round, List<Round.Leg>> runner) {
        int roundSteps = (int) Math.clamp(ROUND / workOfStep, SHORTEST_ROUND, plan.budget() + 1e3);
        int wanted = (int) Math.clamp(GENEROUS / workOfStep, LEAST_STEPS, MOST_FIRST_STEPS);
        while (true) {
            wanted = Math.min(wanted, plan.budget());
            while (steps < wanted) {
                Round round = next(roundSteps, wanted);
                add(round, runner.apply(round));
            }
            double shortfall = shortfall();
            if (shortfall <= 1 || steps == plan.budget()) {
                int warmUp = Arrays.stream(windows).sum();
                return new Posterior(
                        free, plan.priors(), population, people, thinning, shortfall <= 1, warmUp, seconds);
            }
            wanted = (int) (steps * Math.clamp(1.1 * shortfall, 1.25, 2));
        }
    }

    /** About so many steps: what is left of the warm-up, in whole windows, and then those that are kept. */
    private Round next(int length, int wanted) {
        int left = length;
        int window = windowsDone;
        while (window < windows.length && left > 0) {
            left -= windows[window++];
        }
        int to = Math.min(wanted, steps + Math.max(0, left));
        int nextThinning = thinning;
        while (to / nextThinning > MOST_KEPT) {
            nextThinning *= 2;
        }
        Seed seed = plan.seed().with(free.model().canonical());
        return new Round(
                free.model(),
                free.participants(),
                plan.priors(),
                seed,
                List.copyOf(positions),
                new Round.Span(windowsDone, window),
                new Round.Span(steps, to),
                nextThinning);
    }

    private void add(Round round, List<Round.Leg> legs) {
        positions.clear();
        int every = round.thinning() / thinning;
        for (int chain = 0; chain < CHAINS; chain++) {
            Round.Leg leg = legs.get(chain);
            positions.add(leg.end());
            seconds += leg.seconds();
            for (int j = 0; j < population.length; j++) {
                for (int column = 0; column < population[j].length; column++) {
                    double[] all = Arrays.copyOf(
                            population[j][column][chain], round.steps().to());
                    System.arraycopy(leg.population()[j][column], 0, all, steps, all.length - steps);
                    population[j][column][chain] = all;
                }
            }
            double[][] before = people[chain];
            people[chain] = Stream.concat(
                            IntStream.rangeClosed(1, before.length / every).mapToObj(i -> before[i * every - 1]),
                            Arrays.stream(leg.people()))
                    .toArray(double[][]::new);
        }
        windowsDone = round.windows().to();
        steps = round.steps().to();
        thinning = round.thinning();
    }

    /** About how many times as many steps the worst mean or sd needs; at most 1 if all have converged. */
    private double shortfall() {
        double worst = 0;
        for (double[][][] parameter : population) {
            for (double[][] chains : parameter) {
                Convergence found = Convergence.of(chains);
                double rhat = found.rhat();
                double byRhat = rhat < Posterior.MOST_RHAT ? 0 : 1.01 * (rhat - 1) / (Posterior.MOST_RHAT - 1);
                worst = Math.max(worst, Math.max(byRhat, Posterior.LEAST_ESS / found.bulkEss()));
            }
        }
        return Double.isNaN(worst) ? Double.POSITIVE_INFINITY : worst;
    }
}
