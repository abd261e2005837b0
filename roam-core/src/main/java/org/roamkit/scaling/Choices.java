package org.roamkit.scaling;

import java.util.List;

/** Judgements in which each trial is a choice among three stimuli. They are scaled by their likelihood. */
public sealed interface Choices extends Judgements permits Triads, OddOneOut {
    /** The same trials, numbered by another list that holds all of these stimuli. */
    Choices among(List<String> all);
}
