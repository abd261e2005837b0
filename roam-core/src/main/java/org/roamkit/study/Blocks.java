package org.roamkit.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roamkit.Message;
import org.roamkit.Prose;

/**
 * The blocks into which sequences of trials fall: the data's own or, without any, runs of one length for each set.
 *
 * @param lengths by the name of each set that needs one
 */
public record Blocks(Map<String, Integer> lengths) {
    /** A share correct among fewer trials is mostly noise. */
    private static final int SHORTEST = 16;

    /** Beyond so many training stimuli, one pass through them is too long a step for a learning curve. */
    private static final int LONGEST_PASS = 32;

    private static final int WITHOUT_PASSES = 25;

    public static Blocks of(List<Unit> units) {
        Map<String, Integer> taught = new TreeMap<>(NaturalOrder.IDS);
        for (Unit unit : units) {
            Trials trials = unit.trials();
            if (trials.isSequence() && trials.timeline().block().length == 0) {
                long stimuli = trials.feedback().stream()
                        .map(row -> trials.stimulus()[row])
                        .distinct()
                        .count();
                taught.merge(unit.set().name(), (int) stimuli, Math::max);
            }
        }
        taught.replaceAll((_, stimuli) -> length(stimuli));
        return new Blocks(taught);
    }

    /** Experiments mostly show each stimulus once in a pass, so whole passes make blocks that are equally hard. */
    private static int length(int stimuli) {
        return stimuli == 0 || stimuli > LONGEST_PASS ? WITHOUT_PASSES : stimuli * Math.ceilDiv(SHORTEST, stimuli);
    }

    /** The block of each of a unit's rows; never modified. */
    public int[] ofRows(Unit unit) {
        Timeline timeline = unit.trials().timeline();
        if (timeline.block().length > 0) {
            return timeline.block();
        }
        int length = lengths.getOrDefault(unit.set().name(), WITHOUT_PASSES);
        int[] blocks = new int[unit.trials().rows()];
        for (Timeline.Person person : timeline.people()) {
            for (int row = person.from(); row < person.to(); row++) {
                blocks[row] = 1 + (row - person.from()) / length;
            }
        }
        return blocks;
    }

    /** A sentence on the blocks that were made up; none if the data had their own. */
    public List<Message> notes() {
        Map<Integer, List<String>> sets = new TreeMap<>();
        lengths.forEach((set, length) ->
                sets.computeIfAbsent(length, _ -> new ArrayList<>()).add(set));
        List<String> each = sets.entrySet().stream()
                .map(own -> own.getKey() + " trials" + (sets.size() > 1 ? " in " + Prose.list(own.getValue()) : ""))
                .toList();
        return each.isEmpty()
                ? List.of()
                : List.of(Message.of(
                        "Where the data do not number their blocks, a block is " + String.join("; ", each) + "."));
    }
}
