package org.roamkit.scaling;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries trials from one list of stimuli to another. */
final class Positions {
    private Positions() {}

    /** Where each of some ids stands in another list, or -1. */
    static int[] of(List<String> ids, List<String> among) {
        Map<String, Integer> positions = new HashMap<>();
        among.forEach(id -> positions.put(id, positions.size()));
        return ids.stream().mapToInt(id -> positions.getOrDefault(id, -1)).toArray();
    }

    static int[] map(int[] stimuli, int[] positions) {
        return Arrays.stream(stimuli).map(stimulus -> positions[stimulus]).toArray();
    }
}
