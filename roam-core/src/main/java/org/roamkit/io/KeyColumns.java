package org.roamkit.io;

import java.util.ArrayList;
import java.util.List;

/**
 * The columns that end a table of results where they apply: the space, those of {@code --by}, and the label that the
 * responses were simulated.
 */
public record KeyColumns(boolean hasSpace, List<String> groupColumns, boolean simulated) {
    /** A column of the user's that has the name of one of ours gets the prefix {@code by_}. */
    public List<String> header(List<String> own) {
        List<String> header = new ArrayList<>(own);
        if (hasSpace) {
            header.add("space");
        }
        for (String column : groupColumns) {
            header.add(header.contains(column) || column.equals("simulated") ? "by_" + column : column);
        }
        if (simulated) {
            header.add("simulated");
        }
        return header;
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
