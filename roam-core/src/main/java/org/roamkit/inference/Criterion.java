package org.roamkit.inference;

import java.util.Locale;

/** What a verdict goes by. Lower is better. */
public enum Criterion {
    AIC(Measure.AIC),
    AICC(Measure.AICC),
    BIC(Measure.BIC),
    CV(Measure.HELD_OUT);

    private final Measure measure;

    Criterion(Measure measure) {
        this.measure = measure;
    }

    public Measure measure() {
        return measure;
    }

    /** Its name in a sentence. */
    public String title() {
        return this == CV ? "cross-validation" : measure.title();
    }

    /** The criteria estimate -2 ln of the evidence, and the held-out nll estimates -ln of it. */
    double logEvidence(double value) {
        return this == CV ? -value : -value / 2;
    }

    /** The one whose answer is given too, where it differs. */
    Criterion secondOpinion() {
        return this == BIC ? AIC : BIC;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
