package org.roamkit.table;

import java.nio.file.Path;

/** Where a job's tables go, row by row: a folder, memory, or another program. */
@FunctionalInterface
public interface TableSink {
    /** Starts a table, which the caller closes. Several may be open at once, and any thread may ask. */
    TableWriter table(Schema schema);

    /** How a cell names a file, such as an image, so that a reader of the table can find it. */
    default String reference(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }
}
