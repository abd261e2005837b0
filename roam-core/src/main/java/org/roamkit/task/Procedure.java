package org.roamkit.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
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

    /** The same, with only the groups on these sets. */
    public Procedure only(List<String> sets) {
        return new Procedure(
                task,
                seed,
                groups.stream()
                        .filter(group -> sets.contains(group.schedule.set().name()))
                        .toList(),
                settings);
    }

    /** The same groups and stimuli, each under a changed protocol. */
    public Procedure changing(UnaryOperator<Protocol> change) {
        return new Procedure(
                task,
                seed,
                groups.stream()
                        .map(group -> new Group(
                                group.condition,
                                group.schedule.following(change.apply(group.schedule.protocol()), seed)))
                        .toList(),
                settings);
    }

    /** Each once, though several conditions may share it. */
    public List<StimulusSet> sets() {
        Map<String, StimulusSet> byName = new LinkedHashMap<>();
        groups.forEach(group -> byName.putIfAbsent(group.schedule.set().name(), group.schedule.set()));
        return List.copyOf(byName.values());
    }

    /** For each group, what one subject can meet, named for its condition and set. */
    public List<StimulusSet> stimuliOfOneSubject(Seed subject) {
        return groups.stream()
                .map(group -> {
                    StimulusSet set = group.schedule.stimuliOf(subject);
                    return new StimulusSet(
                            (group.condition + " " + set.name()).strip(),
                            set.features(),
                            set.categories(),
                            set.stimuli());
                })
                .toList();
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
