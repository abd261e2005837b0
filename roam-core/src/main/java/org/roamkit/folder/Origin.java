package org.roamkit.folder;

import java.util.Optional;

/** Which study a run's tables of trials belong to, so that they never replace another study's. */
public interface Origin {
    /** That of results, which any rerun of their job may replace. */
    Origin NONE = named("");

    /** An origin whose tables replace only those with the same name, such as "simulated pairs". */
    static Origin named(String name) {
        return new Origin() {
            @Override
            public String mark() {
                return name;
            }

            @Override
            public Optional<String> objectionTo(String earlierMark) {
                return earlierMark.equals(name) ? Optional.empty() : Optional.of("another study's or task's data");
            }
        };
    }

    /** What the folder remembers of it. Folders get shared, so this holds no secret and names no one. */
    String mark();

    /** What the tables with an earlier mark are, in a few words, if this run's must not replace them. */
    Optional<String> objectionTo(String earlierMark);
}
