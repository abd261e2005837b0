package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a search moves: the entries of a vector, theta. They are chosen to make the surface easy, and differ from the
 * published {@link Parameters}. Sets that are fitted jointly share the variables that they declare under one name.
 */
final class Variables {
    /** How a variable acts, which tells a search how far to trust a step in it. */
    enum Effect {
        /** A bias or a coefficient, in which scores are linear. */
        LINEAR,
        /** An attention weight: positive, and of any size. */
        WEIGHT,
        /** The logarithm of a scale. Its bounds stand in for zero and infinity. */
        LOG,
        /** A place on a standardised feature. */
        COORDINATE,
        /** A share of the trials. */
        RATE,
        /** The number of one of several forms; it changes only from one start to the next. */
        CHOICE
    }

    /** Where the bounds are equal, the variable is a constant. */
    record Variable(String name, Effect effect, double lower, double upper) {
        public boolean isFree() {
            return lower < upper && effect != Effect.CHOICE;
        }

        public double clamp(double value) {
            // Math.clamp checks its bounds on each call, and this runs for every variable at every step.
            return value < lower ? lower : value > upper ? upper : value;
        }
    }

    /**
     * A fitted exemplar.
     *
     * @param first the variable that is its first coordinate; the others follow
     * @param training its category's training exemplars
     * @param inHull whether it must be a mixture of those; otherwise only its variables' bounds confine it
     * @param competes whether it counts only for the stimuli that it is nearest to
     */
    record Exemplar(int category, int first, double[][] training, boolean inHull, boolean competes) {
        public int dimensions() {
            return training[0].length;
        }
    }

    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();
    private final List<Exemplar> exemplars = new ArrayList<>();
    private final Set<String> redundancies = new HashSet<>();
    private final Set<String> held = new HashSet<>();

    private String owner = "";

    Variables() {}

    /** Gives the set of this number, which declares next, variables of its own, but for a choice of form. */
    void keepApart(int set) {
        owner = " in " + set;
    }

    /** Declares a variable, and returns its place in theta. */
    int add(String name, Effect effect, double lower, double upper) {
        return byName.computeIfAbsent(effect == Effect.CHOICE ? name : name + owner, _ -> {
            variables.add(new Variable(name, effect, lower, upper));
            return variables.size() - 1;
        });
    }

    void add(Exemplar exemplar) {
        exemplars.add(exemplar);
    }

    int addUnbounded(String name, Effect effect) {
        return add(name, effect, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** Notes one direction in theta that changes nothing, and so is no parameter. */
    void addRedundancy(String name) {
        redundancies.add(name);
    }

    /** Notes a fixed parameter that the model has built in, so that {@link FixedParameters} need not impose it. */
    void hold(String parameter) {
        held.add(parameter);
    }

    boolean holds(String parameter) {
        return held.contains(parameter);
    }

    /** The number of free variables, less the directions that change nothing. */
    int freedom() {
        return (int) variables.stream().filter(Variable::isFree).count() - redundancies.size();
    }

    int size() {
        return variables.size();
    }

    Variable get(int index) {
        return variables.get(index);
    }

    /** The places in theta of the variables that have one effect. */
    int[] withEffect(Effect effect) {
        return IntStream.range(0, size()).filter(v -> get(v).effect() == effect).toArray();
    }

    /** The fitted exemplars, less any that the spec fixes. */
    List<Exemplar> exemplars() {
        return exemplars;
    }
}
