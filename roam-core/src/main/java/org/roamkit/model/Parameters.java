package org.roamkit.model;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.InputException;
import org.roamkit.Prose;

/** A model's parameters as they are published: by name, in a fixed order, and in the user's units. */
public record Parameters(Map<String, Double> values) implements Serializable {
    public Parameters {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** The name of one coordinate of a fitted exemplar; exemplars count from 1. */
    public static String exemplar(String category, int number, String feature) {
        return "exemplar." + category + "." + number + "." + feature;
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public double get(String name) {
        Double value = values.get(name);
        if (value == null) {
            throw new InputException(
                    "no parameter " + Prose.quote(name) + "; there are " + Prose.list(values.keySet()));
        }
        return value;
    }

    /** The values of STEM.FEATURE for these features, or of STEM.CATEGORY for these categories. */
    public double[] each(String stem, List<String> owners) {
        return owners.stream().mapToDouble(owner -> get(stem + "." + owner)).toArray();
    }

    public Parameters with(Map<String, Double> changes) {
        Map<String, Double> changed = new LinkedHashMap<>(values);
        changed.putAll(changes);
        return new Parameters(changed);
    }

    /** These parameters, with the given ones added where they are absent. */
    public Parameters orElse(Map<String, Double> defaults) {
        return new Parameters(defaults).with(values);
    }
}
