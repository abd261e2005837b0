package org.roamkit.task;

import java.util.Locale;
import org.roamkit.study.StimulusSet;

/** What a subject is asked, and what the number that stands for a response means. */
public enum Task {
    /** One stimulus. The response is the position of a category in its set. */
    CATEGORIZATION,
    /** Two stimuli. The response is a rating from 1 to {@link #IDENTICAL}. */
    PAIRS,
    /** Three stimuli in a row. The response says which outer one is more like the middle one: {@link #LEFT} or {@link #RIGHT}. */
    TRIADS;

    /** The response, in any task, of a subject who gave none in time. */
    public static final int MISSED = -1;

    public static final int IDENTICAL = 9;
    public static final int LEFT = 0;
    public static final int RIGHT = 1;

    /** Whether a subject can give this response to stimuli of this set. */
    public boolean allows(int response, StimulusSet set) {
        return response == MISSED
                || switch (this) {
                    case CATEGORIZATION ->
                        response >= 0 && response < set.categories().size();
                    case PAIRS -> response >= 1 && response <= IDENTICAL;
                    case TRIADS -> response == LEFT || response == RIGHT;
                };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
