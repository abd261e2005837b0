package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Tactics.Rule;
import org.roamkit.evidence.Variables.Effect;

/** The search for models with few variables: descents from many starts, and from more where those disagree. */
final class Multistart {
    private final Domain domain;
    private final RandomGenerator random;
    private final Tactics tactics;
    private final Descent descent;
    private final List<Start> planned;

    /** Those that are worth drawing again; none where the surface is convex. */
    private final List<Start> repeatable;

    /** Starts that try different forms of a model are not meant to agree. */
    private final boolean hasForms;

    private final List<Point> ends = new ArrayList<>();
    private double lowest = Double.POSITIVE_INFINITY;

    Multistart(Domain domain, RandomGenerator random, Tactics tactics) {
        this.domain = domain;
        this.random = random;
        this.tactics = tactics;
        descent = new Descent(domain, tactics);
        planned = domain.surface.starts().stream()
                .map(start -> tactics.uses(start.kind()) ? start : Start.RANDOM)
                .toList();
        repeatable = planned.stream().filter(Start::isRandom).toList();
        hasForms = domain.variables.withEffect(Effect.CHOICE).length > 0;
    }

    Found search(List<Point> specialCases, int effort) {
        boolean isConvex = repeatable.isEmpty();
        int least = isConvex ? 1 : planned.size() * effort;
        int most = isConvex || hasForms || !tactics.uses(Rule.ADD_STARTS) ? least : Tuning.MOST_ROUNDS * least;
        for (int made = 0; made < least || (made < most && agreeing() < Tuning.CONSENSUS * made); made++) {
            descendFrom(made < planned.size() ? planned.get(made) : repeatable.get(made % repeatable.size()));
        }
        specialCases.forEach(this::descendFrom);
        return new Found(finish(Tuning.FINE_TOLERANCE), isConvex || agreeing() > 1);
    }

    /**
     * For one of many simulated samples, of which only percentiles are reported: it ends as soon as a few descents agree,
     * and otherwise tries every planned start.
     */
    Found searchBriefly(List<Point> specialCases) {
        specialCases.forEach(this::descendFrom);
        boolean mayEndEarly = !hasForms && !repeatable.isEmpty();
        if (mayEndEarly) {
            descendFrom(Start.CENTRAL);
            for (int made = 0; made < Tuning.BRIEF_STARTS && agreeing() < Tuning.BRIEF_AGREEMENT; made++) {
                descendFrom(repeatable.get(made % repeatable.size()));
            }
        }
        if (!mayEndEarly || agreeing() < Tuning.BRIEF_AGREEMENT) {
            planned.forEach(this::descendFrom);
        }
        return new Found(finish(Tuning.BRIEF_TOLERANCE), agreeing() > 1);
    }

    private void descendFrom(Start start) {
        descent.restart();
        note(descent.tryToBeat(domain.draw(start, 0, random), 0, Tuning.ROUGH_TOLERANCE, Tuning.ROUGH_STEPS, lowest));
    }

    private void descendFrom(Point specialCase) {
        note(descent.from(specialCase, 0, Tuning.ROUGH_TOLERANCE, Tuning.ROUGH_STEPS));
    }

    private void note(Point end) {
        ends.add(end);
        lowest = Math.min(lowest, end.loss());
    }

    private long agreeing() {
        return ends.stream().filter(end -> end.loss() <= lowest + Tuning.SAME).count();
    }

    /** A slow valley can end below an optimum that was reached sooner, so the best few distinct ends are finished. */
    private Point finish(double tolerance) {
        ends.sort(Comparator.comparingDouble(Point::loss));
        Point best = ends.getFirst();
        double last = Double.NEGATIVE_INFINITY;
        int finished = 0;
        for (Point end : ends) {
            if (finished < Tuning.FINALISTS
                    && end.loss() > last + Tuning.SAME
                    && end.loss() < best.loss() + Tuning.FINISHING_REACH) {
                Point further = descent.from(end, 0, tolerance, Tuning.FINE_STEPS);
                best = further.loss() < best.loss() ? further : best;
                last = end.loss();
                finished++;
            }
        }
        return best;
    }
}
