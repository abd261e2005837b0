package org.roamkit.population;

import static org.roamkit.population.Quantity.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.Convergence;
import org.roamkit.numeric.Correlation;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;
import org.roamkit.population.PredictiveCheck.Aspect;
import org.roamkit.population.PredictiveCheck.Share;
import org.roamkit.population.PredictiveCheck.Test;
import org.roamkit.study.Blocks;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * Simulates a study again from its posterior, for a {@link PredictiveCheck}. Any thread may {@link #simulate} a unit;
 * one must {@link #add} them all, in order.
 */
public final class Replications {
    private static final int DRAWS = 200;

    /**
     * One response says nothing of whether its probability is right. So stimuli with fewer than this are pooled: by
     * their category, and by the fifth of the range in which their predicted probability lies.
     */
    private static final int FEWEST_RESPONSES = 4;

    private static final int BINS = 5;

    /** Fewer people say next to nothing of the shape of their distribution. */
    private static final int FEWEST_FOR_SHAPE = 8;

    /** More trials of one stimulus are simulated all at once. */
    private static final int MOST_ONE_BY_ONE = 1000;

    /** Whose trials a tally counts: a group is a stimulus, a bin below 0, or a block. */
    private record Key(Aspect aspect, int condition, String set, int group, int outcome) {}

    /** One unit's simulations, summed into its condition's groups of trials. */
    public static final class OfUnit {
        private final Map<Key, Tally> tallies;
        private final Test test;

        private OfUnit(Map<Key, Tally> tallies, Test test) {
            this.tallies = tallies;
            this.test = test;
        }
    }

    private final Posterior posterior;
    private final Participants who;
    private final Seed seed;
    private final Blocks blocks;
    private final int draws;

    /** For each condition and set, the responses to each stimulus. */
    private final Map<List<?>, double[]> responses = new HashMap<>();

    private final Map<Key, Tally> pooled = new LinkedHashMap<>();
    private final List<Test> ofUnits = new ArrayList<>();

    public Replications(Posterior posterior, Seed seed) {
        this.posterior = posterior;
        this.seed = seed.with("replications").with(posterior.model().canonical());
        who = posterior.participants();
        blocks = Blocks.of(who.units());
        draws = Math.min(DRAWS, Posterior.CHAINS * posterior.people()[0].length);
        for (int u = 0; u < who.units().size(); u++) {
            Kernels.addScaled(responsesBeside(u), 1, responsesOf(who.units().get(u)));
        }
    }

    private double[] responsesBeside(int u) {
        Unit unit = who.units().get(u);
        return responses.computeIfAbsent(
                List.of(who.conditionOf()[u], unit.set().name()),
                _ -> new double[unit.set().size()]);
    }

    private static double[] responsesOf(Unit unit) {
        return Arrays.stream(unit.counts()).mapToDouble(Kernels::sum).toArray();
    }

    /** A draw of every unit's parameters, spread evenly over the chains. */
    private double[] people(int draw) {
        int length = posterior.people()[0].length;
        int at = draw * Posterior.CHAINS * length / draws;
        return posterior.people()[at / length][at % length];
    }

    public OfUnit simulate(int u) {
        Unit unit = who.units().get(u);
        Tally[][] cells = simulateCells(u, unit.cells().counts());
        double p = Tally.p(grouped(u, cells, responsesOf(unit)).values(), draws);
        return new OfUnit(grouped(u, cells, responsesBeside(u)), new Test(Aspect.SUBJECT, u, NOWHERE, p));
    }

    /** Cells by categories. */
    private Tally[][] simulateCells(int u, double[][] counts) {
        var cells = new Tally[counts.length][counts[0].length];
        for (int cell = 0; cell < counts.length; cell++) {
            for (int k = 0; k < counts[cell].length; k++) {
                cells[cell][k] = new Tally(draws);
                cells[cell][k].trials = Kernels.sum(counts[cell]);
                cells[cell][k].observed = counts[cell][k];
            }
        }
        FreeModel.OnUnit model = posterior.free().on(u);
        RandomGenerator random = seed.with(u).random();
        int size = posterior.parameters().size();
        // The probabilities cost more than the responses, so each draw of them serves twice.
        for (int draw = 0; draw < draws; draw += 2) {
            double[][] logP = model.logProbabilities(Arrays.copyOfRange(people(draw), u * size, (u + 1) * size));
            double[][] probabilities = Categorical.probabilities(logP);
            for (int cell = 0; cell < cells.length; cell++) {
                respond(cells[cell], probabilities[cell], draw, random);
                respond(cells[cell], probabilities[cell], draw + 1, random);
            }
        }
        return cells;
    }

    /** A multinomial draw, as one binomial after another. */
    private static void respond(Tally[] cell, double[] probabilities, int draw, RandomGenerator random) {
        int left = (int) cell[0].trials;
        double mass = 1;
        for (int k = 0; k < cell.length; k++) {
            int chosen = k == cell.length - 1 || probabilities[k] >= mass
                    ? left
                    : binomial(left, probabilities[k] / mass, random);
            cell[k].expected[draw] = cell[k].trials * probabilities[k];
            cell[k].simulated[draw] = chosen;
            left -= chosen;
            mass -= probabilities[k];
        }
    }

    private static int binomial(int trials, double p, RandomGenerator random) {
        if (trials > MOST_ONE_BY_ONE) {
            return new BinomialDistribution(trials, p).inverseCumulativeProbability(random.nextDouble());
        }
        int successes = 0;
        for (int trial = 0; trial < trials; trial++) {
            successes += random.nextDouble() < p ? 1 : 0;
        }
        return successes;
    }

    /** Sums a unit's cells by stimulus and, in a sequence, by block too. The responses decide which stimuli are pooled. */
    private Map<Key, Tally> grouped(int u, Tally[][] cells, double[] responsesToEach) {
        Unit unit = who.units().get(u);
        int condition = who.conditionOf()[u];
        boolean isSequence = unit.trials().isSequence();
        int[] stimulus = unit.cells().stimulus();
        int[] rows = unit.trials().answeredRows();
        int[] block = isSequence ? blocks.ofRows(unit) : new int[0];
        Map<Key, Tally> groups = new LinkedHashMap<>();
        for (int cell = 0; cell < cells.length; cell++) {
            int group = responsesToEach[stimulus[cell]] >= FEWEST_RESPONSES
                    ? stimulus[cell]
                    : bin(unit, stimulus[cell], cells[cell]);
            int correct = isSequence ? unit.correct(rows[cell]) : Trials.NONE;
            for (int k = 0; k < cells[cell].length; k++) {
                add(groups, new Key(Aspect.STIMULI, condition, unit.set().name(), group, k), cells[cell][k]);
                if (correct != Trials.NONE) {
                    add(
                            groups,
                            new Key(Aspect.BLOCKS, condition, "", block[rows[cell]], k == correct ? 0 : 1),
                            cells[cell][k]);
                }
            }
        }
        return groups;
    }

    private int bin(Unit unit, int stimulus, Tally[] cell) {
        List<String> own = unit.set().stimuli().get(stimulus).categories();
        int category = own.size() == 1 ? unit.set().categories().indexOf(own.getFirst()) : -1;
        Tally tally = cell[Math.max(0, category)];
        int fifth = Math.min(BINS - 1, (int) (BINS * Kernels.sum(tally.expected) / draws / tally.trials));
        return -1 - (BINS * (category + 1) + fifth);
    }

    private void add(Map<Key, Tally> groups, Key key, Tally tally) {
        groups.computeIfAbsent(key, _ -> new Tally(draws)).add(tally);
    }

    public void add(OfUnit unit) {
        unit.tallies.forEach((key, tally) -> add(pooled, key, tally));
        ofUnits.add(unit.test);
    }

    public PredictiveCheck check() {
        List<Test> tests = new ArrayList<>();
        for (int condition = 0; condition < who.conditions().size(); condition++) {
            tests.addAll(ofResponses(condition));
            tests.addAll(ofShape(condition));
        }
        tests.addAll(ofUnits);
        // Of two outcomes, the second only mirrors the first.
        boolean areTwo = who.sets().getFirst().categories().size() == 2;
        List<Share> shares = new ArrayList<>();
        pooled.forEach((key, tally) -> {
            if (key.outcome == 0 || (key.aspect == Aspect.STIMULI && !areTwo)) {
                double[] simulated = Arrays.stream(tally.simulated)
                        .map(count -> count / tally.trials)
                        .toArray();
                shares.add(new Share(
                        key.aspect, key.condition, key.group, tally.observed / tally.trials, Interval.of(simulated)));
            }
        });
        return new PredictiveCheck(tests, shares, draws);
    }

    private List<Test> ofResponses(int condition) {
        Map<Aspect, List<Tally>> own = new LinkedHashMap<>();
        pooled.forEach((key, tally) -> {
            if (key.condition == condition) {
                own.computeIfAbsent(key.aspect, _ -> new ArrayList<>()).add(tally);
            }
        });
        return own.entrySet().stream()
                .map(each -> new Test(each.getKey(), condition, NOWHERE, Tally.p(each.getValue(), draws)))
                .toList();
    }

    /**
     * Everyone's responses can be met although people fall into two camps, and their mean describes nobody. So each
     * draw of the people's values is set against normal ones, by how straight its normal quantile plot is.
     */
    private List<Test> ofShape(int condition) {
        Set<Integer> seen = new HashSet<>();
        // The units of one subject are not independent, so only the first counts.
        int[] units = IntStream.range(0, who.units().size())
                .filter(u -> who.conditionOf()[u] == condition && seen.add(who.subjectOf()[u]))
                .toArray();
        if (units.length < FEWEST_FOR_SHAPE) {
            return List.of();
        }
        double[] scores = Convergence.normalScores(units.length);
        RandomGenerator random = seed.with("shape").with(condition).random();
        int size = posterior.parameters().size();
        double[] asBent = new double[size];
        double[] values = new double[units.length];
        for (int draw = 0; draw < draws; draw++) {
            Arrays.setAll(values, _ -> random.nextGaussian());
            double normal = straightness(values, scores);
            for (int p = 0; p < size; p++) {
                for (int i = 0; i < units.length; i++) {
                    values[i] = people(draw)[units[i] * size + p];
                }
                asBent[p] += normal <= straightness(values, scores) ? 1 : 0;
            }
        }
        return IntStream.range(0, size)
                .mapToObj(p -> new Test(Aspect.NORMALITY, condition, p, asBent[p] / draws))
                .toList();
    }

    private static double straightness(double[] values, double[] scores) {
        Arrays.sort(values);
        return Correlation.pearson(values, scores);
    }
}
