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

    static String p(double p) {
        return p < 0.001 ? "p < 0.001" : "p = " + fixed(p, 3);
    }
}
