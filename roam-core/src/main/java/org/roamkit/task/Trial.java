package org.roamkit.task;

/**
 * One showing. Its arrays are never modified.
 *
 * @param block counted from 1 through the phases of this name
 * @param number counted from 1 through the whole session
 * @param stimuli their positions, from left to right, in the set or, if {@link #isDrawn}, in {@link Schedule#stimuliOf}
 * @param category the response that feedback calls right, or {@link #NONE} where there is no feedback
 * @param trueCategory the one that the stimulus was chosen from, or {@link #NONE} in a pass through all the stimuli
 * @param drawn the features of a stimulus that was drawn for this trial alone; otherwise empty
 */
public record Trial(
        String phase, int block, int number, int[] stimuli, int category, int trueCategory, double[] drawn) {
    public static final int NONE = -1;

    static final double[] NOT_DRAWN = {};

    /** A showing of a set's own stimuli, with any feedback true. */
    public Trial(String phase, int block, int number, int[] stimuli, int category) {
        this(phase, block, number, stimuli, category, category, NOT_DRAWN);
    }

    public boolean isDrawn() {
        return drawn.length > 0;
    }

    public boolean hasFeedback() {
        return category != NONE;
    }

    /** The response that counts as correct: as feedback has it, if there is any; or {@link #NONE}. */
    public int correct() {
        return hasFeedback() ? category : trueCategory;
    }
}
