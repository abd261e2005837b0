package org.roamkit.io;

import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Table;

/** Where the stimuli of trials are described: in a table of their own, or in the trials themselves. */
sealed interface Catalogue permits ListedStimuli, ShownStimuli {
    /** The code of a row that shows no stimulus, such as a page of instructions. */
    int NO_STIMULUS = -1;

    /**
     * How to read the rows of one table.
     *
     * @param setColumns those that the set's name depends on
     * @param stimulus a code for the row's stimulus, or {@link #NO_STIMULUS}
     * @param categories lists of labels, any of which may head the columns of a wide table of counts
     */
    record Binding(int[] setColumns, Supplier<String> set, IntSupplier stimulus, List<List<String>> categories) {}

    /** One subject's set, and the position in it of each stimulus code. */
    record Seen(StimulusSet set, IntUnaryOperator position) {}

    Binding bind(Table table, SubjectColumn subject, Recoder recoder);

    /** Called after the last row, before {@link #seenBy}. */
    default void finish(String source) {}

    Seen seenBy(String subject, String set);

    List<StimulusSet> sets();
}
