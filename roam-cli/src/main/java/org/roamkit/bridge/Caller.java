package org.roamkit.bridge;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.roamkit.Message;
import org.roamkit.Wording;
import org.roamkit.io.OutputFolder;
import org.roamkit.table.ResultTable;
import org.roamkit.workflow.Progress;

/** Whoever runs a command: a person at a terminal, or a script in R or Python. */
public interface Caller {
    /** How it names a setting. */
    Wording wording();

    /** Where a job's progress is shown, given the command's standard error. */
    Progress progress(PrintWriter err);

    /** The folder for a command's results; the words are for run.json. */
    OutputFolder open(Path folder, List<String> words);

    /** Tells what was assumed or left out. */
    void note(List<Message> notes, PrintWriter out);

    /** Prints sentences that answer the user's question. */
    default void conclude(String sentences, PrintWriter out) {
        out.println(sentences);
    }

    /** Prints where the results are. */
    default void sayWhere(String sentence, PrintWriter out) {
        out.println(sentence);
    }

    /** Takes a report that was not asked for, but may be later. */
    default void postpone(Consumer<OutputFolder> report) {}

    /** Takes the tables of a command that writes no folder. */
    default void offer(Collection<ResultTable> tables) {}

    /** Whether it typed the command, and so can ask for its help. */
    default boolean typesCommands() {
        return true;
    }
}
