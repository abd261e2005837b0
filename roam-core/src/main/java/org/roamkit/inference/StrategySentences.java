package org.roamkit.inference;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.p;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.inference.GroupTest.Kind;
import org.roamkit.inference.Strategies.Group;

/** Tells what {@link Strategies} show: first between conditions, then over time, and last what limits those claims. */
final class StrategySentences {
    /** So many comparisons of one family get sentences of their own. */
    private static final int MOST_TOLD = 4;

    private final Strategies strategies;
    private final Factors factors;

    StrategySentences(Strategies strategies) {
        this.strategies = strategies;
        factors = strategies.factors();
    }

    List<String> paragraphs() {
        if (!strategies.areWorthTelling()) {
            return strategies.groups().size() > 1 && factors.names().size() > 1
                    ? List.of("With one subject in each group, the shares of the strategies cannot be compared.")
                    : List.of();
        }
        return Stream.concat(strategies.tests().stream().flatMap(this::family), Stream.of(winners(), limits()))
                .filter(paragraph -> !paragraph.isEmpty())
                .toList();
    }

    private Stream<String> family(List<GroupTest> family) {
        GroupTest first = family.getFirst();
        if (first.kind() == Kind.STEP) {
            return Stream.of(steps(family));
        }
        if (family.size() == 1) {
            return Stream.of(join(Stream.of(claim(first, false), movers(first), parts(first))));
        }
        List<GroupTest> told = family.size() <= MOST_TOLD
                ? family
                : family.stream()
                        .filter(GroupTest::differs)
                        .sorted(Comparator.comparingDouble(GroupTest::corrected))
                        .limit(MOST_TOLD)
                        .toList();
        long differing = family.stream().filter(GroupTest::differs).count();
        String tally = family.size() <= MOST_TOLD
                ? ""
                : "The shares differ in " + (differing == 0 ? "none" : differing) + " of " + family.size()
                        + " comparisons between " + plural(first.compared()) + ", after correction for their number"
                        + (differing > told.size() ? "; these are the clearest." : ".");
        return Stream.concat(
                Stream.of(tally),
                told.stream().map(each -> claim(each, true) + (each.differs() ? " " + movers(each) : "")));
    }

    /** Whether the shares as a whole differ, with the test's figures. */
    private String claim(GroupTest each, boolean isCorrected) {
        List<Group> sides = each.sides();
        String where = each.held().isEmpty()
                ? ""
                : "in " + factors.label(each.held(), sides.getFirst().place()) + ", ";
        String which = sides.size() == 2
                ? side(each, sides.getFirst()) + " and " + side(each, sides.getLast())
                : "the " + sides.size() + " " + plural(each.compared());
        ShareTest.Outcome whole = each.test().whole();
        if (whole.df() == 0) {
            return capital(where
                    + (each.kind().isPaired()
                            ? "nobody changes strategy between "
                            : (each.kind() == Kind.SUMMED ? "at any one time " : "")
                                    + "everybody has the same strategy in ")
                    + which + " (" + count(each.subjects(), "subject") + ").");
        }
        String figures = String.format(Locale.ROOT, "chi2 = %.1f", whole.chi2())
                + (each.kind() == Kind.SUMMED
                        ? " summed over " + each.occasions() + " " + plural(factors.within())
                        : ", df = " + whole.df())
                + (isCorrected ? ", corrected " : ", ") + p(each.corrected()) + "; "
                + (each.kind().isPaired() ? "the same " : "") + count(each.subjects(), "subject");
        return capital(where
                + (each.differs()
                        ? "the shares of the strategies differ between "
                        : "no difference in the shares of the strategies was found between ")
                + which + " (" + figures + ").");
    }

