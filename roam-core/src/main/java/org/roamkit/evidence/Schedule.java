package org.roamkit.evidence;

import java.util.List;
import org.roamkit.evidence.StagedDescent.Stage;
import org.roamkit.fit.Search;

/**
 * How long the search for fitted exemplars may go on. It is counted in steps and never in seconds, so that no result
 * depends on the machine.
 *
 * @param steps in a usual run
 */
record Schedule(Descents descents, double steps, Plan plan) {
    /**
     * How exactly a search descends.
     *
     * @param sharpShare the share of descents that skip to the last stage, since rounding erases an optimum in a kink
     * @param agreement runs agree if their losses are this close
     * @param tolerance that of the last polishing
     */
    record Descents(List<Stage> stages, double sharpShare, double agreement, double tolerance) {}

    /**
     * The runs that a search may make.
     *
     * @param length that of each, as a multiple of the usual
     * @param unanimous it ends if its first so many runs all reach one optimum, outside any valley
     * @param agreeing otherwise it ends once so many have reached the best
     */
    record Plan(double length, int mostRuns, int unanimous, int agreeing) {}

    double stepsPerRun() {
        return plan.length * steps;
    }

    static Schedule of(Domain domain, Search search) {
        double usual = search.effort().times() * usualSteps(domain);
        if (search.purpose() == Search.Purpose.FOLD) {
            // The last of the likelihood fits only noise, which predicts no held-out response.
            return ofOneRun(domain, usual);
        }
        return new Schedule(descents(domain), usual, affordable(wanted(domain), domain));
    }

    private static Plan wanted(Domain domain) {
        if (domain.stored() == 1) {
            return isRough(domain) ? Tuning.ROUGH_RUNS_FOR_ONE : Tuning.SMOOTH_RUNS_FOR_ONE;
        }
        if (domain.stored() > Tuning.FEW_EXEMPLARS) {
            return Tuning.SMOOTH_RUNS;
        }
        if (domain.features() <= Tuning.PLANE) {
            return isRough(domain) ? Tuning.ROUGH_RUNS_IN_A_PLANE : Tuning.SMOOTH_RUNS_IN_A_PLANE;
        }
        return isRough(domain) ? Tuning.ROUGH_RUNS : Tuning.SMOOTH_RUNS;
    }

    private static Plan affordable(Plan wanted, Domain domain) {
        double variables = domain.variables.size();
        double eachRun = wanted.length * usualSteps(domain) * variables * (variables + domain.stimuli());
        int runs = (int) Math.min(wanted.mostRuns, Tuning.MOST_ARITHMETIC / eachRun);
        return runs < Tuning.SMOOTH_RUNS.mostRuns
                ? Tuning.SMOOTH_RUNS
                : new Plan(wanted.length, runs, wanted.unanimous, wanted.agreeing);
    }

    static Schedule ofOneRun(Domain domain, double steps) {
        return new Schedule(descents(domain), steps, new Plan(1, 1, 1, 1));
    }

    private static Descents descents(Domain domain) {
        return domain.stored() == 1 ? Tuning.DESCENTS_FOR_ONE : Tuning.DESCENTS_FOR_SEVERAL;
    }

    /** The steps in a usual run. */
    static double usualSteps(Domain domain) {
        int stored = domain.stored();
        return Math.min(
                Math.min(Tuning.STEPS_PER_EXEMPLAR * stored, Tuning.MOST_STEPS), Tuning.STEPS_TIMES_EXEMPLARS / stored);
    }

    /**
     * Whether the design has so many valleys, or such narrow ones, that very short runs may well agree on a poor optimum.
     * Each subset of the features on which exemplars can meet has valleys of its own, and with few responses or few stimuli
     * a valley can fit single ones. In a plane that matters only for one exemplar a category, whose optimum must be exact.
     */
    private static boolean isRough(Domain domain) {
        return domain.features() > Tuning.USUAL_FEATURES
                || domain.surface.responses() < Tuning.FEW_RESPONSES * domain.stimuli()
                || (domain.stimuli() <= Tuning.FEW_STIMULI
                        && (domain.features() > Tuning.PLANE || domain.stored() == 1))
                || (domain.features() > Tuning.PLANE && domain.categoriesOverlap());
    }
}
