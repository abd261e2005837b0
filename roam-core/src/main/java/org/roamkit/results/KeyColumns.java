package org.roamkit.results;

import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.List;
import org.roamkit.inference.StudyFits;
import org.roamkit.table.Schema;

/**
 * The columns that end a table of results where they apply: the space, those that split groups, and the label that the
 * responses were simulated.
 */
public record KeyColumns(boolean hasSpace, List<String> groupColumns, boolean simulated) {
    static KeyColumns of(StudyFits fits) {
        return new KeyColumns(
                fits.hasSeveralSpaces(),
                fits.study().groupColumns(),
                fits.study().simulated());
    }

    /** A table's own columns and then these. One of the user's that has the name of ours gets the prefix {@code by_}. */
    public Schema after(Schema own) {
        Schema all = own.andIf(hasSpace, text("space", "the space that placed the stimuli"));
        for (String column : groupColumns) {
            boolean isTaken = all.names().contains(column) || column.equals(Columns.SIMULATED.name());
            all = all.and(text(
                    isTaken ? "by_" + column : column,
                    "the trials' value of " + column + ", which split them into groups"));
        }
        return all.andIf(simulated, Columns.SIMULATED);
    }

    public List<Object> cells(String space, List<String> group) {
        List<Object> cells = new ArrayList<>();
        if (hasSpace) {
            cells.add(space);
        }
        cells.addAll(group);
        if (simulated) {
            cells.add(true);
        }
        return cells;
    }
}
