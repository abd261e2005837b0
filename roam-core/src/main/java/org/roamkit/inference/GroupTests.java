package org.roamkit.inference;

import static org.roamkit.inference.Factors.groupedBy;
import static org.roamkit.inference.Factors.without;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.inference.GroupTest.Kind;
import org.roamkit.inference.Strategies.Group;
import org.roamkit.inference.Strategies.Use;
import org.roamkit.numeric.Seed;

/**
 * Chooses the comparisons that a study's design allows. A <em>condition</em> is a combination of the factors between
 * people, and an <em>occasion</em> one of those within them.
 */
final class GroupTests {
    /** With more levels than this, only neighbours are compared, and not every pair. */
    private static final int MOST_PAIRED = 8;

    /** An occasion is part of a sum if this share of the people have it. */
    private static final double NEARLY_ALL = 0.8;

    private final Factors factors;
    private final List<Use> uses;
    private final List<String> inSeveralConditions;
    private final int strategies;
    private final int permutations;
    private final Seed seed;

    /** The uses are in the order of their places. */
    GroupTests(Factors factors, List<Use> all, int strategies, int permutations, Seed seed) {
        this.factors = factors;
        this.strategies = strategies;
        this.permutations = permutations;
        this.seed = seed.with("shares");
        inSeveralConditions = groupedBy(all, Use::subject).entrySet().stream()
                .filter(person -> split(person.getValue(), factors.between()).size() > 1)
                .map(Map.Entry::getKey)
                .toList();
        Set<String> twice = Set.copyOf(inSeveralConditions);
        uses = all.stream().filter(use -> !twice.contains(use.subject())).toList();
    }

    List<String> inSeveralConditions() {
        return inSeveralConditions;
    }

    /** All conditions; each factor between people with the others held; and then each factor within people. */
    List<List<GroupTest>> families() {
        List<List<GroupTest>> families = new ArrayList<>();
        families.add(family(conditions(factors.between(), List.of(), uses)));
        for (int factor : factors.between()) {
            List<Integer> held = without(factors.between(), factor);
            Collection<List<Use>> alike = split(uses, held);
            if (alike.size() > 1) {
                families.add(family(alike.stream().flatMap(own -> conditions(List.of(factor), held, own))));
            }
        }
        for (int factor : factors.within()) {
            Collection<List<Use>> alike = split(uses, without(factors.within(), factor));
            for (Kind kind : List.of(Kind.PAIRED, Kind.STEP)) {
                families.add(family(alike.stream().flatMap(own -> occasions(kind, factor, own))));
            }
        }
        return families.stream().filter(family -> !family.isEmpty()).toList();
    }

    private Collection<List<Use>> split(List<Use> some, List<Integer> by) {
        return groupedBy(some, use -> factors.only(by, use.place())).values();
    }

    private static List<GroupTest> family(Stream<GroupTest> tests) {
        List<GroupTest> all = tests.toList();
        double[] p = Wilcoxon.holm(
                all.stream().mapToDouble(each -> each.test().whole().p()).toArray());
        return IntStream.range(0, p.length)
                .mapToObj(i -> all.get(i).correctedTo(p[i]))
                .toList();
    }

    /**
     * Between conditions, on each occasion; and, where it can be had, summed over occasions. A sum takes only the people
     * who have all of its occasions, since people who leave early cannot stand in for those who stay.
     */
    private Stream<GroupTest> conditions(List<Integer> compared, List<Integer> held, List<Use> some) {
        List<List<Use>> occasions = split(some, factors.within()).stream()
                .filter(own -> canCompare(own, compared))
                .sorted(Comparator.comparing(
                        own -> factors.only(factors.within(), own.getFirst().place()), factors.order()))
                .toList();
        List<Integer> heldToo =
                Stream.concat(held.stream(), factors.within().stream()).toList();
        List<GroupTest> parts = family(occasions.stream().map(own -> between(compared, heldToo, List.of(own))));
        int people = groupedBy(some, Use::subject).size();
        List<List<Use>> full = occasions.stream()
                .filter(own -> own.size() >= NEARLY_ALL * people)
                .toList();
        Map<String, Long> seen =
                full.stream().flatMap(List::stream).collect(Collectors.groupingBy(Use::subject, Collectors.counting()));
        List<List<Use>> complete = full.stream()
                .map(own -> own.stream()
                        .filter(use -> seen.getOrDefault(use.subject(), 0L) == full.size())
                        .toList())
                .toList();
        return complete.size() > 1 && canCompare(complete.getFirst(), compared)
                ? Stream.of(between(compared, held, complete).with(parts))
                : parts.stream();
    }

    /** It takes two conditions, and two people in one of them. */
    private boolean canCompare(List<Use> occasion, List<Integer> compared) {
        int conditions = split(occasion, compared).size();
        return 1 < conditions && conditions < occasion.size();
    }

