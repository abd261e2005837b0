package org.roamkit.scaling;

import java.util.List;
import java.util.Optional;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Space;

/**
 * What to do with a similarity study.
 *
 * @param dims each number of dimensions to try
 * @param folds for cross-validating triads; 0 for none
 * @param target what to align with; {@link Space#ofFeatures} makes one of stimulus sets
 * @param test further triads to predict
 */
public record ScalePlan(
        List<Integer> dims,
        Scaling.Options options,
        int folds,
        Optional<Space> target,
        Optional<SimilarityStudy> test,
        Seed seed) {
    public ScalePlan {
        dims = dims.stream().distinct().sorted().toList();
    }

    /** The paper's analysis: four dimensions, metric, against a target. */
    public static ScalePlan paper(Space target, Seed seed) {
        return new ScalePlan(List.of(4), Scaling.Options.DEFAULT, 0, Optional.of(target), Optional.empty(), seed);
    }
}
