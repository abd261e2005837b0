package org.roamkit.inference;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** New responses to a unit's stimuli, drawn from a model's probabilities. */
final class SimulatedResponses {
    /** Stands for as many trials of each stimulus as the unit has. */
    static final int AS_OBSERVED = 0;

    private SimulatedResponses() {}

    /** The probabilities are the unit's cells by categories. A sequence keeps its trials, its misses and its feedback. */
    static Unit respond(Unit unit, double[][] probabilities, int trialsEach, RandomGenerator random) {
        if (unit.trials().isSequence()) {
            int[] responses = unit.trials().response().clone();
            int[] rows = unit.trials().answeredRows();
            for (int cell = 0; cell < rows.length; cell++) {
                responses[rows[cell]] = Categorical.draw(probabilities[cell], random);
            }
            return unit.with(unit.trials().answering(responses));
        }
        int[] answered = unit.answered();
        double[][] observed = unit.answeredCounts();
        int[][] counts = new int[unit.set().size()][unit.set().categories().size()];
        for (int i = 0; i < answered.length; i++) {
            double trials =
                    trialsEach == AS_OBSERVED ? Arrays.stream(observed[i]).sum() : trialsEach;
            for (long trial = 0; trial < trials; trial++) {
                counts[answered[i]][Categorical.draw(probabilities[i], random)]++;
            }
        }
        return unit.with(Trials.ofCounts(counts));
    }
}
