package org.roamkit.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roamkit.Prose;

/** A table of results. It holds no rows, but makes them afresh for each reader, so a long one costs no memory. */
public final class ResultTable {
    private final Schema schema;
    private final Consumer<TableWriter> rows;

    /** The rows must be the same each time that they are asked for. */
    public ResultTable(Schema schema, Consumer<TableWriter> rows) {
        this.schema = schema;
        this.rows = rows;
    }

    /** These tables by their names, in the order given. */
    public static Map<String, ResultTable> byName(List<ResultTable> tables) {
        Map<String, ResultTable> named = new LinkedHashMap<>();
        tables.forEach(table -> named.put(table.schema.name(), table));
        return Collections.unmodifiableMap(named);
    }

    public Schema schema() {
        return schema;
    }

    public void writeTo(TableSink sink) {
        try (TableWriter table = sink.table(schema)) {
            rows.accept(table);
        }
    }

    /** Each row has a cell for each column, of the class that its {@link Column.Type} names. */
    public void forEachRow(Consumer<List<@Nullable Object>> reader) {
        writeTo(_ -> new TableWriter(schema, reader, () -> {}));
    }

    /** The cells of one column, from the first row to the last. */
    public List<@Nullable Object> column(String name) {
        int index = schema.names().indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(
                    schema.name() + " has no column " + Prose.quote(name) + "; " + Prose.suggest(name, schema.names()));
        }
        List<@Nullable Object> cells = new ArrayList<>();
        forEachRow(row -> cells.add(row.get(index)));
        return cells;
    }
}
