package org.roamkit.task;

import java.util.Locale;

/** How a subject is told whether an answer was right. */
public enum FeedbackMode {
    NONE,
    SCREEN,
    TONE,
    BOTH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
