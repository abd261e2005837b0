package org.roamkit.task;

import java.util.Locale;

/**
 * One showing.
 *
 * @param block counted from 1 within its phase
 * @param number counted from 1 through the whole session
 * @param stimuli their positions in the set, from left to right; never modified
 * @param category the response that feedback calls right, or {@link #NO_FEEDBACK}
 */
public record Trial(Phase phase, int block, int number, int[] stimuli, int category) {
    public static final int NO_FEEDBACK = -1;

    /** Only categorization has training. */
    public enum Phase {
        TRAINING,
        TEST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
