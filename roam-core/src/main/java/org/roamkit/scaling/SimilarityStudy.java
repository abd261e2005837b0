package org.roamkit.scaling;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;

/**
 * The similarity judgements of any number of subjects.
 *
 * @param units kept in the order of task, subject and set
 * @param notes sentences for the user on what was left out, and why
 * @param inputs the files that it was read from
 * @param simulated whether any of the judgements were made by no person
 */
public record SimilarityStudy(List<JudgedSet> units, List<Message> notes, List<Path> inputs, boolean simulated) {
    /**
     * One subject's judgements of one set in one task: what a space is fitted to.
     *
     * @param subject empty for a matrix that is nobody's in particular
     * @param missed how many further trials had no answer
     * @param origins where each stimulus first appears, such as "pairs.csv line 2"; empty if not read from a file
     */
    public record JudgedSet(String subject, String set, Judgements judgements, long missed, List<String> origins) {
        public JudgedSet(String subject, String set, Judgements judgements) {
            this(subject, set, judgements, 0, List.of());
        }

        public String task() {
            return judgements.task();
        }

        /** What to call it in a message. */
        public String name() {
            return "the " + task() + Prose.whose(subject, set);
        }

        /** The start of a message about one of its stimuli. */
        public String locate(String stimulus) {
            return (origins.isEmpty() ? "" : origins.get(judgements.stimuli().indexOf(stimulus)) + ", ") + name();
        }
    }

    public SimilarityStudy {
        units = units.stream()
                .sorted(Comparator.comparing(JudgedSet::task)
                        .thenComparing(JudgedSet::subject, NaturalOrder.IDS)
                        .thenComparing(JudgedSet::set, NaturalOrder.IDS))
                .toList();
        notes = List.copyOf(notes);
        inputs = List.copyOf(inputs);
    }
}
