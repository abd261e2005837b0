package org.roamkit.io;

import java.util.Map;

/**
 * One value, or range of numbers, by which a setting chooses rows.
 *
 * @param isExcluded whether it chooses the rows that do not have the value
 */
record Selection(String column, String value, boolean isExcluded) {
    /** The two sides of an equals sign, so that {@code subject!=7} arrives with a mark at the end of the column. */
    static Selection of(String column, String value) {
        String name = column.strip();
        boolean isExcluded = name.endsWith("!");
        return new Selection(
                isExcluded ? name.substring(0, name.length() - 1).strip() : name, value.strip(), isExcluded);
    }

    static Selection of(Map.Entry<String, String> sides) {
        return of(sides.getKey(), sides.getValue());
    }
}
