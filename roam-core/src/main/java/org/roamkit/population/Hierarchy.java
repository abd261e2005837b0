package org.roamkit.population;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.population.Priors.Prior;

/** The hierarchical model as one chain's moves see it, with that chain's state. An instance serves one thread. */
final class Hierarchy {
    /**
     * The average of three or more weights' means changes no prediction and, under priors of one spread, is independent
     * of everything that is reported. So it may be given any prior, and this one keeps it from wandering.
     */
    private static final double SPREAD_OF_AVERAGE = 0.3;

    /** A normal distribution, by its precision. */
    record Belief(double centre, double precision) {}

    final int parameters;
    final int units;
    final int conditions;
    final boolean isWithin;
    final int[] conditionOf;
    final int[] subjectOf;

    /** Each subject's units. */
    final int[][] unitsOf;

    final int[][] shiftable;
    final Prior[] priors;
    final FreeModel.OnUnit[] models;
    final ChainState state;

    /** For each parameter, those whose average it is held with; or none. */
    private final int[][] heldWith;

    Hierarchy(FreeModel free, Priors given, ChainState state) {
        Participants people = free.participants();
        this.state = state;
        parameters = free.parameters().size();
        units = people.units().size();
        conditions = people.conditions().size();
        isWithin = people.isWithin();
        conditionOf = people.conditionOf();
        subjectOf = people.subjectOf();
        unitsOf = new int[people.subjects().size()][0];
        for (int u = 0; u < units; u++) {
            int[] before = unitsOf[subjectOf[u]];
            unitsOf[subjectOf[u]] = Arrays.copyOf(before, before.length + 1);
            unitsOf[subjectOf[u]][before.length] = u;
        }
        shiftable = free.scale.shiftable();
        priors = free.parameters().stream().map(given::of).toArray(Prior[]::new);
        models = IntStream.range(0, units).mapToObj(free::on).toArray(FreeModel.OnUnit[]::new);
        heldWith = new int[parameters][0];
        for (int[] group : shiftable) {
            List<Double> spreads = IntStream.of(group)
                    .mapToObj(j -> priors[j].spread())
                    .distinct()
                    .toList();
            IntStream.of(group).filter(_ -> spreads.size() == 1).forEach(j -> heldWith[j] = group);
        }
    }

    /** What the population expects of a unit's parameter. */
    double expected(int unit, int parameter) {
        return state.mean()[conditionOf[unit]][parameter] + state.offset()[subjectOf[unit]][parameter];
    }

    /** How far a unit's parameter is from that. */
    double residual(int unit, int parameter) {
        return state.point()[unit][parameter] - expected(unit, parameter);
    }

    /** The prior of one mean, given the others. */
    Belief priorOfMean(int condition, int parameter) {
        Prior own = priors[parameter];
        double precision = 1 / (own.spread() * own.spread());
        int[] group = heldWith[parameter];
        if (group.length == 0) {
            return new Belief(own.centre(), precision);
        }
        double excess = 0;
        for (int other : group) {
            excess += other == parameter ? 0 : state.mean()[condition][other] - priors[other].centre();
        }
        double held = Math.pow(SPREAD_OF_AVERAGE * group.length, -2);
        return new Belief(own.centre() - excess * held / (precision + held), precision + held);
    }

    /** The prior of an sd that may take either sign. */
    Belief priorOfSd(int parameter) {
        return new Belief(0, 1 / (priors[parameter].sdScale() * priors[parameter].sdScale()));
    }
}
