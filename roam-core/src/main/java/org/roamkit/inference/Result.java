package org.roamkit.inference;

import java.util.List;
import java.util.Optional;
import org.roamkit.fit.Fit;

/**
 * A fit within a study, with the checks that were run on it.
 *
 * @param space the name of the space that it was fitted in
 * @param set the name of its set; empty where there are no sets, and for a joint fit
 * @param heldOutNll the cross-validated nll, or NaN if there was no cross-validation
 */
public record Result(String space, String set, Fit fit, double heldOutNll, Optional<Bootstrap> bootstrap) {
    public String subject() {
        return fit.subject();
    }

    /** Its values in the columns that split the study. */
    public List<String> group() {
        return fit.units().getFirst().group();
    }

    public String model() {
        return fit.model().spec();
    }

    public Result with(Bootstrap done) {
        return new Result(space, set, fit, heldOutNll, Optional.of(done));
    }
}
