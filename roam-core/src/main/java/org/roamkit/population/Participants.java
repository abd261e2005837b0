package org.roamkit.population;

import static org.roamkit.Prose.quote;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;

/**
 * Who was in which condition. Each unit has parameters of its own, and the units of one subject share an offset.
 *
 * @param sets those that any unit answered, whose stimuli the features are standardised over
 * @param conditions with no condition column there is one, named for the only set or else {@link #EVERYONE}
 * @param conditionOf each unit's place among the conditions
 * @param subjectOf each unit's place among the subjects
 */
public record Participants(
        List<StimulusSet> sets,
        List<Unit> units,
        List<String> conditions,
        List<String> subjects,
        int[] conditionOf,
        int[] subjectOf)
        implements Serializable {
    public static final String EVERYONE = "all";

    /** Refuses a study that can say nothing of a population, or of one of its conditions. */
    public static Participants of(Study study, String column) {
        List<Unit> units =
                study.units().stream().filter(unit -> unit.trials().total() > 0).toList();
        List<String> subjects = units.stream().map(Unit::subject).distinct().toList();
        if (subjects.size() < 2) {
            throw new InputException("a population needs at least two subjects, and there is "
                    + (subjects.isEmpty() ? "none" : "only one") + "; fit a single person with roam fit");
        }
        Set<String> answered = units.stream().map(unit -> unit.set().name()).collect(Collectors.toSet());
        List<StimulusSet> sets = study.sets().stream()
                .filter(set -> answered.contains(set.name()))
                .toList();
        Function<Unit, String> condition = conditionIn(column, study, sets);
        List<String> conditions = units.stream()
                .map(condition)
                .distinct()
                .sorted(NaturalOrder.IDS)
                .toList();
        var participants = new Participants(
                sets,
                units,
                conditions,
                subjects,
                places(units, condition, conditions),
                places(units, Unit::subject, subjects));
        for (int c = 0; c < conditions.size(); c++) {
            if (participants.subjectsIn(c).size() < 2) {
                throw new InputException(
                        "condition " + quote(conditions.get(c)) + " has only one person, "
                                + quote(participants.subjectsIn(c).getFirst())
                                + ", so what is due to the condition cannot be told from what is due to the person; leave it out");
            }
        }
        return participants;
    }

    private static Function<Unit, String> conditionIn(String column, Study study, List<StimulusSet> sets) {
        List<String> columns = study.groupColumns();
        for (int place = 0; place < columns.size(); place++) {
            int found = place;
            if (columns.get(place).equalsIgnoreCase(column)) {
                return unit -> unit.group().get(found);
            }
        }
        if (column.equalsIgnoreCase(PopulationPlan.SET) || (column.isEmpty() && sets.size() == 1)) {
            return unit -> unit.set().name().isEmpty() ? EVERYONE : unit.set().name();
        }
        if (column.isEmpty()) {
            return _ -> EVERYONE;
        }
        throw new InputException(
                "the study was not split by the column " + quote(column) + "; " + Prose.suggest(column, columns));
    }

    private static int[] places(List<Unit> units, Function<Unit, String> key, List<String> keys) {
        var place = IntStream.range(0, keys.size()).boxed().collect(Collectors.toMap(keys::get, at -> at));
        return units.stream()
                .mapToInt(unit -> place.getOrDefault(key.apply(unit), 0))
                .toArray();
    }

    /** Whether anyone has several units, so that the model has an offset for each subject, and sd_subject. */
    public boolean isWithin() {
        return units.size() > subjects.size();
    }

    public List<String> subjectsIn(int condition) {
        return IntStream.range(0, units.size())
                .filter(u -> conditionOf[u] == condition)
                .mapToObj(u -> units.get(u).subject())
                .distinct()
                .toList();
    }
}
