package org.roamkit.evidence;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.evidence.Variables.Variable;
import org.roamkit.fit.Density.Optimum;
import org.roamkit.model.Flag;

/** Tells whether an optimum lies on an edge of its domain, or at infinity. */
record Limits(Domain domain) {
    /** A weight that is this small a part of all weights, or of a unit of evidence, is zero. */
    private static final double NO_WEIGHT = 1e-9;

    /** A scale e^8 times too small or too large for the stimuli is on its way to a limit. */
    private static final double EXTREME_LOG = 8;

    private static final int PROBING_STEPS = 8;

    /** At a finite optimum further steps hardly move a score; toward one at infinity they keep going. */
    private static final double DRIFT = 0.3;

    private static final double FLAT = 0.01;

    /** What a search found, with its flags. */
    Optimum assess(Found found) {
        Point best = found.best();
        Set<Flag> flags = flags(best);
        flags.addAll(domain.surface.flags(best.theta()));
        if (!found.isConfirmed()) {
            flags.add(Flag.FEW_STARTS_AGREED);
        }
        return new Optimum(best.theta(), best.loss(), flags);
    }

    private Set<Flag> flags(Point optimum) {
        Set<Flag> flags = new TreeSet<>();
        double[] theta = optimum.theta();
        double allWeights = Arrays.stream(domain.variables.withEffect(Effect.WEIGHT))
                .mapToDouble(v -> theta[v])
                .sum();
        for (int v = 0; v < theta.length; v++) {
            Variable variable = domain.variables.get(v);
            if (!variable.isFree()) {
                continue;
            }
            boolean isWeight = variable.effect() == Effect.WEIGHT;
            if (isWeight
                    ? allWeights < NO_WEIGHT
                    : variable.effect() == Effect.LOG && Math.abs(theta[v]) > EXTREME_LOG) {
                flags.add(Flag.UNBOUNDED);
            } else if (isWeight
                    ? theta[v] > 0 && theta[v] < NO_WEIGHT * allWeights
                    : variable.effect() == Effect.RATE && theta[v] == 0) {
                flags.add(Flag.AT_BOUND);
            }
        }
        if (!flags.contains(Flag.UNBOUNDED) && (optimum.loss() < FLAT || keepsDrifting(optimum))) {
            flags.add(Flag.UNBOUNDED);
        }
        return flags;
    }

    private boolean keepsDrifting(Point optimum) {
        double[] before = scores(optimum);
        Point later = new Descent(domain).probe(optimum, PROBING_STEPS);
        double[] after = scores(later);
        return optimum.loss() - later.loss() < FLAT
                && IntStream.range(0, after.length).anyMatch(i -> Math.abs(after[i] - before[i]) > DRIFT);
    }

    private double[] scores(Point point) {
        domain.surface.loss(point.theta(), 0);
        return domain.surface.jacobians().stream()
                .flatMapToDouble(jacobian -> Arrays.stream(jacobian.score()))
                .toArray();
    }
}