    /** The strategies whose own shares differ, the surest first. */
    private String movers(GroupTest each) {
        double[] corrected = each.test().corrected();
        List<String> sentences = IntStream.range(0, corrected.length)
                .filter(s -> corrected[s] < Ranking.SIGNIFICANT)
                .boxed()
                .sorted(Comparator.comparingDouble(
                        s -> -each.test().each().get(s).chi2()))
                .map(s -> capital(each.kind().isPaired() ? change(each, s) : difference(each, s)))
                .toList();
        if (sentences.isEmpty()) {
            return each.differs() ? "No single strategy differs after correction for their number." : "";
        }
        return (each.differs() ? "" : "Some single strategies do differ, though. ") + join(sentences.stream());
    }

    private String change(GroupTest each, int strategy) {
        double before = each.sides().getFirst().share(strategy);
        double after = each.sides().getLast().share(strategy);
        return name(strategy) + (after > before ? " rises" : " falls") + " from " + percent(before) + " to "
                + percent(after) + " (corrected " + p(each.test().corrected()[strategy]) + ").";
    }

    private String difference(GroupTest each, int strategy) {
        List<Group> sides = each.sides().stream()
                .sorted(Comparator.comparingDouble(side -> side.share(strategy)))
                .toList();
        Function<Group, String> share = side -> percent(side.share(strategy)) + " in " + side(each, side);
        return name(strategy) + " differs between " + (each.compared().size() > 1 ? "them" : plural(each.compared()))
                + " (corrected "
                + p(each.test().corrected()[strategy]) + "): "
                + (each.kind() == Kind.SUMMED ? "on average " : "")
                + (sides.size() == 2
                        ? share.apply(sides.getFirst()) + " against "
                        : "from " + share.apply(sides.getFirst()) + " to ")
                + share.apply(sides.getLast()) + ".";
    }

    /** Where else a difference shows: on which occasions or, for a paired test, in which conditions. */
    private String parts(GroupTest whole) {
        if (whole.parts().isEmpty() || whole.withParts().stream().noneMatch(GroupTest::differs)) {
            return "";
        }
        List<Integer> by = whole.kind().isPaired() ? factors.between() : factors.within();
        List<List<String>> differing = whole.parts().stream()
                .filter(GroupTest::differs)
                .map(part -> part.sides().getFirst().place())
                .toList();
        String all = whole.parts().size() + " " + plural(by);
        return "In separate tests, corrected for their number, the shares differ in "
                + (differing.isEmpty()
                        ? "none of the " + all
                        : differing.size() == whole.parts().size()
                                ? "each of the " + all
                                : differing.size() + " of the " + all + ": " + places(by, differing))
                + ".";
    }

    private String steps(List<GroupTest> family) {
        int factor = family.getFirst().compared().getFirst();
        long kept = 0;
        long all = 0;
        for (Strategies.Transition each : strategies.transitions()) {
            for (int s = 0; s < each.counts().length && each.factor() == factor; s++) {
                kept += each.counts()[s][s];
                all += Arrays.stream(each.counts()[s]).sum();
            }
        }
        List<String> differing = family.stream()
                .filter(GroupTest::differs)
                .map(each -> "from " + side(each, each.sides().getFirst()) + " to "
                        + each.sides().getLast().place().get(factor)
                        + (each.held().isEmpty()
                                ? ""
                                : " in "
                                        + factors.label(
                                                each.held(),
                                                each.sides().getFirst().place()))
                        + " (corrected " + p(each.corrected()) + ")")
                .toList();
        return "From one " + factors.names().get(factor) + " to the next, subjects keep their strategy "
                + percent((double) kept / all) + " of the time. "
                + (differing.isEmpty()
                        ? "No change in the shares was found from any one to the next."
                        : "The shares change " + Prose.list(differing) + ".");
    }

