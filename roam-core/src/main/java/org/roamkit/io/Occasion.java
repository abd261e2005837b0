package org.roamkit.io;

import java.nio.file.Path;
import java.util.List;

/**
 * What a row says of when its trial happened, and of how to treat it. Most rows share one with their neighbours.
 *
 * @param block NaN where there is no such column, or it holds no number; and so for the session
 * @param isScored whether the options ask for its response
 * @param group its values in the columns that split the study
 */
record Occasion(
        Stage stage, double session, double block, Feedback.Given feedback, boolean isScored, List<String> group) {
    /** A part of the experiment in which the numbers of blocks and trials may begin again. */
    record Stage(Path file, String session, String phase) {}

    String phase() {
        return stage.phase;
    }

    boolean hasFeedback() {
        return feedback != Feedback.Given.NO;
    }
}
