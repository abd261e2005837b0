package org.roamkit.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One kind of mark in a {@link Plot}, with its rows of data:
 *
 * <pre>{@code new Layer("point", "x", "y", "panel").with("size", 2).row(0.5, 1.2, 0)}</pre>
 */
final class Layer {
    private final Map<String, Object> settings = new HashMap<>();
    private final Map<String, List<Object>> columns = new LinkedHashMap<>();

    /** The geom and the columns are named as in ggplot2, each column for its aesthetic; "panel" picks the facet. */
    Layer(String geom, String... columnNames) {
        settings.putAll(Map.of("geom", geom, "stat", "identity", "sampling", "none", "tooltips", "none"));
        for (String name : columnNames) {
            columns.put(name, new ArrayList<>());
        }
    }

    /** Sets an aesthetic or an option for all of its marks. */
    Layer with(String setting, Object value) {
        settings.put(setting, Plot.asDoubles(value));
        return this;
    }

    /** Adds a mark. Where the plot has named a column's levels, the value is a level's position. */
    Layer row(Object... values) {
        int at = 0;
        for (List<Object> column : columns.values()) {
            Object value = values[at++];
            column.add(value instanceof Number number ? (Object) number.doubleValue() : Labels.label(value.toString()));
        }
        return this;
    }

    boolean isEmpty() {
        return columns.values().stream().anyMatch(List::isEmpty);
    }

    Map<String, Object> spec(Map<String, List<String>> levels) {
        Map<String, Object> data = new HashMap<>();
        Map<String, Object> mapping = new LinkedHashMap<>();
        columns.forEach((name, values) -> {
            List<String> labels = levels.get(name);
            List<Object> column = new ArrayList<>(values);
            if (labels != null) {
                column.replaceAll(level -> labels.get(((Double) level).intValue()));
            }
            data.put(name, column);
            if (!name.equals(Plot.PANEL)) {
                mapping.put(name, name);
            }
        });
        Map<String, Object> spec = new HashMap<>(settings);
        spec.put("data", data);
        spec.put("mapping", mapping);
        return spec;
    }
}
