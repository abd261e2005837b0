package org.roamkit.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the tables that a job writes, for a caller who wants them without a folder. */
public final class MemoryTables implements TableSink {
    private final Map<String, ResultTable> tables = new ConcurrentHashMap<>();

    @Override
    public TableWriter table(Schema schema) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        var kept = new ResultTable(schema, table -> {
            for (List<@Nullable Object> row : rows) {
                table.row(withMissingValues(row));
            }
        });
        if (tables.putIfAbsent(schema.name(), kept) != null) {
            throw new IllegalArgumentException(schema.name() + " was already written");
        }
        return new TableWriter(schema, rows::add, () -> {});
    }

    private static List<Optional<Object>> withMissingValues(List<@Nullable Object> row) {
        return row.stream().map(Optional::ofNullable).toList();
    }

    /** The tables so far, by name. */
    public Map<String, ResultTable> tables() {
        return Collections.unmodifiableMap(new TreeMap<>(tables));
    }
}