    private GroupTest between(List<Integer> compared, List<Integer> held, List<List<Use>> occasions) {
        List<Use> all = occasions.stream().flatMap(List::stream).toList();
        List<Group> sides = new ArrayList<>();
        Map<String, Integer> position = new HashMap<>();
        List<Integer> condition = new ArrayList<>();
        for (List<Use> own : split(all, compared)) {
            for (Use use : own) {
                if (position.putIfAbsent(use.subject(), position.size()) == null) {
                    condition.add(sides.size());
                }
            }
            sides.add(side(own, compared, held));
        }
        int[][] used = new int[occasions.size()][position.size()];
        for (int at = 0; at < used.length; at++) {
            for (Use use : occasions.get(at)) {
                used[at][position.getOrDefault(use.subject(), 0)] = use.strategy();
            }
        }
        var test = ShareTest.between(
                used, condition.stream().mapToInt(c -> c).toArray(), strategies, permutations, seedOf(sides));
        Kind kind = used.length > 1 ? Kind.SUMMED : Kind.BETWEEN;
        return new GroupTest(
                kind, compared, held, sides, position.size(), test, test.whole().p(), List.of());
    }

    /** Between two occasions at a time: for everybody, with a part for each condition. */
    private Stream<GroupTest> occasions(Kind kind, int factor, List<Use> some) {
        Map<String, List<Use>> byLevel = groupedBy(some, use -> use.place().get(factor));
        List<List<Use>> levels = factors.levels().get(factor).stream()
                .flatMap(level -> Stream.ofNullable(byLevel.get(level)))
                .toList();
        List<Integer> held = without(factors.within(), factor);
        List<Integer> heldToo =
                Stream.concat(factors.between().stream(), held.stream()).toList();
        List<GroupTest> tests = new ArrayList<>();
        for (int[] two : pairsOf(kind, factor, levels)) {
            List<Use[]> pairs = Strategies.pairs(levels.get(two[0]), levels.get(two[1]));
            Collection<List<Use[]>> conditions = groupedBy(
                            pairs, pair -> factors.only(factors.between(), pair[0].place()))
                    .values();
            if (conditions.size() == 1 && pairs.size() > 1) {
                tests.add(paired(kind, factor, heldToo, pairs));
            } else if (pairs.size() > 1) {
                tests.add(paired(kind, factor, held, pairs)
                        .with(family(conditions.stream()
                                .filter(own -> own.size() > 1)
                                .map(own -> paired(kind, factor, heldToo, own)))));
            }
        }
        return tests.stream();
    }

    /** Positions among the levels. The last that counts is the last that half of the people reach. */
    private List<int[]> pairsOf(Kind kind, int factor, List<List<Use>> levels) {
        int count = levels.size();
        List<int[]> neighbours =
                IntStream.range(1, count).mapToObj(to -> new int[] {to - 1, to}).toList();
        if (!factors.isNumbered(factor)) {
            return kind == Kind.STEP
                    ? List.of()
                    : count > MOST_PAIRED
                            ? neighbours
                            : IntStream.range(0, count)
                                    .boxed()
                                    .flatMap(from ->
                                            IntStream.range(from + 1, count).mapToObj(to -> new int[] {from, to}))
                                    .toList();
        }
        int most = levels.stream().mapToInt(List::size).max().orElseThrow();
        int[] full = IntStream.range(0, count)
                .filter(at -> 2 * levels.get(at).size() >= most)
                .toArray();
        int[] ends = {full[0], full[full.length - 1]};
        if (kind == Kind.PAIRED) {
            return full.length > 1 ? List.of(ends) : List.of();
        }
        return neighbours.stream().filter(two -> !Arrays.equals(two, ends)).toList();
    }

    private GroupTest paired(Kind kind, int factor, List<Integer> held, List<Use[]> pairs) {
        List<Use> before = pairs.stream().map(pair -> pair[0]).toList();
        List<Use> after = pairs.stream().map(pair -> pair[1]).toList();
        List<Integer> compared = List.of(factor);
        List<Group> sides = List.of(side(before, compared, held), side(after, compared, held));
        var test = ShareTest.paired(
                before.stream().mapToInt(Use::strategy).toArray(),
                after.stream().mapToInt(Use::strategy).toArray(),
                strategies,
                permutations,
                seedOf(sides));
        return new GroupTest(
                kind, compared, held, sides, pairs.size(), test, test.whole().p(), List.of());
    }

    private Group side(List<Use> own, List<Integer> compared, List<Integer> held) {
        List<Integer> fixed = Stream.concat(compared.stream(), held.stream()).toList();
        return Group.of(factors.only(fixed, own.getFirst().place()), own, strategies);
    }

    private Seed seedOf(List<Group> sides) {
        return seed.with(sides.stream().map(Group::place).toList().toString());
    }
}
