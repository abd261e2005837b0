package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.evidence.StagedDescent.Stage;
import org.roamkit.fit.Search;

/**
 * How long the search for fitted exemplars may go on: the steps in each of its runs. They are steps and never seconds, so
 * that no result depends on the machine.
 *
 * @param shortRuns those that are always made
 * @param longRuns those that are made, one by one, while the runs disagree
 */
record Schedule(Descents descents, List<Double> shortRuns, List<Double> longRuns) {
    /**
     * How exactly a search descends.
     *
     * @param sharpShare the share of descents that skip to the last stage, since rounding erases an optimum in a kink
     * @param agreement runs agree if their losses are this close
     * @param tolerance that of the last polishing
     */
    record Descents(List<Stage> stages, double sharpShare, double agreement, double tolerance) {}

    /** The lengths of a search's runs, in usual runs. */
    record Lengths(List<Double> shortRuns, List<Double> longRuns) {}

    static Schedule of(Domain domain, Search search) {
        double usual = search.effort().times() * usualSteps(domain);
        if (search.purpose() == Search.Purpose.FOLD) {
            // The last of the likelihood fits only noise, which predicts no held-out response.
            return ofOneRun(domain, usual);
        }
        Lengths lengths = isRough(domain)
                ? Tuning.ROUGH_RUNS
                : domain.stored() == 1 ? Tuning.SMOOTH_RUNS_FOR_ONE : Tuning.SMOOTH_RUNS;
        double variables = domain.variables.size();
        double affordable =
                Math.max(1, Tuning.MOST_ARITHMETIC / (usualSteps(domain) * variables * (variables + domain.stimuli())));
        double inShortRuns =
                lengths.shortRuns.stream().mapToDouble(length -> length).sum();
        if (inShortRuns > affordable) {
            lengths = Tuning.SMOOTH_RUNS;
        }
        double left = affordable - inShortRuns;
        List<Double> longRuns = new ArrayList<>();
        for (double length : lengths.longRuns) {
            if (longRuns.isEmpty() || left >= longRuns.getLast() / usual) {
                longRuns.add(usual * Math.clamp(left, Math.min(1, length), length));
                left -= length;
            }
        }
        return new Schedule(
                descents(domain),
                lengths.shortRuns.stream().map(length -> length * usual).toList(),
                longRuns);
    }

    static Schedule ofOneRun(Domain domain, double steps) {
        return new Schedule(descents(domain), List.of(steps), List.of());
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
