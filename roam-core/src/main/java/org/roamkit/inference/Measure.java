package org.roamkit.inference;

/** What models are compared by. */
public enum Measure {
    VARIANCE("% variance", "variance_explained"),
    NLL("-ln L", "nll"),
    AIC("AIC", "aic"),
    AICC("AICc", "aicc"),
    BIC("BIC", "bic"),
    HELD_OUT("held-out -ln L", "cv_nll");

    private final String title;
    private final String column;

    Measure(String title, String column) {
        this.title = title;
        this.column = column;
    }

    /** Its name in a table for people. */
    public String title() {
        return title;
    }

    /** Its name in fits.csv. */
    public String column() {
        return column;
    }

    public double of(CheckedFit result) {
        var estimate = result.fit().estimate();
        return switch (this) {
            case VARIANCE -> estimate.varianceExplained();
            case NLL -> estimate.nll();
            case AIC -> estimate.aic();
            case AICC -> estimate.aicc();
            case BIC -> estimate.bic();
            case HELD_OUT -> result.heldOutNll();
        };
    }

    /** 1 where more is worse, and -1 where more is better. */
    int sign() {
        return this == VARIANCE ? -1 : 1;
    }
}
