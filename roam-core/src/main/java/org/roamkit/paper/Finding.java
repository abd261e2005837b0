package org.roamkit.paper;

import java.util.Locale;

/**
 * A claim of the paper, beside what Roam finds.
 *
 * @param criterion what counts as agreeing
 */
public record Finding(String claim, String published, String ours, String criterion, boolean agrees) {
    static String fixed(double value, int places) {
        return String.format(Locale.ROOT, "%." + places + "f", value);
    }
}
