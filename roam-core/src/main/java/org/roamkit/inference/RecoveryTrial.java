package org.roamkit.inference;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.fit.Estimate;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Fitter;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.model.Replay;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/**
 * One simulated observer, and every model's fit to their responses.
 *
 * @param recovered what the generating model's own fit found, with its exemplars matched to the true ones
 * @param estimates one for each model
 */
public record RecoveryTrial(Parameters truth, Parameters recovered, List<Estimate> estimates) implements Serializable {
    private static final int MOST_IN_ORDER = 1_000_000;

    /** The observer answers the unit's stimuli so many times each or, given 0, as often as the unit did: in its order, if it has one. */
    public static RecoveryTrial run(
            Model generating,
            Parameters truth,
            Unit unit,
            int trialsEach,
            List<Model> models,
            Search search,
            RandomGenerator random) {
        boolean isSequence = unit.trials().isSequence();
        Unit task = isSequence && trialsEach > 0 ? inRandomOrder(unit.curriculum(), trialsEach, random) : unit;
        double[][] probabilities = isSequence
                ? Arrays.stream(new Replay(generating, task, truth).logProbabilities())
                        .map(logP -> Arrays.stream(logP).map(Math::exp).toArray())
                        .toArray(double[][]::new)
                : generating.predict(unit.set(), truth, unit.answeredPoints());
        var fitter = new Fitter(List.of(SimulatedResponses.respond(task, probabilities, trialsEach, random)), search);
        List<Estimate> estimates =
                models.stream().map(fitter::fit).map(Fit::estimate).toList();
        Parameters recovered = fitter.fit(generating).parameters();
        return new RecoveryTrial(truth, ExemplarMatching.align(recovered, truth, generating, unit.set()), estimates);
    }

    /** Training with so many trials for each exemplar, on average, and then as many of each transfer item. */
    public static Unit inRandomOrder(StimulusSet set, int trialsEach, RandomGenerator random) {
        long exemplars = set.stimuli().stream().filter(Stimulus::isTrained).count();
        if (exemplars == 0) {
            throw new InputException("a simulated learner needs training stimuli; fill in the category column");
        }
        if ((long) trialsEach * set.size() > MOST_IN_ORDER) {
            throw new InputException(Message.of(
                    "that would pass the limit of a million trials for one learner; ask for fewer ", Setting.TRIALS));
        }
        return new Unit(
                "", List.of(), set, Trials.inRandomOrder(set, (int) (trialsEach * exemplars), trialsEach, random));
    }
}
