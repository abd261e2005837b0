package org.roamkit.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a study's trials are ordered, and which of them had feedback: what a model that learns would go through. */
public final class Chronology {
    /** All the rows of one phase, scored or not. Its name is empty where the data have no phases. */
    public record Phase(String name, long trials, long withFeedback) {}

    private final Map<String, Set<String>> ordered = new LinkedHashMap<>();
    private final Map<String, Set<String>> unordered = new LinkedHashMap<>();
    private final Map<String, long[]> phases = new LinkedHashMap<>();

    Chronology() {}

    void add(SubjectRows rows, String order) {
        (rows.whyUnordered.isEmpty() ? ordered : unordered)
                .computeIfAbsent(rows.whyUnordered.isEmpty() ? order : rows.whyUnordered, _ -> new LinkedHashSet<>())
                .add(rows.key.person());
        long[] tally = new long[2];
        for (int row = 0; row < rows.size; row++) {
            if (rows.isNewOccasion(row)) {
                tally = phases.computeIfAbsent(rows.occasion[row].phase(), _ -> new long[2]);
            }
            tally[0] += rows.count(row);
            tally[1] += rows.teaches(row) ? rows.count(row) : 0;
        }
    }

    /** The subjects whose trials have an order, by the words for what gives it, such as "their trial numbers". */
    public Map<String, Set<String>> ordered() {
        return ordered;
    }

    /** The subjects whose trials have none, by the reason. */
    public Map<String, Set<String>> unordered() {
        return unordered;
    }

    /** In the order in which they first occur. */
    public List<Phase> phases() {
        List<Phase> all = new ArrayList<>();
        phases.forEach((name, tally) -> all.add(new Phase(name, tally[0], tally[1])));
        return all;
    }
}
