package org.roamkit.population;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.model.Model;
import org.roamkit.numeric.Seed;

/**
 * A stretch of all the chains. Each chain's part is a pure function of this record, so it may be run anywhere, or read
 * back from disk.
 *
 * @param from where each chain stood; empty at the start
 * @param windows how many of the warm-up's windows have been run, before this round and after it
 * @param steps how many steps have been kept, before this round and after it
 * @param thinning the units' points are kept after each step whose number is a multiple of this
 */
public record Round(
        Model model,
        Participants participants,
        Priors priors,
        Seed seed,
        List<Position> from,
        Span windows,
        Span steps,
        int thinning)
        implements Serializable {
    record Span(int from, int to) implements Serializable {}

    record Position(ChainState state, Tuning tuning) implements Serializable {}

    /**
     * One chain's part.
     *
     * @param population parameters by the columns of a {@link Posterior} by steps
     * @param people draws by units and then parameters
     */
    public record Leg(Position end, double[][][] population, double[][] people, double seconds)
            implements Serializable {}

    /** What the user is waiting for. */
    public String label() {
        return steps.to == 0 ? "Warming up " + model.spec() : "Sampling " + model.spec() + ", to step " + steps.to;
    }

    public Leg run(int number) {
        long began = System.nanoTime();
        var free = new FreeModel(model, participants);
        int size = free.parameters().size();
        RandomGenerator random =
                seed.with(number).with(windows.from).with(steps.from).random();
        ChainState state = from.isEmpty()
                ? ChainState.zeros(participants, size)
                : from.get(number).state.copy();
        Tuning tuning = from.isEmpty()
                ? Tuning.initial(participants.units().size(), size, model.learns())
                : from.get(number).tuning.copy();
        var chain = new Chain(new Hierarchy(free, priors, state), tuning, random);
        var warmUp = new WarmUp(chain, random);
        if (from.isEmpty()) {
            warmUp.start(free);
        }
        for (int window = windows.from; window < windows.to; window++) {
            warmUp.run(window);
        }
        chain.readClouds();

        int columns = chain.model.conditions + (chain.model.isWithin ? 2 : 1);
        double[][][] population = new double[size][columns][steps.to - steps.from];
        double[][] people = new double[steps.to / thinning - steps.from / thinning][];
        for (int step = steps.from; step < steps.to; step++) {
            chain.step();
            keepPopulation(chain.model, population, step - steps.from);
            if ((step + 1) % thinning == 0) {
                people[step / thinning - steps.from / thinning] = people(chain.model);
            }
        }
        return new Leg(new Position(state, tuning), population, people, (System.nanoTime() - began) / 1e9);
    }

    private static void keepPopulation(Hierarchy model, double[][][] population, int step) {
        for (int c = 0; c < model.conditions; c++) {
            double[] mean = centred(model, model.state.mean()[c]);
            for (int j = 0; j < mean.length; j++) {
                population[j][c][step] = mean[j];
            }
        }
        for (int j = 0; j < model.parameters; j++) {
            population[j][model.conditions][step] = model.state.sd()[j];
            if (model.isWithin) {
                population[j][model.conditions + 1][step] = model.state.sdSubject()[j];
            }
        }
    }

    private static double[] people(Hierarchy model) {
        double[] all = new double[model.units * model.parameters];
        for (int unit = 0; unit < model.units; unit++) {
            double[] point = centred(model, model.state.point()[unit]);
            System.arraycopy(point, 0, all, unit * point.length, point.length);
        }
        return all;
    }

    /** With each three or more weights less their average, which means nothing. */
    private static double[] centred(Hierarchy model, double[] point) {
        double[] centred = point.clone();
        for (int[] group : model.shiftable) {
            double average = Arrays.stream(group).mapToDouble(j -> point[j]).sum() / group.length;
            Arrays.stream(group).forEach(j -> centred[j] -= average);
        }
        return centred;
    }
}
