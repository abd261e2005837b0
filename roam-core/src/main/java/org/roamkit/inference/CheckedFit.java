package org.roamkit.inference;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.roamkit.fit.Fit;
import org.roamkit.model.Flag;
import org.roamkit.study.Unit;

/**
 * A fit within a study, with the checks that were run on it.
 *
 * @param space the name of the space that it was fitted in
 * @param set the name of its set; empty where there are no sets, and for a fit that joins sets
 * @param group its values in the columns that split the study; blanks for a fit that joins the groups
 * @param heldOutNll the cross-validated nll, or NaN if it was not cross-validated
 */
public record CheckedFit(
        String space, String set, List<String> group, Fit fit, double heldOutNll, Optional<Bootstrap> bootstrap) {
    /** A fit within one group. */
    public CheckedFit(String space, String set, Fit fit, double heldOutNll, Optional<Bootstrap> bootstrap) {
        this(space, set, fit.units().getFirst().group(), fit, heldOutNll, bootstrap);
    }

    public String subject() {
        return fit.subject();
    }

    public String model() {
        return fit.model().spec();
    }

    /** The number of free parameters. */
    public int k() {
        return fit.estimate().k();
    }

    public long trials() {
        return fit.estimate().trials();
    }

    public Set<Flag> flags() {
        return fit.estimate().flags();
    }

    /** The share of the subject's responses that were right, or NaN if no trial has a right answer. */
    public double accuracy() {
        List<Unit> marked =
                fit.units().stream().filter(unit -> unit.marked() > 0).toList();
        return marked.size() == 1
                ? marked.getFirst().accuracy()
                : marked.stream()
                                .mapToDouble(unit -> unit.accuracy() * unit.marked())
                                .sum()
                        / marked.stream().mapToLong(Unit::marked).sum();
    }

    public CheckedFit withHeldOut(double nll) {
        return new CheckedFit(space, set, group, fit, nll, bootstrap);
    }

    public CheckedFit with(Bootstrap done) {
        return new CheckedFit(space, set, group, fit, heldOutNll, Optional.of(done));
    }
}
