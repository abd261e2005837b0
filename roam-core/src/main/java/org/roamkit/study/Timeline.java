package org.roamkit.study;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * When the rows of a record happened.
 *
 * @param people the stretch of rows that each person lived through: one, unless subjects were pooled
 * @param block each row's block, never falling within a person's rows; empty where the data have no blocks
 * @param trial each row's trial number; empty unless the rows are to be taken one by one, in their order
 * @param phases the runs of rows that the data name alike, in order; empty if there are no names, or no order
 */
public record Timeline(List<Person> people, int[] block, int[] trial, List<Phase> phases) implements Serializable {
    /** It lasts from this row until the next phase begins. */
    public record Phase(String name, int from) implements Serializable {}

    /** One person's rows, from the first to just before the last given. */
    public record Person(String name, int from, int to) implements Serializable {}

    public Timeline {
        people = List.copyOf(people);
        phases = List.copyOf(phases);
    }

    public Timeline(List<Person> people, int[] block, int[] trial) {
        this(people, block, trial, List.of());
    }

    /** The name of a row's phase, or empty. */
    public String phase(int row) {
        int found = Collections.binarySearch(phases, new Phase("", row), Comparator.comparingInt(Phase::from));
        int at = found >= 0 ? found : -found - 2;
        return at < 0 ? "" : phases.get(at).name();
    }

    static Timeline ofCounts(int rows) {
        return new Timeline(List.of(new Person("", 0, rows)), new int[0], new int[0]);
    }
}
