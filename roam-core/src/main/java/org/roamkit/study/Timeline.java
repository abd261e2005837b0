package org.roamkit.study;

import java.io.Serializable;
import java.util.List;

/**
 * When the rows of a record happened.
 *
 * @param people the stretch of rows that each person lived through: one, unless subjects were pooled
 * @param block each row's block, never falling within a person's rows; empty where the data have no blocks
 * @param trial each row's trial number; empty where the order is unknown
 * @param whyUnordered a clause that says why the order of the trials is unknown; empty if the rows are in that order
 */
public record Timeline(List<Person> people, int[] block, int[] trial, String whyUnordered) implements Serializable {
    public static final String COUNTS = "these are counts of responses, which have no order";

    /** One person's rows, from the first to just before the last given. */
    public record Person(String name, int from, int to) implements Serializable {}

    public Timeline {
        people = List.copyOf(people);
    }

    static Timeline ofCounts(int rows) {
        return new Timeline(List.of(new Person("", 0, rows)), new int[0], new int[0], COUNTS);
    }

    public boolean isOrdered() {
        return whyUnordered.isEmpty();
    }
}
