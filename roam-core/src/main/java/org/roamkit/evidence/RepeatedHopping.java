package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.roamkit.evidence.StagedDescent.End;
import org.roamkit.model.Flag;

/**
 * The search for models with fitted exemplars: separate runs of {@link BasinHopping}, until enough of them agree on the best
 * optimum. Many short runs find a rare optimum as soon as a few long ones do, and tell better when to stop. But a short run
 * may leave a deep valley half explored, so every few runs a sequel carries on from the best optima of them all.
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

    Found search(List<Point> specialCases) {
        List<End> special = specialCases.stream()
                .map(each -> descent.sharply(each, Double.POSITIVE_INFINITY))
                .toList();
        while (reached.size() < schedule.plan().mostRuns() && !isSettled()) {
            // Runs that shared a start might agree for that reason alone.
            reached.add(run(reached.isEmpty() ? special : List.of(), schedule.stepsPerRun()));
            if (reached.size() % Tuning.RUNS_PER_SEQUEL == 0 && !isSettled()) {
                run(finalists.best(Tuning.SEQUEL_POOL), Tuning.SEQUEL_LENGTH * schedule.stepsPerRun());
            }
        }
        Point best = Stream.concat(polished(), specialCases.stream().map(each -> domain.evaluate(each, 0)))
                .min(Comparator.comparingDouble(Point::loss))
                .orElseThrow();
        boolean isConfirmed = hopping.isPerfect(finalists.best())
                || agreeing() >= Math.min(schedule.plan().unanimous(), Tuning.CONFIRMING_RUNS);
        return new Found(best, isConfirmed);
    }

    /** Returns the run's least loss. */
    private double run(List<End> given, double steps) {
        List<End> ends = hopping.run(given, steps);
        ends.forEach(finalists::admit);
        return ends.getFirst().loss();
    }

    /** Where there is one {@link Valleys valley} there are usually many, and a run tends to find the widest. */
    private boolean isSettled() {
        if (reached.isEmpty()) {
            return false;
        }
        End best = finalists.best();
        boolean isInValley = domain.surface.flags(best.point().theta()).contains(Flag.CANCELLING_EXEMPLARS);
        boolean isEasy = agreeing() == reached.size() && !isInValley;
        return hopping.isPerfect(best)
                || agreeing()
                        >= (isEasy
                                ? schedule.plan().unanimous()
                                : schedule.plan().agreeing());
    }

    private long agreeing() {
        double near = finalists.best().loss() + schedule.descents().agreement();
        return reached.stream().filter(loss -> loss <= near).count();
    }

    private Stream<Point> polished() {
        return finalists.best(Tuning.FINALISTS).stream()
                .filter(end -> end.loss() <= finalists.best().loss() + Tuning.POLISHING_REACH)
                .map(end -> descent.polish(end.point(), schedule.descents().tolerance()));
    }
}
