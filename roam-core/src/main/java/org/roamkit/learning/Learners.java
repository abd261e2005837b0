package org.roamkit.learning;

import java.util.List;
import org.roamkit.model.Families;
import org.roamkit.model.Family;

/** Roam's own learners. */
public final class Learners implements Families.Provider {
    /** For the service loader. */
    public Learners() {}

    @Override
    public List<Family> families() {
        return List.of(Delta.FAMILY, Alcove.FAMILY, Sustain.FAMILY, RoamingLearner.LIMITED, RoamingLearner.RECENCY);
    }
}
