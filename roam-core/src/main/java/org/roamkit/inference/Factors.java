package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.study.NaturalOrder;

/**
 * What divides a study into groups: its sets, and the columns that split it. A factor is a position in {@link #names},
 * and a <em>place</em> lists a level of each.
 *
 * @param names "set", and then the columns
 * @param levels of each factor, in order
 * @param between the factors whose levels were done by different people
 * @param within those whose levels the same people went through
 */
public record Factors(List<String> names, List<List<String>> levels, List<Integer> between, List<Integer> within) {
    static Factors of(List<String> groupColumns, List<UnitFits> units) {
        List<String> names =
                Stream.concat(Stream.of("set"), groupColumns.stream()).toList();
        List<List<String>> levels = IntStream.range(0, names.size())
                .mapToObj(factor -> levels(units, factor))
                .toList();
        // A set that the columns determine is only another name for their groups.
        boolean setsAddNothing = units.stream().map(Factors::place).distinct().count()
                == units.stream().map(UnitFits::group).distinct().count();
        List<Integer> between = new ArrayList<>();
        List<Integer> within = new ArrayList<>();
        for (int factor = setsAddNothing ? 1 : 0; factor < names.size(); factor++) {
            if (levels.get(factor).size() > 1) {
                (isWithin(units, factor, names.get(factor)) ? within : between).add(factor);
            }
        }
        return new Factors(names, levels, List.copyOf(between), List.copyOf(within));
    }

    static List<String> place(UnitFits unit) {
        return Stream.concat(Stream.of(unit.set()), unit.group().stream()).toList();
    }

    /** Numbers go by size. Names go by when they came in people's records, so that "pre" precedes "post". */
    private static List<String> levels(List<UnitFits> units, int factor) {
        Map<String, Double> starts = units.stream()
                .collect(Collectors.groupingBy(
                        unit -> place(unit).get(factor),
                        Collectors.averagingInt(unit -> unit.of(0)
                                .fit()
                                .units()
                                .getFirst()
                                .trials()
                                .scored()
                                .nextSetBit(0))));
        boolean goesByTime = factor > 0 && isWithin(units, factor, "");
        Comparator<String> first = starts.keySet().stream().allMatch(Factors::isNumber)
                ? Comparator.comparingDouble(Double::parseDouble)
                : Comparator.comparingDouble(level -> goesByTime ? starts.getOrDefault(level, 0.0) : 0);
        return starts.keySet().stream()
                .sorted(first.thenComparing(NaturalOrder.IDS))
                .toList();
    }

    private static boolean isNumber(String level) {
        return level.matches("-?\\d+(\\.\\d+)?");
    }

    /** A few people who came back for a second condition do not make a study one of repeated measures. */
    private static boolean isWithin(List<UnitFits> units, int factor, String name) {
        var people = groupedBy(units, UnitFits::subject).values();
        long repeating = people.stream()
                .filter(own -> own.stream()
                                .map(unit -> place(unit).get(factor))
                                .distinct()
                                .count()
                        > 1)
                .count();
        return name.equalsIgnoreCase("block") ? repeating > 0 : 2 * repeating >= people.size();
    }

    static <K, T> Map<K, List<T>> groupedBy(List<T> items, Function<T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    /** Whether a factor's levels are numbers, as those of blocks are, so that the first and the last stand out. */
    public boolean isNumbered(int factor) {
        return factor > 0 && levels.get(factor).stream().allMatch(Factors::isNumber);
    }

    /** Places by their conditions, and within those by their occasions. */
    Comparator<List<String>> order() {
        Comparator<List<String>> order = (_, _) -> 0;
        for (int factor : all()) {
            Map<String, Integer> rank = new HashMap<>();
            levels.get(factor).forEach(level -> rank.put(level, rank.size()));
            order = order.thenComparingInt(place -> rank.getOrDefault(place.get(factor), -1));
        }
        return order;
    }

    /** The place with only these factors' levels, and the others blank. */
    public List<String> only(List<Integer> factors, List<String> place) {
        return IntStream.range(0, place.size())
                .mapToObj(factor -> factors.contains(factor) ? place.get(factor) : "")
                .toList();
    }

    /** As in "set A, block 2". */
    public String label(List<Integer> factors, List<String> place) {
        return factors.stream().map(factor -> label(factor, place.get(factor))).collect(Collectors.joining(", "));
    }

    public String label(int factor, String level) {
        return names.get(factor) + " " + (level.isEmpty() ? "(blank)" : level);
    }

    /** Every factor that divides the study, those between people first. */
    public List<Integer> all() {
        return Stream.concat(between.stream(), within.stream()).toList();
    }

    public static List<Integer> without(List<Integer> factors, int factor) {
        return factors.stream().filter(other -> other != factor).toList();
    }
}
