package org.roamkit.inference;

import java.io.Serializable;
import java.util.List;
import org.roamkit.InputException;
import org.roamkit.fit.Search;

/**
 * What to fit to a study, and which checks to run. Start from {@link #DEFAULT}.
 *
 * @param models specs, or the names of groups of them, {@code paper} and {@code strategies}; empty for the usual ones
 * @param joint whether a subject has one set of parameters for all of their sets
 * @param folds of cross-validation, or 0 for none
 * @param bootstrap the number of samples for each fit, or 0 for none
 */
public record FitPlan(List<String> models, Search search, boolean joint, int folds, int bootstrap)
        implements Serializable {
    public static final FitPlan DEFAULT = new FitPlan(List.of(), Search.DEFAULT, false, 0, 0);

    private static final int MOST_SAMPLES = 100_000;

    public FitPlan {
        models = List.copyOf(models);
        if (bootstrap < 0 || bootstrap > MOST_SAMPLES) {
            throw new InputException("the bootstrap takes 1 to 100,000 samples, not " + bootstrap);
        }
    }

    public FitPlan withModels(String... specs) {
        return new FitPlan(List.of(specs), search, joint, folds, bootstrap);
    }

    public FitPlan withSearch(Search other) {
        return new FitPlan(models, other, joint, folds, bootstrap);
    }

    public FitPlan withJoint(boolean isJoint) {
        return new FitPlan(models, search, isJoint, folds, bootstrap);
    }

    public FitPlan withCrossValidation(int foldCount) {
        return new FitPlan(models, search, joint, foldCount, bootstrap);
    }

    public FitPlan withBootstrap(int samples) {
        return new FitPlan(models, search, joint, folds, samples);
    }
}
