package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.fit.Density.Optimum;

/** The search for models with few variables: descents from many starts, and from more where those disagree. */
record Multistart(Domain domain, RandomGenerator random) {
    /** Two descents whose losses are this close found the same optimum. */
    private static final double SAME = 0.02;

    /** A surface gets more starts, up to so many times as many, until this share of them agree on the best. */
    private static final int MOST_EXTENSION = 5;

    private static final double CONSENSUS = 0.6;

    private static final double ROUGH_TOLERANCE = 2e-3;
    private static final int ROUGH_STEPS = 60;
    private static final double FINE_TOLERANCE = 1e-7;
    private static final int FINE_STEPS = 400;

    Optimum search(List<Point> specialCases, int effort) {
        var descent = new Descent(domain);
        List<Start> first = domain.surface.starts();
        List<Start> again = first.stream().filter(Start::isRandom).toList();
        boolean isConvex = again.isEmpty();
        int starts = isConvex ? 1 : first.size() * effort;
        // Starts that try different forms of a model are not meant to agree.
        boolean hasForms = domain.variables.withEffect(Effect.CHOICE).length > 0;
        int most = hasForms ? starts : MOST_EXTENSION * starts;
        List<Point> found = new ArrayList<>();
        double lowest = Double.POSITIVE_INFINITY;
        for (int start = 0; start < starts || (start < most && agreeing(found) < CONSENSUS * start); start++) {
            descent.restart();
            Start next = start < first.size() ? first.get(start) : again.get(start % again.size());
            found.add(descent.tryToBeat(domain.draw(next, 0, random), 0, ROUGH_TOLERANCE, ROUGH_STEPS, lowest));
            lowest = Math.min(lowest, found.getLast().loss());
        }
        for (Point special : specialCases) {
            found.add(descent.from(special, 0, ROUGH_TOLERANCE, ROUGH_STEPS));
        }
        found.sort(Comparator.comparingDouble(Point::loss));
        // A slow valley can end below an optimum that was reached sooner, so the best few distinct ones are finished.
        Point best = found.getFirst();
        double last = Double.NEGATIVE_INFINITY;
        int finished = 0;
        for (Point point : found) {
            if (finished < 3 && point.loss() > last + SAME && point.loss() < best.loss() + 1) {
                Point end = descent.from(point, 0, FINE_TOLERANCE, FINE_STEPS);
                best = end.loss() < best.loss() ? end : best;
                last = point.loss();
                finished++;
            }
        }
        return new Limits(domain).assess(best, isConvex || agreeing(found) > 1);
    }

    private static long agreeing(List<Point> found) {
        double best = found.stream().mapToDouble(Point::loss).min().orElseThrow();
        return found.stream().filter(point -> point.loss() <= best + SAME).count();
    }
}
