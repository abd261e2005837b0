package org.roamkit.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.table.Table;

/** Where the stimuli of trials are described: in a table of their own, or in the trials themselves. */
sealed interface Catalogue permits ListedStimuli, OwnStimuli, ShownStimuli {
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

    /** Learns that a file holds rows of someone's. */
    default void meet(SubjectRows.Key key, Path responses) {}

    /** Called after the last row, before what follows. */
    void finish(String source);

    /** What a table of stimuli says of someone's set, if there is one. */
    Optional<StimuliFile.Listing> listing(SubjectRows.Key key);

    /** The features of a set. */
    List<String> features(SubjectRows.Key key);

    /** The words of each nominal feature, in the order of their numbers. */
    Map<String, List<String>> nominal();

    /** The study's sets, given its units. */
    List<StimulusSet> sets(List<Unit> units);

    /** For each set, everything that any subject was shown. */
    static List<StimulusSet> unions(List<Unit> units) {
        return units.stream().map(Unit::set).collect(Collectors.groupingBy(StimulusSet::name)).values().stream()
                .map(StimulusSet::union)
                .toList();
    }
}
