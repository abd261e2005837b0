package org.roamkit.inference;

import static org.roamkit.inference.Factors.groupedBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Space;

/**
 * Who uses which strategy in each group of a study, in one space. A person's strategy is their best model, and is
 * numbered by its position in {@link Lineup#accounts}.
 *
 * @param whole the verdict over all the groups
 * @param groups in the order of conditions, and then of occasions
 * @param tests in families, within which p is corrected
 * @param inSeveralConditions the people who are left out of the tests, which would count them twice
 * @param ties the number of fits in which the two best models are equal
 */
public record Strategies(
        Verdict whole,
        Factors factors,
        List<Group> groups,
        List<Transition> transitions,
        List<List<GroupTest>> tests,
        List<String> inSeveralConditions,
        long ties) {

    /** The strategy of one person in one place. */
    record Use(String subject, List<String> place, int strategy) {}

    /** The number of people who use each strategy in a place. */
    public record Group(List<String> place, int[] counts) {
        private static final double Z = 1.959963984540054;

        static Group of(List<String> place, List<Use> uses, int strategies) {
            int[] counts = new int[strategies];
            uses.forEach(use -> counts[use.strategy]++);
            return new Group(place, counts);
        }

        public int total() {
            return Arrays.stream(counts).sum();
        }

        public double share(int strategy) {
            return (double) counts[strategy] / total();
        }

        /** Wilson's 95% interval, which holds its level in small groups and near 0 and 1. */
        public Bootstrap.Interval interval(int strategy) {
            int users = counts[strategy];
            double centre = users + Z * Z / 2;
            double reach = Z * Math.sqrt(users * (1 - share(strategy)) + Z * Z / 4);
            return new Bootstrap.Interval(
                    users == 0 ? 0 : (centre - reach) / (total() + Z * Z),
                    users == total() ? 1 : (centre + reach) / (total() + Z * Z));
        }
    }

    /**
     * The people who are in two successive groups.
     *
     * @param factor in which the two places differ
     * @param counts strategies in the first by strategies in the second
     */
    public record Transition(int factor, List<String> from, List<String> to, int[][] counts) {}

    /** Empty unless the study is split by a column or has sets done by different people; and for pooled people. */
    static Optional<Strategies> of(Verdict whole, Seed seed) {
        List<String> columns = whole.condition().groupColumns();
        Lineup lineup = whole.lineup();
        if (lineup.rivals().isEmpty() || whole.subjects().equals(List.of(Space.POOLED))) {
            return Optional.empty();
        }
        Factors factors = Factors.of(columns, whole.units());
        if (columns.isEmpty() && factors.between().isEmpty()) {
            return Optional.empty();
        }
        List<Integer> accounts = lineup.accounts();
        Measure measure = whole.criterion().measure();
        List<Use> uses = new ArrayList<>();
        long ties = 0;
        for (UnitFits unit : whole.units()) {
            List<Integer> ranked = unit.ranked(lineup, whole.criterion());
            uses.add(new Use(unit.subject(), Factors.place(unit), accounts.indexOf(ranked.getFirst())));
            boolean isTied = !ranked.subList(0, 2).contains(lineup.guess())
                    && measure.of(unit.of(ranked.get(1))) - measure.of(unit.of(ranked.get(0))) < Wilcoxon.NO_DIFFERENCE;
            ties += isTied ? 1 : 0;
        }
        uses.sort(Comparator.comparing(Use::place, factors.order()));
        List<Group> groups = new ArrayList<>();
        groupedBy(uses, Use::place).forEach((place, own) -> groups.add(Group.of(place, own, accounts.size())));
        var tests = new GroupTests(factors, uses, accounts.size(), ShareTest.PERMUTATIONS, seed);
        return Optional.of(new Strategies(
                whole,
                factors,
                List.copyOf(groups),
                transitions(factors, uses, accounts.size()),
                tests.families(),
                tests.inSeveralConditions(),
                ties));
    }

    private static List<Transition> transitions(Factors factors, List<Use> uses, int strategies) {
        List<Transition> transitions = new ArrayList<>();
        for (int factor : factors.within()) {
            List<Integer> others = Factors.without(factors.all(), factor);
            for (List<Use> alike :
                    groupedBy(uses, use -> factors.only(others, use.place)).values()) {
                List<List<Use>> steps = List.copyOf(groupedBy(alike, Use::place).values());
                for (int step = 1; step < steps.size(); step++) {
                    List<Use[]> pairs = pairs(steps.get(step - 1), steps.get(step));
                    int[][] counts = new int[strategies][strategies];
                    pairs.forEach(pair -> counts[pair[0].strategy][pair[1].strategy]++);
                    if (!pairs.isEmpty()) {
                        transitions.add(
                                new Transition(factor, pairs.getFirst()[0].place, pairs.getFirst()[1].place, counts));
                    }
                }
            }
        }
        return List.copyOf(transitions);
    }

    /** The two uses of each person who is in both lists. */
    static List<Use[]> pairs(List<Use> before, List<Use> after) {
        Map<String, List<Use>> later = groupedBy(after, Use::subject);
        return before.stream()
                .flatMap(use ->
                        later.getOrDefault(use.subject, List.of()).stream().map(next -> new Use[] {use, next}))
                .toList();
    }

    /** Whether shares mean anything: there are several groups, and not all of one person. */
    public boolean areWorthTelling() {
        return groups.size() > 1 && groups.stream().anyMatch(group -> group.total() > 1);
    }

    /** The strategies in words. */
    public List<String> titles() {
        return whole.lineup().accounts().stream().map(whole.lineup()::title).toList();
    }

    public String label(Group group) {
        return factors.label(factors.all(), group.place);
    }

    /** Each group's own verdict, by its place. */
    public Map<List<String>, Verdict> verdicts() {
        Map<List<String>, Verdict> verdicts = new HashMap<>();
        for (Verdict part : whole.parts()) {
            if (part.units().stream().map(Factors::place).distinct().count() == 1) {
                verdicts.putIfAbsent(Factors.place(part.units().getFirst()), part);
            }
        }
        return verdicts;
    }

    /** What the groups show, in a few paragraphs. */
    public List<String> paragraphs() {
        return new StrategySentences(this).paragraphs();
    }
}
