package org.roamkit.workflow;

/** Hears how far a job has come, on the thread that started it. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = (_, _, _) -> {};

    void update(String label, int done, int total);

    /** A sentence that the user should see, such as that earlier work is being used. */
    default void note(String sentence) {}
}
