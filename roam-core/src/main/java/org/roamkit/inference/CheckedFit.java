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
 * @param set the name of its set; empty where there are no sets, and for a joint fit
 * @param heldOutNll the cross-validated nll, or NaN if it was not cross-validated
 */
public record CheckedFit(String space, String set, Fit fit, double heldOutNll, Optional<Bootstrap> bootstrap) {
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
        return new CheckedFit(space, set, fit, nll, bootstrap);
    }

    public CheckedFit with(Bootstrap done) {
        return new CheckedFit(space, set, fit, heldOutNll, Optional.of(done));
    }
}
