package org.roamkit.task;

/**
 * The course of one trial, in milliseconds: a fixation mark, the picture, any feedback, and a blank.
 *
 * @param stimulusMs the longest that the picture stays, or {@link #UNLIMITED}
 * @param responseMs from the picture's onset until the trial counts as missed, or {@link #UNLIMITED}
 * @param feedbackMs how long feedback lasts on the screen
 * @param endsWithResponse whether the response removes the picture, and the feedback and the blank then follow. If not,
 *     the picture and the blank run their course, and a response in either counts and gets its feedback at once.
 */
public record Timing(
        int fixationMs, int stimulusMs, int responseMs, int feedbackMs, int blankMs, boolean endsWithResponse) {
    public static final int UNLIMITED = 0;

    /** As in Peters, Gabbiani and Koch (2003). */
    public static final Timing PACED = new Timing(0, 2000, 4000, 750, 2000, false);

    public static final Timing SELF_PACED = new Timing(0, UNLIMITED, UNLIMITED, 750, 500, true);

    /** A guess, on the slow side, at how long people take to answer. */
    private static final int TYPICAL_RESPONSE_MS = 1500;

    /** About how long a trial takes. */
    public int typicalMs(boolean hasFeedback) {
        if (!endsWithResponse) {
            return fixationMs + stimulusMs + blankMs;
        }
        int response = responseMs == UNLIMITED ? TYPICAL_RESPONSE_MS : Math.min(responseMs, TYPICAL_RESPONSE_MS);
        return fixationMs + response + (hasFeedback ? feedbackMs : 0) + blankMs;
    }
}
