package org.roamkit.io;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.roamkit.study.Reading;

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

    /** Those of one column and one sense together. */
    static List<Reading.Rows> rows(List<Selection> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        each -> List.of(each.column.toLowerCase(Locale.ROOT), each.isExcluded),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(own -> new Reading.Rows(
                        own.getFirst().column,
                        own.stream().map(Selection::value).toList(),
                        own.getFirst().isExcluded))
                .toList();
    }
}
