package org.roamkit.scaling;

import java.util.Locale;

/** What may be done to the dissimilarities before distances are matched to them. */
public enum Transform {
    /** Nothing: metric scaling, as in the paper. */
    RATIO,
    /** A rising straight line, which may take the smallest below zero. */
    INTERVAL,
    /** Anything that keeps their order; tied values may part. */
    ORDINAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
