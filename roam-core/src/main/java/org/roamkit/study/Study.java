package org.roamkit.study;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.Wording;

/**
 * Stimulus sets, and the responses that subjects gave to them.
 *
 * @param units kept in the order of subject, set and group
 * @param groupColumns the columns whose values split a subject's responses into separate units
 * @param inputs the files that it was read from
 * @param simulated whether no person gave these responses
 * @param messages notes for the user on what was left out, and why
 * @param blockLength the number of trials in the blocks that were cut; 0 if none were
 * @param screening who was left out
 * @param reading which rows were chosen, and how they were read
 */
public record Study(
        List<StimulusSet> sets,
        List<Unit> units,
        List<String> groupColumns,
        List<Path> inputs,
        boolean simulated,
        List<Message> messages,
        int blockLength,
        Screening screening,
        Reading reading) {
    public static final Comparator<Unit> UNIT_ORDER = Comparator.comparing(Unit::subject, NaturalOrder.IDS)
            .thenComparing(unit -> unit.set().name(), NaturalOrder.IDS)
            .thenComparing(
                    unit -> unit.group().toArray(String[]::new),
                    (one, other) -> Arrays.compare(one, other, NaturalOrder.IDS));

    public Study {
        sets = sets.stream()
                .sorted(Comparator.comparing(StimulusSet::name, NaturalOrder.IDS))
                .toList();
        units = units.stream().sorted(UNIT_ORDER).toList();
        groupColumns = List.copyOf(groupColumns);
        inputs = List.copyOf(inputs);
        messages = List.copyOf(messages);
    }

    /** A study with everybody in it, and its own blocks. */
    public Study(
            List<StimulusSet> sets,
            List<Unit> units,
            List<String> groupColumns,
            List<Path> inputs,
            boolean simulated,
            List<Message> messages) {
        this(sets, units, groupColumns, inputs, simulated, messages, 0, Screening.NONE, Reading.AS_GIVEN);
    }

    /** Its messages as sentences for a Java caller. */
    public List<String> notes() {
        return Wording.JAVA.sentences(messages);
    }

    /** Whether its responses are explained one by one in their order, as they are for models that learn. */
    public boolean isSequence() {
        return !units.isEmpty() && units.getFirst().trials().isSequence();
    }

    /** The same responses to these stimuli, with further notes. */
    public Study with(List<StimulusSet> otherSets, List<Unit> otherUnits, List<Message> notes) {
        List<Message> all = Stream.concat(messages.stream(), notes.stream()).toList();
        return new Study(otherSets, otherUnits, groupColumns, inputs, simulated, all, blockLength, screening, reading);
    }

    /** The same study, less every set but these. */
    public Study only(List<String> setNames) {
        List<String> known = sets.stream()
                .map(StimulusSet::name)
                .filter(name -> !name.isEmpty())
                .toList();
        for (String name : setNames) {
            if (!known.contains(name)) {
                throw new InputException("no set " + Prose.quote(name) + "; " + Prose.suggest(name, known));
            }
        }
        return new Study(
                sets.stream().filter(set -> setNames.contains(set.name())).toList(),
                units.stream()
                        .filter(unit -> setNames.contains(unit.set().name()))
                        .toList(),
                groupColumns,
                inputs,
                simulated,
                messages,
                blockLength,
                screening,
                reading);
    }

    /** The same study, known to have been read with these choices. */
    public Study readWith(Reading choices) {
        return new Study(sets, units, groupColumns, inputs, simulated, messages, blockLength, screening, choices);
    }
}
