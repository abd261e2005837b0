package org.roamkit.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.table.ReadOptions;
import org.roamkit.table.Table;

/** What a {@link StudyReader} was asked for. Only a fresh copy is ever changed. */
final class Request {
    /** Labels for responses, on the rows that have one of these values in a column; on all rows if that is empty. */
    record Recoding(String column, List<String> values, Map<String, String> labels) {}

    ReadOptions options = ReadOptions.DETECT;
    List<String> features = List.of();
    List<String> by = List.of();
    List<String> categories = List.of();
    boolean pool;
    boolean skipInvalid;
    final List<Map.Entry<String, String>> where = new ArrayList<>();
    final Map<Role, String> columns = new HashMap<>();
    final List<Recoding> recodings = new ArrayList<>();

    Request() {}

    Request(Request other) {
        options = other.options;
        features = other.features;
        by = other.by;
        categories = other.categories;
        pool = other.pool;
        skipInvalid = other.skipInvalid;
        where.addAll(other.where);
        columns.putAll(other.columns);
        recodings.addAll(other.recodings);
    }

    /** The name of the column that plays a role. */
    String name(Role role) {
        return columns.getOrDefault(role, role.label());
    }

    /** The column that plays a role, or -1. One that the user named must be there. */
    int column(Table table, Role role) {
        return columns.containsKey(role) ? table.require(name(role)) : table.find(role.label());
    }

    /** For a role that two tables share, of which only one may have needed {@code --column}. */
    int sharedColumn(Table table, Role role) {
        int named = table.find(name(role));
        return named >= 0 ? named : table.find(role.label());
    }

    /** The role that an option such as {@code --by} means by a name, which is the role's own or its column's. */
    Optional<Role> role(String name) {
        return Arrays.stream(Role.values())
                .filter(role ->
                        role.label().equalsIgnoreCase(name) || name(role).equalsIgnoreCase(name))
                .findFirst();
    }

    /** The column that such an option means. */
    int column(Table table, String name) {
        int column = role(name).map(role -> sharedColumn(table, role)).orElse(-1);
        return column >= 0 ? column : table.require(name);
    }

    /** A cell of the category column as a trained label; empty for a transfer item. */
    String trained(String label) {
        if (categories.isEmpty()) {
            return label;
        }
        int known = Recoder.indexOf(categories, label);
        return known < 0 ? "" : categories.get(known);
    }
}
