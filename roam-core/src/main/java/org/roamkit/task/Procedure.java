package org.roamkit.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;

/**
 * An experiment's task, and the groups among which its subjects are divided.
 *
 * @param groups one for each set in each condition
 * @param settings what decides the trials and their timing, under the names of the experiment file. Equal settings on
 *     the same stimuli give the same trials, in every release.
 */
public record Procedure(Task task, Seed seed, List<Group> groups, Map<String, String> settings) {
    /** The condition is empty where the experiment has none. */
    public record Group(String condition, Schedule schedule) {}

    /** Everyone follows one protocol, on one of these sets. */
    public static Procedure of(List<StimulusSet> sets, Protocol protocol, Seed seed) {
        return new Procedure(
                protocol.task(),
                seed,
                sets.stream()
                        .map(set -> new Group("", new Schedule(set, protocol, seed)))
                        .toList(),
                Map.of());
    }

    /** Each once, though several conditions may share it. */
    public List<StimulusSet> sets() {
        Map<String, StimulusSet> byName = new LinkedHashMap<>();
        groups.forEach(group -> byName.putIfAbsent(group.schedule.set().name(), group.schedule.set()));
        return List.copyOf(byName.values());
    }

    public boolean hasConditions() {
        return groups.stream().anyMatch(group -> !group.condition.isEmpty());
    }

    public boolean drawsStimuli() {
        return groups.stream().anyMatch(group -> group.schedule.drawsStimuli());
    }

    public boolean isProbabilistic() {
        return groups.stream().anyMatch(group -> group.schedule.protocol().isProbabilistic());
    }
}
