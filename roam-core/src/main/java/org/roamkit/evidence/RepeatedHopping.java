package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.roamkit.evidence.StagedDescent.End;
import org.roamkit.fit.Density.Optimum;
import org.roamkit.model.Flag;

/**
 * The search for models with fitted exemplars: separate runs of {@link BasinHopping}, until they agree. A few short runs
 * come first. If they all reach one optimum, outside any {@link Valleys valley}, the surface is easy. If not, longer runs
 * follow, until one of those ends where an earlier run did, at the best optimum so far.
 */
final class RepeatedHopping {
    private final Domain domain;
    private final Schedule schedule;
    private final StagedDescent descent;
    private final BasinHopping hopping;
    private final Pool finalists = new Pool();

    /** The least loss of each run. */
    private final List<Double> reached = new ArrayList<>();

    /** No model's loss can be below the floor. */
    RepeatedHopping(Domain domain, RandomGenerator random, Tactics tactics, Schedule schedule, double floor) {
        this.domain = domain;
        this.schedule = schedule;
        descent = new StagedDescent(domain, schedule.descents(), random, tactics);
        hopping = new BasinHopping(domain, random, tactics, descent, floor);
    }

    Optimum search(List<Point> specialCases) {
        List<End> special = specialCases.stream()
                .map(each -> descent.sharply(each, Double.POSITIVE_INFINITY))
                .toList();
        // Short runs that shared a start might agree for that reason alone.
        for (double steps : schedule.shortRuns()) {
            run(reached.isEmpty() ? special : List.of(), steps);
        }
        // Where there is one valley there are usually many, and short runs tend to find the widest and not the deepest.
        boolean isSettled = agreeing() == reached.size() && !isInValley(finalists.best());
        for (double steps : schedule.longRuns()) {
            if (!isSettled) {
                isSettled = isBest(run(special, steps)) && agreeing() > 1;
            }
        }
        Point best = Stream.concat(polished(), specialCases.stream().map(each -> domain.evaluate(each, 0)))
                .min(Comparator.comparingDouble(Point::loss))
                .orElseThrow();
        return new Limits(domain)
                .assess(best, agreeing() >= schedule.shortRuns().size());
    }

    /** Returns the run's least loss. Nothing is left to look for once a fit is perfect. */
    private double run(List<End> given, double steps) {
        boolean isPerfect = finalists.size() > 0 && hopping.isPerfect(finalists.best());
        List<End> ends = isPerfect ? finalists.best(1) : hopping.run(given, steps);
        ends.forEach(finalists::admit);
        reached.add(ends.getFirst().loss());
        return reached.getLast();
    }

    private boolean isBest(double loss) {
        return loss <= finalists.best().loss() + schedule.descents().agreement();
    }

    private boolean isInValley(End end) {
        return domain.surface.flags(end.point().theta()).contains(Flag.CANCELLING_EXEMPLARS);
    }

    private long agreeing() {
        return reached.stream().filter(this::isBest).count();
    }

    private Stream<Point> polished() {
        return finalists.best(Tuning.FINALISTS).stream()
                .filter(end -> end.loss() <= finalists.best().loss() + Tuning.POLISHING_REACH)
                .map(end -> descent.polish(end.point(), schedule.descents().tolerance()));
    }
}
