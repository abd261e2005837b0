package org.roamkit.inference;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.study.NaturalOrder;

/**
 * The verdicts of a study: for each space one over the whole study, and within it one for each set, each group, and each
 * set in each group.
 *
 * @param wholes one for each space
 */
public record Verdicts(List<Verdict> wholes) {
    public static Verdicts of(Lineup lineup, Criterion criterion, List<String> groupColumns, List<UnitFits> units) {
        boolean areJoined =
                units.stream().flatMap(unit -> unit.group().stream()).allMatch(String::isEmpty);
        var judge = new Judge(lineup, criterion, areJoined ? List.of() : groupColumns);
        return new Verdicts(Factors.groupedBy(units, UnitFits::space).values().stream()
                .map(judge::whole)
                .toList());
    }

    /** Each space's whole, followed by its parts. */
    public List<Verdict> all() {
        return wholes.stream()
                .flatMap(whole -> Stream.concat(Stream.of(whole), whole.parts().stream()))
                .toList();
    }

    /**
     * The conditions that a reader is told of besides the whole, each once: every group, and every set that has enough
     * subjects for a test. Where not even the whole has enough, as with pooled data, the sets are told all the same.
     */
    public static List<Verdict> worthTelling(Verdict whole) {
        Map<List<List<Object>>, Verdict> distinct = new LinkedHashMap<>();
        for (Verdict part : whole.parts()) {
            boolean isTold = part.condition().set().isEmpty() || part.canTest() || !whole.canTest();
            if (isTold && part.units().size() < whole.units().size()) {
                distinct.putIfAbsent(part.units().stream().map(Verdicts::place).toList(), part);
            }
        }
        return List.copyOf(distinct.values());
    }

    private static List<Object> place(UnitFits unit) {
        return List.of(unit.subject(), unit.set(), unit.group());
    }

    /**
     * For each of these units, the models that must be cross-validated before any winner is named: only those that would
     * win and their simpler rivals, and only for the subjects who count in those tests.
     */
    public List<List<Integer>> heldOutNeeded(List<UnitFits> units) {
        IdentityHashMap<UnitFits, Set<Integer>> needed = new IdentityHashMap<>();
        all().forEach(verdict -> verdict.forEachHeldOutNeeded((unit, model) ->
                needed.computeIfAbsent(unit, _ -> new TreeSet<>()).add(model)));
        return units.stream()
                .map(unit -> List.copyOf(needed.getOrDefault(unit, Set.of())))
                .toList();
    }

    private record Judge(Lineup lineup, Criterion criterion, List<String> groupColumns) {
        Verdict whole(List<UnitFits> units) {
            List<List<UnitFits>> groups = split(units, unit -> String.join("\n", unit.group()));
            if (groups.size() == 1) {
                return ofGroup(units);
            }
            List<Verdict> withinGroups =
                    new Verdicts(groups.stream().map(this::ofGroup).toList()).all();
            Map<String, List<Verdict>> bySet = withinGroups.stream()
                    .collect(Collectors.groupingBy(part -> part.condition().set()));
            List<Verdict> parts = new ArrayList<>();
            for (List<UnitFits> own : sets(units)) {
                String set = own.getFirst().set();
                parts.add(verdict(set, List.of(), own, bySet.getOrDefault(set, List.of())));
            }
            parts.addAll(withinGroups);
            return verdict("", List.of(), units, parts);
        }

        private Verdict ofGroup(List<UnitFits> units) {
            List<String> group = units.getFirst().group();
            List<Verdict> parts = sets(units).stream()
                    .map(own -> verdict(own.getFirst().set(), group, own, List.of()))
                    .toList();
            return verdict("", group, units, parts);
        }

        private Verdict verdict(String set, List<String> group, List<UnitFits> units, List<Verdict> parts) {
            var condition = new Condition(units.getFirst().space(), set, groupColumns, group);
            return new Verdict(condition, lineup, criterion, units, parts);
        }

        private static List<List<UnitFits>> sets(List<UnitFits> units) {
            return split(units.stream().filter(unit -> !unit.set().isEmpty()).toList(), UnitFits::set);
        }

        private static List<List<UnitFits>> split(List<UnitFits> units, Function<UnitFits, String> key) {
            return List.copyOf(units.stream()
                    .collect(Collectors.groupingBy(key, () -> new TreeMap<>(NaturalOrder.IDS), Collectors.toList()))
                    .values());
        }
    }
}
