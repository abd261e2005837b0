package org.roamkit.workflow;

import java.util.List;
import org.roamkit.population.PopulationPlan;
import org.roamkit.population.Posterior;
import org.roamkit.study.Study;

/** Fits each model hierarchically. Read the study {@code withBy(plan.byColumns())}. */
public record FitPopulation(Study study, PopulationPlan plan) {
    /** One posterior for each of the plan's models, in order. Any model is refused before the first is sampled. */
    public List<Posterior> run(Executor executor) {
        throw new UnsupportedOperationException("the sampler comes in the next commit");
    }
}
