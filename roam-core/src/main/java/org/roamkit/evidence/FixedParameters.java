package org.roamkit.evidence;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Model;
import org.roamkit.numeric.Kernels;

/**
 * The parameters that a spec fixes, as in {@code gcm:c=2.5}. They are given in the user's units, where one of them can
 * involve many variables. So any theta is projected: published, overwritten with the fixed values, and read back. That
 * works for every family, with no code of its own.
 */
final class FixedParameters {
    /** The parameters that sum to 1. */
    private static final List<String> SIMPLEXES = List.of("alpha.", "beta.");

    private static final double NUDGE = 1e-7;

    private final Model model;
    private final Variables variables;
    private final Map<String, Double> imposed;

    /** The names are those that the model publishes. */
    FixedParameters(Model model, Variables variables, Set<String> names) {
        this.model = model;
        this.variables = variables;
        model.requireFixedAmong(names);
        imposed = new HashMap<>(model.fixed());
        imposed.keySet().removeIf(variables::holds);
    }

    /** Whether any must be imposed by projection. */
    boolean areImposed() {
        return !imposed.isEmpty();
    }

    /** How many of these parameters' degrees of freedom are taken away. */
    int count(Set<String> names) {
        int count = (int) names.stream().filter(imposed::containsKey).count();
        for (String prefix : SIMPLEXES) {
            List<String> members = members(names, prefix);
            count -= !members.isEmpty() && imposed.keySet().containsAll(members) ? 1 : 0;
        }
        return count;
    }

    private static List<String> members(Set<String> names, String prefix) {
        return names.stream().filter(name -> name.startsWith(prefix)).toList();
    }

    /** Overwrites the fixed ones, and rescales the rest of a simplex to fill what they leave. */
    void impose(Map<String, Double> parameters) {
        model.fixed().forEach(parameters::replace);
        for (String prefix : SIMPLEXES) {
            List<String> members = members(parameters.keySet(), prefix);
            List<String> free =
                    members.stream().filter(name -> !imposed.containsKey(name)).toList();
            if (free.size() == members.size()) {
                continue;
            }
            double taken = members.stream()
                    .mapToDouble(name -> imposed.getOrDefault(name, 0.0))
                    .sum();
            model.requireSumToOne(prefix + "*", members);
            List<String> rescaled = free.isEmpty() ? members : free;
            double wanted = free.isEmpty() ? 1 : Math.max(0, 1 - taken);
            double has = rescaled.stream()
                    .mapToDouble(name -> parameters.getOrDefault(name, 0.0))
                    .sum();
            for (String name : rescaled) {
                parameters.computeIfPresent(name, (_, value) -> has > 0 ? value / has * wanted : wanted / free.size());
            }
        }
    }

    /**
     * Turns derivatives at a projected theta into derivatives through the projection, which is cheap to difference.
     *
     * @param here theta, projected once more
     * @param project is also told which variable has moved
     */
    void chain(double[] theta, double[] here, ObjIntConsumer<double[]> project, List<Jacobian> jacobians) {
        int firstScalar = model.stored() == 0 ? 0 : firstAfterExemplars();
        int[] free = IntStream.range(firstScalar, theta.length)
                .filter(v -> variables.get(v).isFree())
                .toArray();
        double largestWeight = IntStream.of(free)
                .filter(v -> variables.get(v).effect() == Effect.WEIGHT)
                .mapToDouble(v -> theta[v])
                .max()
                .orElse(1);
        double[][] moves = new double[free.length][];
        for (int a = 0; a < free.length; a++) {
            int v = free[a];
            double nudge =
                    NUDGE * (variables.get(v).effect() == Effect.WEIGHT ? largestWeight : 1 + Math.abs(theta[v]));
            double[] there = theta.clone();
            there[v] += nudge;
            project.accept(there, v);
            moves[a] = IntStream.of(free)
                    .mapToDouble(u -> isRounding(there[u], here[u]) || (u != v && there[u] == theta[u])
                            ? 0
                            : (there[u] - here[u]) / nudge)
                    .toArray();
        }
        for (Jacobian jacobian : jacobians) {
            int[] used = IntStream.range(0, free.length)
                    .filter(b -> jacobian.dependsOn(free[b]))
                    .toArray();
            double[][] before = new double[free.length][];
            for (int b : used) {
                before[b] = jacobian.column(free[b]).clone();
                Arrays.fill(jacobian.column(free[b]), 0);
            }
            for (int a = 0; a < free.length; a++) {
                for (int b : used) {
                    if (moves[a][b] != 0) {
                        Kernels.addScaled(jacobian.column(free[a]), moves[a][b], before[b]);
                    }
                }
            }
        }
    }

    private static boolean isRounding(double one, double other) {
        return Math.abs(one - other) <= 1e-14 * Math.abs(other);
    }

    /** Exemplars are declared first, and a projection leaves them where they are. */
    private int firstAfterExemplars() {
        return (int) IntStream.range(0, variables.size())
                .takeWhile(v -> variables.get(v).effect() == Effect.COORDINATE)
                .count();
    }
}
