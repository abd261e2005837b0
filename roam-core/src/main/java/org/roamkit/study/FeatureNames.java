package org.roamkit.study;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;

/** A list that finds a name at once. With a network's thousands of features, searching for each would take seconds. */
final class FeatureNames extends AbstractList<String> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;

    /** So few are found as quickly in a plain list, which takes less room. */
    private static final int FEW = 32;

    private final List<String> names;
    private final Map<String, Integer> positions = new HashMap<>();

    private FeatureNames(List<String> names) {
        this.names = List.copyOf(names);
        for (int at = 0; at < names.size(); at++) {
            positions.putIfAbsent(names.get(at), at);
        }
    }

    static List<String> of(List<String> names) {
        return names instanceof FeatureNames
                ? names
                : names.size() <= FEW ? List.copyOf(names) : new FeatureNames(names);
    }

    @Override
    public String get(int index) {
        return names.get(index);
    }

    @Override
    public int size() {
        return names.size();
    }

    @Override
    public int indexOf(Object name) {
        return positions.getOrDefault(name, -1);
    }

    @Override
    public boolean contains(Object name) {
        return positions.containsKey(name);
    }
}
