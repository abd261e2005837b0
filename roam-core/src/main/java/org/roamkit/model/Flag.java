package org.roamkit.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A reason to doubt a fit, or to read its parameters with care. These are for models of categorization; a family may
 * have its own besides, and so has scaling.
 *
 * @param name as it is written in a table
 * @param meaning a clause that says what it means
 */
public record Flag(String name, String meaning) implements Comparable<Flag>, Serializable {
    /** The names of Roam's own, with those that matter most first. */
    private static final List<String> ORDER = new ArrayList<>();

    public static final Flag ONE_RESPONSE = standard("one-response", "the subject gave the same response throughout");
    public static final Flag REVERSED_KEYS =
            standard("reversed-keys", "the answers were wrong far more often than by chance; the keys may be reversed");
    public static final Flag FEW_TRIALS = standard(
            "few-trials", "a fit has under half the usual number of trials, which favours simple models and guessing");
    public static final Flag NO_BETTER_THAN_GUESSING =
            standard("no-better-than-guessing", "by AIC the model does no better than guessing at a fixed rate");
    public static final Flag SEPARABLE = standard(
            "separable",
            "the model predicts every response with certainty, so the data do not determine its parameters");
    public static final Flag UNBOUNDED = standard(
            "unbounded",
            "the fit keeps improving as a parameter goes to zero or infinity; do not read its value as an estimate");
    public static final Flag FRAGILE = standard(
            "fragile",
            "the fit worsens by more than 1 in -ln L when the parameters are rounded to three significant digits");
    public static final Flag CANCELLING_EXEMPLARS = standard(
            "cancelling-exemplars",
            "the categories' fitted exemplars give almost equal evidence, and the fit mostly follows noise in the difference");
    public static final Flag FEW_STARTS_AGREED = standard(
            "few-starts-agreed",
            "the search found this fit from only one or two of its starting points, so a better fit may exist");
    public static final Flag MANY_PARAMETERS = standard(
            "many-parameters", "there are more than half as many parameters as stimuli or, for a learner, trials");
    public static final Flag LOOKUP = standard(
            "lookup", "the feature values do not recur, so cue validity only looks up each training stimulus's label");
    public static final Flag AT_BOUND = standard(
            "at-bound", "an attention weight or the lapse rate is at zero, or a parameter is at an end of its range");

    private static Flag standard(String name, String meaning) {
        ORDER.add(name);
        return new Flag(name, meaning);
    }

    @Override
    public int compareTo(Flag other) {
        return Comparator.comparingInt(Flag::rank).thenComparing(Flag::name).compare(this, other);
    }

    private int rank() {
        return ORDER.contains(name) ? ORDER.indexOf(name) : ORDER.size();
    }

    @Override
    public String toString() {
        return name;
    }
}
