package org.roamkit.io;

import org.roamkit.study.Space;
import org.roamkit.table.Table;

/** Whose rows a table holds: the subject column says, or else the file's name. */
record SubjectColumn(Table table, int column, boolean pool) {
    /** The subject of the current row as the file has it, which may be blank. */
    String own() {
        return column < 0 ? StudyFiles.stem(table.file()) : table.text(column);
    }

    /** The subject whose unit the current row joins. */
    String owner() {
        return pool ? Space.POOLED : column < 0 ? own() : StimuliFile.id(table, column);
    }
}
