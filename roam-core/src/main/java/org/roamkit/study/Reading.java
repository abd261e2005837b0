package org.roamkit.study;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The choices that were made in reading a study, which a report must state for anyone to know which data were analysed.
 *
 * @param design the name of the design that gave its stimuli; empty if they came from tables
 * @param where the rows that were kept, the test phase included where that was chosen by default
 * @param score the rows that were scored, if not all that were kept
 * @param feedback the rows that had feedback, if the user said which
 * @param columns for each role that the user gave a column, the column's name
 * @param nominal for each feature that was given as words, those in the order of the numbers that they became
 */
public record Reading(
        String design,
        List<Rows> where,
        List<Rows> score,
        List<Rows> feedback,
        List<Recoded> recodings,
        Map<String, String> columns,
        Map<String, List<String>> nominal) {

    public static final Reading AS_GIVEN = ofDesign("");

    /** The rows that have one of some values in a column or, if those are excluded, none of them. */
    public record Rows(String column, List<String> values, boolean isExcluded) {
        /** As in "block = 4 or 5", or "subject other than 7 or 9". */
        public String words() {
            List<String> all = values.stream()
                    .map(value -> value.isEmpty() ? "blank" : value)
                    .toList();
            return column
                    + (isExcluded ? " other than " : " = ")
                    + String.join(", ", all.subList(0, all.size() - 1))
                    + (all.size() > 1 ? " or " : "")
                    + all.getLast();
        }
    }

    /**
     * Responses that were read as labels.
     *
     * @param on the rows that it holds for; all rows if there is no condition here
     * @param labels an empty one marks a missed trial
     */
    public record Recoded(List<Rows> on, Map<String, String> labels) {
        /** As in "f as A, j as B, for subject = 2 or 4". */
        public String words() {
            return labels.entrySet().stream()
                            .sorted(Map.Entry.comparingByKey())
                            .map(each ->
                                    each.getKey() + " as " + (each.getValue().isEmpty() ? "a miss" : each.getValue()))
                            .collect(Collectors.joining(", "))
                    + (on.isEmpty() ? "" : ", for " + Reading.words(on));
        }
    }

    public static Reading ofDesign(String name) {
        return new Reading(name, List.of(), List.of(), List.of(), List.of(), Map.of(), Map.of());
    }

    /** Conditions that must all hold, as in "phase = test and block = 4 or 5". */
    public static String words(List<Rows> conditions) {
        return conditions.stream().map(Rows::words).collect(Collectors.joining(" and "));
    }
}
