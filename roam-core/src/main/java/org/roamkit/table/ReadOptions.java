package org.roamkit.table;

/** What the user says about a file where its content alone is ambiguous. */
public record ReadOptions() {
    public static final ReadOptions DETECT = new ReadOptions();
}
