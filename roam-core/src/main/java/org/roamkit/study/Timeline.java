package org.roamkit.study;

import java.io.Serializable;
import java.util.List;

/**
 * When the rows of a record happened.
 *
 * @param people the stretch of rows that each person lived through: one, unless subjects were pooled
 * @param block each row's block, never falling within a person's rows; empty where the data have no blocks
 * @param trial each row's trial number; empty unless the rows are to be taken one by one, in their order
 */
public record Timeline(List<Person> people, int[] block, int[] trial) implements Serializable {

    /** One person's rows, from the first to just before the last given. */
    public record Person(String name, int from, int to) implements Serializable {}

    public Timeline {
        people = List.copyOf(people);
    }

    static Timeline ofCounts(int rows) {
        return new Timeline(List.of(new Person("", 0, rows)), new int[0], new int[0]);
    }
}
