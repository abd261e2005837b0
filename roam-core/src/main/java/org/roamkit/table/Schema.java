package org.roamkit.table;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a table holds, declared before its first row, so that no reader need guess a type from the cells.
 *
 * @param name such as "fits", which a folder holds as fits.csv
 * @param meaning what one row stands for
 */
public record Schema(String name, String meaning, List<Column> columns) {
    public Schema {
        columns = List.copyOf(columns);
    }

    public static Schema of(String name, String meaning, Column... columns) {
        return new Schema(name, meaning, List.of(columns));
    }

    /** This with further columns at its end. */
    public Schema and(List<Column> more) {
        return new Schema(
                name, meaning, Stream.concat(columns.stream(), more.stream()).toList());
    }

    public Schema and(Column... more) {
        return and(List.of(more));
    }

    public Schema andIf(boolean wanted, Column... more) {
        return wanted ? and(more) : this;
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public String fileName() {
        return name + ".csv";
    }
}
