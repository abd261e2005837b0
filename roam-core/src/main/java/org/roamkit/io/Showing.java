package org.roamkit.io;

import org.roamkit.study.Stimulus;

/** A stimulus as a row shows it, under that row's label. Rows that show the same share one. */
final class Showing {
    /** With its category, if a table of stimuli gives one. Nominal features get their numbers once every row is read. */
    Stimulus stimulus;

    /** The category that is correct; empty if there is none. */
    final String label;

    /** Where the label is empty, what stood in its place, such as NA. */
    final String missingWord;

    /** False where a table of stimuli calls it a transfer item, so that its label only scores the response. */
    boolean mayTeach = true;

    /** The stimulus's place in the order of ids, which is known once every row is read. */
    int rank;

    Showing(Stimulus stimulus, String label, String missingWord) {
        this.stimulus = stimulus;
        this.label = label;
        this.missingWord = missingWord;
    }
}
