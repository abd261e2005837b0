package org.roamkit.scaling;

import java.util.Comparator;
import java.util.List;

/**
 * How many dimensions some judgements support. A further dimension always fits better, so the test is whether it
 * predicts judgements that the fit has not seen.
 *
 * @param dims the numbers that were tried, rising
 * @param heldOut for each of them
 */
public record Dimensionality(List<Integer> dims, List<HeldOut> heldOut) {
    /** A gain in the mean error that is no reason for a dimension, even where a million judgements make it certain. */
    private static final double NEGLIGIBLE = 0.002;

    /** The fewest that predict as well as the best, to within one standard error. */
    public int supported() {
        return dims.stream()
                .filter(each -> shortfall(each) <= Math.max(standardError(each), NEGLIGIBLE))
                .findFirst()
                .orElse(best());
    }

    /** The number with the least error. */
    public int best() {
        return dims.stream()
                .min(Comparator.comparingDouble(each -> in(each).error()))
                .orElseThrow();
    }

    /** Fewer than are supported, but within two standard errors of the best: those that the data do not rule out. */
    public List<Integer> possible() {
        return dims.stream()
                .filter(each -> each < supported() && shortfall(each) <= 2 * standardError(each))
                .toList();
    }

    public HeldOut in(int number) {
        return heldOut.get(dims.indexOf(number));
    }

    /** Of the difference from the best. */
    public double standardError(int number) {
        return in(number).standardError(in(best()));
    }

    private double shortfall(int number) {
        return in(number).error() - in(best()).error();
    }
}
