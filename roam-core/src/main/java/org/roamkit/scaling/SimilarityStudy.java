package org.roamkit.scaling;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;

/**
 * The similarity judgements of any number of subjects.
 *
 * @param units kept in the order of task, subject, set and group
 * @param groupColumns the columns whose values split the judgements into groups, such as session
 * @param reading how the rows were chosen and understood, as sentences for a report's methods
 * @param notes sentences for the user on what was left out, and why
 * @param inputs the files that it was read from
 * @param simulated whether any of the judgements were made by no person
 */
public record SimilarityStudy(
        List<JudgedSet> units,
        List<String> groupColumns,
        List<String> reading,
        List<Message> notes,
        List<Path> inputs,
        boolean simulated) {
    /** The first of these that a study has is the one that space.csv holds. */
    public static final List<String> TASKS = List.of("matrix", "pairs", "triads", "odd-one-out");

    public static final Comparator<List<String>> GROUP_ORDER =
            (one, other) -> Arrays.compare(one.toArray(String[]::new), other.toArray(String[]::new), NaturalOrder.IDS);

    public static final Comparator<JudgedSet> ORDER = Comparator.comparingInt(
                    (JudgedSet unit) -> TASKS.indexOf(unit.task()))
            .thenComparing(JudgedSet::subject, NaturalOrder.IDS)
            .thenComparing(JudgedSet::set, NaturalOrder.IDS)
            .thenComparing(JudgedSet::group, GROUP_ORDER);

    /**
     * One subject's judgements of one set in one task: what a space is fitted to.
     *
     * @param subject empty for a matrix that is nobody's in particular
     * @param group its values in the study's group columns
     * @param missed how many further trials had no answer
     * @param origins where each stimulus first appears, such as "pairs.csv line 2"; empty if not read from a file
     */
    public record JudgedSet(
            String subject, String set, List<String> group, Judgements judgements, long missed, List<String> origins) {
        public JudgedSet(String subject, String set, List<String> group, Judgements judgements) {
            this(subject, set, group, judgements, 0, List.of());
        }

        public String task() {
            return judgements.task();
        }

        /** What to call it in a message. */
        public String name() {
            return "the " + noun(task()) + Prose.whose(subject, set)
                    + (group.isEmpty() ? "" : " (" + String.join(", ", group) + ")");
        }

        /** The start of a message about one of its stimuli. */
        public String locate(String stimulus) {
            return (origins.isEmpty() ? "" : origins.get(judgements.stimuli().indexOf(stimulus)) + ", ") + name();
        }
    }

    public SimilarityStudy {
        units = units.stream().sorted(ORDER).toList();
        notes = List.copyOf(notes);
        inputs = List.copyOf(inputs);
    }

    /** A task's judgements as a sentence names them. */
    public static String noun(String task) {
        return task.equals("odd-one-out") ? "odd-one-out trials" : task;
    }

    /** A group in words, such as "session 2"; empty where there are no groups. */
    public String describe(List<String> group) {
        return IntStream.range(0, group.size())
                .mapToObj(at -> groupColumns.get(at) + " " + (group.get(at).isEmpty() ? "blank" : group.get(at)))
                .collect(Collectors.joining(", "));
    }
}