    /** The groups' own verdicts, gathered by their winner. Sets alone are few, and get their verdicts in full. */
    private String winners() {
        if (factors.names().size() == 1 || strategies.whole().lineup().rivals().size() < 2) {
            return "";
        }
        Map<List<String>, Verdict> verdicts = strategies.verdicts();
        Map<Integer, List<List<String>>> won = new LinkedHashMap<>();
        for (Group group : strategies.groups()) {
            Stream.ofNullable(verdicts.get(group.place()))
                    .flatMap(verdict -> verdict.winner().stream())
                    .forEach(model ->
                            won.computeIfAbsent(model, _ -> new ArrayList<>()).add(group.place()));
        }
        int groups = strategies.groups().size();
        if (won.isEmpty()) {
            return "Head to head, none of the " + groups + " groups has a clear winner of its own.";
        }
        int undecided = groups - won.values().stream().mapToInt(List::size).sum();
        return "Head to head, "
                + won.entrySet().stream()
                        .map(each -> '"' + strategies.whole().lineup().title(each.getKey()) + "\" wins in "
                                + (each.getValue().size() == groups
                                        ? "every group"
                                        : each.getValue().size() > MOST_TOLD
                                                ? each.getValue().size() + " of the " + groups + " groups"
                                                : places(factors.all(), each.getValue())))
                        .collect(Collectors.joining("; and "))
                + (undecided == 0
                        ? "."
                        : ". There is no clear winner in the other "
                                + (undecided == 1 ? "group." : undecided + " groups."));
    }

    private String limits() {
        List<String> sentences = new ArrayList<>();
        if (strategies.tests().isEmpty()) {
            sentences.add("The shares were not tested: that takes different people on one occasion, or the same people"
                    + " in two groups that differ in one column alone.");
        }
        List<Group> small = strategies.groups().stream()
                .filter(group -> group.total() < Verdict.FEWEST_TO_TEST)
                .toList();
        if (!small.isEmpty()) {
            sentences.add((small.size() == strategies.groups().size()
                            ? "Every group has"
                            : count(small.size(), "group") + " of "
                                    + strategies.groups().size() + " ("
                                    + (small.size() > MOST_TOLD ? "such as " : "")
                                    + places(
                                            factors.all(),
                                            small.stream()
                                                    .limit(small.size() > MOST_TOLD ? 1 : MOST_TOLD)
                                                    .map(Group::place)
                                                    .toList())
                                    + (small.size() == 1 ? ") has" : ") have"))
                    + " fewer than " + Verdict.FEWEST_TO_TEST
                    + " subjects. Such shares are very uncertain, and a test can miss even a large difference.");
        }
        List<String> twice = strategies.inSeveralConditions();
        if (!twice.isEmpty()) {
            sentences.add("The tests leave out " + count(twice.size(), "subject") + " (" + Prose.list(twice)
                    + ") found in several " + plural(factors.between()) + ", who would count twice.");
        }
        if (strategies.ties() > 0) {
            sentences.add("In " + Prose.whole(strategies.ties()) + " of "
                    + count(strategies.whole().units().size(), "case")
                    + " the two best models are equal to within 0.001, so which of them is counted is arbitrary.");
        }
        return join(sentences.stream());
    }

    private String side(GroupTest each, Group side) {
        return factors.label(each.compared(), side.place());
    }

    private String places(List<Integer> by, List<List<String>> places) {
        if (by.size() == 1 && places.size() > 1) {
            return plural(by) + " "
                    + Prose.list(places.stream()
                            .map(place -> place.get(by.getFirst()))
                            .toList());
        }
        return places.stream().map(place -> factors.label(by, place)).collect(Collectors.joining("; "));
    }

    /** "sets" or "blocks". A column of any other name may have no plural, or be one. */
    private String plural(List<Integer> which) {
        List<String> names = which.stream().map(factors.names()::get).toList();
        if (names.size() > 1) {
            return "combinations of " + Prose.listAll(names);
        }
        return names.getFirst().matches("(?i)set|block|condition|experiment|session|phase|group|trial|day|task")
                ? names.getFirst() + "s"
                : "levels of " + names.getFirst();
    }

    private String name(int strategy) {
        List<String> titles = strategies.titles();
        return strategy == titles.size() - 1 ? "guessing" : "the share of \"" + titles.get(strategy) + '"';
    }

    private static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    private static String capital(String sentence) {
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
    }

    private static String join(Stream<String> sentences) {
        return sentences.filter(each -> !each.isEmpty()).collect(Collectors.joining(" "));
    }
}
