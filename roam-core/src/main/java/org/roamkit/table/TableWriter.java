package org.roamkit.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one table, holds them to its schema, and passes each on at once. */
public final class TableWriter implements AutoCloseable {
    private final Schema schema;
    private final Column.Type[] types;
    private final Consumer<List<@Nullable Object>> reader;
    private final Runnable end;

    /** The reader may keep the rows that it is given. */
    public TableWriter(Schema schema, Consumer<List<@Nullable Object>> reader, Runnable end) {
        this.schema = schema;
        types = schema.columns().stream().map(Column::type).toArray(Column.Type[]::new);
        this.reader = reader;
        this.end = end;
    }

    /**
     * Writes one row. A cell is text, an enum, a number or a boolean; NaN and an empty Optional are missing values. A
     * list or a {@code double[]} stands for one cell per element.
     */
    public void row(Object... cells) {
        List<@Nullable Object> row = new ArrayList<>(types.length);
        for (Object cell : cells) {
            add(cell, row);
        }
        if (row.size() < types.length) {
            throw misfit("has too few cells");
        }
        reader.accept(row);
    }

    /** A writer of the same rows to this table and to another with its schema. */
    public TableWriter and(TableWriter other) {
        return new TableWriter(schema, reader.andThen(other.reader), () -> {
            try (other) {
                close();
            }
        });
    }

    private void add(Object cell, List<@Nullable Object> row) {
        // The usual cells come first, since testing for an interface such as List is slower.
        if (cell instanceof String || cell instanceof Number) {
            row.add(typed(cell, row.size()));
        } else if (cell instanceof double[] numbers) {
            for (double number : numbers) {
                row.add(typed(number, row.size()));
            }
        } else if (cell instanceof List<?> cells) {
            for (Object each : cells) {
                add(each, row);
            }
        } else {
            row.add(typed(cell, row.size()));
        }
    }

    private @Nullable Object typed(Object cell, int column) {
        if (column == types.length) {
            throw misfit("has too many cells");
        }
        Column.Type type = types[column];
        if (type == Column.Type.TEXT && (cell instanceof String || cell instanceof Enum)) {
            return cell.toString();
        } else if (type == Column.Type.NUMBER && cell instanceof Number number) {
            return Double.isNaN(number.doubleValue()) ? null : number.doubleValue();
        } else if (type == Column.Type.INTEGER && (cell instanceof Integer || cell instanceof Long)) {
            return ((Number) cell).longValue();
        } else if (type == Column.Type.BOOLEAN && cell instanceof Boolean) {
            return cell;
        } else if (cell instanceof Optional<?> perhaps) {
            return perhaps.isPresent() ? typed(perhaps.get(), column) : null;
        }
        throw misfit("has a " + cell.getClass().getSimpleName() + " in the " + type + " column "
                + schema.names().get(column));
    }

    private IllegalArgumentException misfit(String fault) {
        return new IllegalArgumentException("a row of " + schema.name() + " " + fault);
    }

    @Override
    public void close() {
        end.run();
    }
}
