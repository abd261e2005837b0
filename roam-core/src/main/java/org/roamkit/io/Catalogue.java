package org.roamkit.io;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Where the stimuli of trials are described: in a table of their own, or in the trials themselves. */
sealed interface Catalogue permits ListedStimuli, ShownStimuli {
    /**
     * How to read the rows of one table.
     *
     * @param setColumns those that the set's name depends on
     * @param showing empty on a row that is no trial, such as a page of instructions
     * @param isKnown whether the row's stimulus can be found; one that cannot is an error only if the row is scored
     * @param categories lists of labels, any of which may head the columns of a wide table of counts
     */
    record Binding(
            int[] setColumns,
            Supplier<String> set,
            Supplier<Optional<Showing>> showing,
            Supplier<Boolean> isKnown,
            List<List<String>> categories) {}

    Binding bind(Table table, Recoder recoder);

    /** Called after the last row, before what follows. */
    void finish(String source);

    /** What a table of stimuli says of a set, if there is one. */
    Optional<StimuliFile.Listing> listing(String set);

    /** The features of a set. */
    List<String> features(String set);

    /** The study's sets, given its units. */
    List<StimulusSet> sets(List<Unit> units);
}
