package org.roamkit.inference;

import java.io.Serializable;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.Unit;

/**
 * One simulated observer, and every model's fit to their responses.
 *
 * @param recovered what the generating model's own fit found, with its exemplars matched to the true ones
 * @param estimates one for each model
 */
public record RecoveryTrial(Parameters truth, Parameters recovered, List<Estimate> estimates) implements Serializable {
    /** The observer answers the unit's stimuli so many times each or, given 0, as often as the unit did. */
    public static RecoveryTrial run(
            Model generating,
            Parameters truth,
            Unit unit,
            int trialsEach,
            List<Model> models,
            Search search,
            RandomGenerator random) {
        double[][] probabilities = generating.predict(unit.set(), truth, unit.answeredPoints());
        var fitter = new Fitter(List.of(SimulatedResponses.respond(unit, probabilities, trialsEach, random)), search);
        List<Estimate> estimates =
                models.stream().map(fitter::fit).map(Fit::estimate).toList();
        Parameters recovered = fitter.fit(generating).parameters();
        return new RecoveryTrial(truth, ExemplarMatching.align(recovered, truth, generating, unit.set()), estimates);
    }
}
