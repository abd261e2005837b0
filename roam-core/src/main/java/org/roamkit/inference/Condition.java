package org.roamkit.inference;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of a study that a verdict is on, within one space.
 *
 * @param set a set's name; empty for all sets
 * @param groupColumns the columns that split the study; none where each fit joins the groups
 * @param group the values in those columns; empty for all groups, and blanks where each fit joins them
 */
public record Condition(String space, String set, List<String> groupColumns, List<String> group) {
    /** Whether it spans the groups of a study that has them. */
    public boolean isAcrossGroups() {
        return group.size() < groupColumns.size();
    }

    /** As in "set A, block 2"; empty for the whole study. */
    public String label() {
        List<String> parts = new ArrayList<>();
        if (!set.isEmpty()) {
            parts.add("set " + set);
        }
        for (int g = 0; g < Math.min(group.size(), groupColumns.size()); g++) {
            parts.add(groupColumns.get(g) + " " + group.get(g));
        }
        return String.join(", ", parts);
    }
}
