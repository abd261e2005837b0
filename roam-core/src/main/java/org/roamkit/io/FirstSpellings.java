package org.roamkit.io;

import java.util.HashMap;
import java.util.Map;
import org.roamkit.study.Names;

/** The ids of one kind, such as stimuli, as each was first spelt, so that 7 in one file and 7.0 in another are one. */
final class FirstSpellings {
    private final Map<String, String> byKey = new HashMap<>();

    String of(String id) {
        return byKey.computeIfAbsent(Names.idKey(id), _ -> id);
    }
}
