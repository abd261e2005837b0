package org.roamkit.lab;

import java.util.Locale;

/** The colour of the participant's page. */
enum Background {
    BLACK(0),
    WHITE(255),
    GREY(128);

    private final int level;

    Background(int level) {
        this.level = level;
    }

    /** Its red, green and blue, of 255. */
    int level() {
        return level;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
