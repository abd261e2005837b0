package org.roamkit.inference;

import java.io.Serializable;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.fit.Search;

/**
 * What a recovery study simulates.
 *
 * @param models as in {@link FitPlan}; each generates data, and each is fitted
 * @param simulations how many observers each model generates, for each number of trials
 * @param trials the numbers of trials per stimulus to try; empty for those of the study or, if it has no responses,
 *     7, and 16 where a model learns. With learners they come in random orders: the training, and then any transfer items
 * @param accuracy how often drawn observers are right in training, where there are no fits to generate from
 */
public record RecoveryPlan(List<String> models, Search search, int simulations, List<Integer> trials, double accuracy)
        implements Serializable {
    private static final int MOST_SIMULATIONS = 1_000_000;
    private static final int MOST_TRIALS = 100_000;

    public RecoveryPlan {
        models = List.copyOf(models);
        trials = trials.stream().distinct().sorted().toList();
        if (simulations < 1 || simulations > MOST_SIMULATIONS) {
            throw new InputException(
                    Message.of(Setting.SIMULATIONS, " must be from 1 to 1,000,000, not " + simulations));
        }
        if (trials.stream().anyMatch(each -> each < 1 || each > MOST_TRIALS)) {
            throw new InputException(
                    Message.of(Setting.TRIALS, " must be from 1 to 100,000 for each stimulus, not " + trials));
        }
    }

    /** Whether a model learns, so that all of them are simulated and scored trial by trial. */
    public boolean hasLearners() {
        return ModelChoice.anyLearns(models);
    }
}
