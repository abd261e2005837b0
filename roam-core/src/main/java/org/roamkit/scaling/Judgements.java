package org.roamkit.scaling;

import java.util.List;

/** What one observer said about how alike some stimuli are. Arrays refer to stimuli by position and are never modified. */
public sealed interface Judgements permits Ratings, Choices, Dissimilarities {
    int MOST_STIMULI = 10_000;

    List<String> stimuli();

    /** The kind of judgement, as tables name it: pairs, triads, odd-one-out or matrix. */
    String task();

    /** How many judgements were made; for a matrix, how many pairs it gives. */
    long trials();

    /** One number for each pair that was shown. */
    Dissimilarities dissimilarities();
}
