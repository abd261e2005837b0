package org.roamkit.workflow;

import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.population.FreeModel;
import org.roamkit.population.Participants;
import org.roamkit.population.PopulationPlan;
import org.roamkit.population.Posterior;
import org.roamkit.population.Round;
import org.roamkit.population.Sampler;
import org.roamkit.study.Study;

/**
 * Fits each model hierarchically.
 *
 * <pre>{@code
 * var plan = PopulationPlan.of(List.of(Model.parse("pbi"))).withCondition("set");
 * Study study = new StudyReader().withBy(plan.byColumns()).read(folder);
 * Posterior posterior = new FitPopulation(study, plan).run(Threads.allCores()).getFirst();
 * }</pre>
 */
public record FitPopulation(Study study, PopulationPlan plan) {
    /** One posterior for each of the plan's models, in order. Any model is refused before the first is sampled. */
    public List<Posterior> run(Executor executor) {
        Participants participants = Participants.of(study, plan.condition());
        List<FreeModel> models = plan.models().stream()
                .map(model -> new FreeModel(model.on(participants.sets()), participants))
                .toList();
        requirePriorsUsed(models);
        return models.stream()
                .map(model -> new Sampler(model, plan)
                        .run(round -> executor.collect(round.label(), Posterior.CHAINS, new Legs(round))))
                .toList();
    }

    private void requirePriorsUsed(List<FreeModel> models) {
        List<String> known = models.stream()
                .flatMap(model -> model.parameters().stream())
                .distinct()
                .toList();
        for (String name : plan.priors().byParameter().keySet()) {
            if (!known.contains(name)) {
                throw new InputException("there is a prior for " + Prose.quote(name) + ", but no such free parameter; "
                        + Prose.suggest(name, known));
            }
        }
    }

    private record Legs(Round round) implements Executor.Job<Round.Leg> {
        @Override
        public Round.Leg run(int chain) {
            return round.run(chain);
        }
    }
}
