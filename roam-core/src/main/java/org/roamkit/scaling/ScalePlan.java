package org.roamkit.scaling;

import java.util.List;
import java.util.Optional;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Space;

/**
 * What to do with a similarity study.
 *
 * @param dims each number of dimensions to try
 * @param individual whether subjects share one space, and each has weights for its dimensions
 * @param folds for cross-validation, by which one of several numbers of dimensions is chosen; 0 for none
 * @param target what to align with; {@link Space#ofFeatures} makes one of stimulus sets
 * @param mayReflect whether a space may be mirrored to meet the target
 * @param test further choices to predict
 */
public record ScalePlan(
        List<Integer> dims,
        Scaling.Options options,
        boolean individual,
        int folds,
        Optional<Space> target,
        boolean mayReflect,
        Optional<SimilarityStudy> test,
        Seed seed) {
    public ScalePlan {
        dims = dims.stream().distinct().sorted().toList();
    }

    /** The paper's analysis: four dimensions, metric, against a target. */
    public static ScalePlan paper(Space target, Seed seed) {
        return new ScalePlan(
                List.of(4), Scaling.Options.DEFAULT, false, 0, Optional.of(target), true, Optional.empty(), seed);
    }
}
