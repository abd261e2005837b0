package org.roamkit.population;

import java.util.List;
import org.roamkit.Message;
import org.roamkit.study.Study;

/**
 * All that a hierarchical analysis found.
 *
 * @param fits one for each of the plan's models
 * @param comparison likewise, or empty if there is only one
 * @param notes on what was left out or assumed
 */
public record PopulationFits(
        Study study, PopulationPlan plan, List<PopulationFit> fits, List<LeaveOneOut> comparison, List<Message> notes) {
    public Participants participants() {
        return fits.getFirst().posterior().participants();
    }

    public boolean haveConverged() {
        return fits.stream().allMatch(fit -> fit.posterior().converged());
    }
}
