package org.roamkit.inference;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.fit.Search;
import org.roamkit.study.Study;

/**
 * What to fit to a study, and which checks to run. Start from {@link #DEFAULT}.
 *
 * @param models specs, or the names of groups of them, {@code paper} and {@code strategies}; empty for the usual ones
 * @param joint whether a subject has one set of parameters for all of their sets or, see {@link #joinsGroups}, groups
 * @param folds for cross-validating every model, or 0 to do only what the verdict needs
 * @param bootstrap the number of samples for each fit, or 0 for none
 * @param criterion what the verdict goes by
 * @param components how many principal components replace the features, in each space; or 0 to keep those
 */
public record FitPlan(
        List<String> models,
        Search search,
        boolean joint,
        int folds,
        int bootstrap,
        Criterion criterion,
        int components)
        implements Serializable {
    public static final FitPlan DEFAULT = new FitPlan(List.of(), Search.DEFAULT, false, 0, 0, Criterion.AIC, 0);

    private static final int USUAL_FOLDS = 5;
    private static final int MOST_SAMPLES = 100_000;

    public FitPlan {
        models = List.copyOf(models);
        if (bootstrap < 0 || bootstrap > MOST_SAMPLES) {
            throw new InputException("the bootstrap takes 1 to 100,000 samples, not " + bootstrap);
        }
    }

    public FitPlan withModels(String... specs) {
        return new FitPlan(List.of(specs), search, joint, folds, bootstrap, criterion, components);
    }

    public FitPlan withSearch(Search other) {
        return new FitPlan(models, other, joint, folds, bootstrap, criterion, components);
    }

    public FitPlan withJoint(boolean isJoint) {
        return new FitPlan(models, search, isJoint, folds, bootstrap, criterion, components);
    }

    public FitPlan withCrossValidation(int foldCount) {
        return new FitPlan(models, search, joint, foldCount, bootstrap, criterion, components);
    }

    public FitPlan withBootstrap(int samples) {
        return new FitPlan(models, search, joint, folds, samples, criterion, components);
    }

    public FitPlan withCriterion(Criterion other) {
        return new FitPlan(models, search, joint, folds, bootstrap, other, components);
    }

    public FitPlan withComponents(int count) {
        return new FitPlan(models, search, joint, folds, bootstrap, criterion, count);
    }

    /** A joint fit joins a subject's sets within each group. Where no group has two of them, it joins the groups. */
    public boolean joinsGroups(Study study) {
        return joint
                && !study.groupColumns().isEmpty()
                && study.units().stream()
                                .map(unit -> List.of(unit.subject(), unit.group()))
                                .distinct()
                                .count()
                        == study.units().size();
    }

    /** Whether every model is cross-validated, and not only those that a verdict must check. */
    public boolean crossValidatesAll() {
        return folds != 0 || criterion == Criterion.CV;
    }

    /** The one cross-validation of the run, so that its tables and its verdict cannot disagree. */
    public CrossValidation crossValidation() {
        return new CrossValidation(folds == 0 ? USUAL_FOLDS : folds, search);
    }

    /** Those that every fit has. */
    public List<Measure> measures() {
        return Stream.of(Measure.values())
                .filter(measure -> measure != Measure.HELD_OUT || crossValidatesAll())
                .toList();
    }
}
