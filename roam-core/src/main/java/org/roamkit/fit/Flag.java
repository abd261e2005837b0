package org.roamkit.fit;

import java.util.Locale;

/** A reason to doubt a fit, or to read its parameters with care. */
public enum Flag {
    ONE_RESPONSE("the subject gave the same response throughout"),
    REVERSED_KEYS("the training stimuli were answered wrongly far more often than by chance; the keys may be reversed"),
    NO_BETTER_THAN_GUESSING("by AIC the model does no better than guessing at a fixed rate"),
    SEPARABLE("the model predicts every response with certainty, so the data do not pin its parameters down"),
    UNBOUNDED("the fit keeps improving as a parameter goes to zero or infinity; the values are near that limit"),
    CANCELLING_EXEMPLARS("the categories' exemplars nearly cancel under a very small sigma, which mostly fits noise"),
    FEW_STARTS_AGREED("the search reached this optimum from one start only, so a better one may exist"),
    MANY_PARAMETERS("there are more than half as many parameters as stimuli"),
    LOOKUP("the feature values do not recur, so cue validity only looks up each training stimulus's label"),
    AT_BOUND("an attention weight or the lapse rate is at zero");

    private final String meaning;

    Flag(String meaning) {
        this.meaning = meaning;
    }

    /** A clause that says what it means. */
    public String meaning() {
        return meaning;
    }

    /** As it is written in fits.csv. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
