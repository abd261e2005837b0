package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.inference.Factors;
import org.roamkit.inference.GroupTest;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.ShareTest;
import org.roamkit.inference.Strategies;
import org.roamkit.inference.Strategies.Group;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.report.Grid.Cell;

/** What the report, and in part the terminal, shows of a study's groups. */
public final class GroupSections {
    private static final int MOST_ROWS = 200;
    private static final int MOST_ROWS_OPEN = 12;

    private GroupSections() {}

    /** The label is the space's, if there are several. */
    static List<Block> of(Strategies strategies, String label, String suffix) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading(Words.join("Who uses which strategy", label))));
        List<String> paragraphs = strategies.paragraphs();
        for (int at = 0; at < paragraphs.size(); at++) {
            blocks.add(at == 0 ? new Block.Headline(paragraphs.get(at)) : new Block.Paragraph(paragraphs.get(at)));
        }
        var figures = new StrategyFigures(strategies, suffix);
        blocks.add(figures.shares());
        figures.transitions().ifPresent(blocks::add);
        Grid counts = counts(strategies, VerdictTables.nameOfConditions(strategies.whole()) + suffix);
        blocks.add(
                strategies.groups().size() > MOST_ROWS_OPEN
                        ? new Block.Folded(counts.title(), List.of(counts))
                        : counts);
        if (!strategies.tests().isEmpty()) {
            blocks.add(new Block.Folded("The tests of the shares", List.of(tests(strategies, suffix))));
        }
        return blocks;
    }

    /** The table of {@link #counts} as rows of plain text, the header first. */
    public static List<List<String>> countsAsText(Strategies strategies) {
        return counts(strategies, "").asText();
    }

    private static Grid counts(Strategies strategies, String name) {
        List<Group> groups = strategies.groups();
        List<String> header = new ArrayList<>(List.of("subjects"));
        header.addAll(strategies.titles());
        var grid = new Grid(
                        name,
                        "The strategies in each group",
                        "The number of subjects for whom each model is best by "
                                + strategies.whole().criterion().title()
                                + ", and their share. Bold is a group's winner,"
                                + " if it has one; a star marks a model that another beats there, head to head."
                                + when(
                                        groups.size() > VerdictTables.MOST_CONDITIONS,
                                        " strategies.csv has the other groups."))
                .header("group", header);
        Map<List<String>, Verdict> verdicts = strategies.verdicts();
        List<Integer> accounts = strategies.whole().lineup().accounts();
        for (Group group : groups.subList(0, Math.min(groups.size(), VerdictTables.MOST_CONDITIONS))) {
            List<Cell> cells = new ArrayList<>(List.of(Cell.number(group.total(), 0)));
            for (int s = 0; s < accounts.size(); s++) {
                int model = accounts.get(s);
                Optional<Verdict.Standing> standing =
                        Optional.ofNullable(verdicts.get(group.place())).flatMap(own -> own.standing(model));
                cells.add(VerdictTables.marked(
                        group.counts()[s] + " (" + Math.round(100 * group.share(s)) + "%)", standing));
            }
            grid.row(strategies.label(group), cells);
        }
        return grid;
    }

    private static Grid tests(Strategies strategies, String suffix) {
        List<GroupTest> all = strategies.tests().stream()
                .flatMap(List::stream)
                .flatMap(each -> each.withParts().stream())
                .toList();
        var grid = new Grid(
                        "group-tests" + suffix,
                        "The tests of the shares",
                        "Pearson's χ² between different people, and a scaled sum of McNemar's between two groups of the same"
                                + " people; p is by permutation. A row without df sums χ² over those of the rows below it that nearly all subjects have. The corrected p allows for the number of"
                                + " like comparisons. The last column names the strategies whose own shares differ, after"
                                + " correction for the number of strategies."
                                + when(all.size() > MOST_ROWS, " These are the first; group-tests.csv has all."))
                .row(
                        "between",
                        List.of(
                                Cell.text("in"),
                                Cell.number("subjects"),
                                Cell.number("χ²"),
                                Cell.number("df"),
                                Cell.number("p"),
                                Cell.number("corrected"),
                                Cell.text("strategies that differ")));
        Factors factors = strategies.factors();
        for (GroupTest each : all.subList(0, Math.min(all.size(), MOST_ROWS))) {
            List<String> first = each.sides().getFirst().place();
            ShareTest.Outcome whole = each.test().whole();
            double[] corrected = each.test().corrected();
            grid.row(
                    each.kind().isPaired()
                            ? factors.label(each.compared(), first) + " and "
                                    + each.sides()
                                            .getLast()
                                            .place()
                                            .get(each.compared().getFirst())
                            : Prose.listAll(each.compared().stream()
                                    .map(factors.names()::get)
                                    .toList()),
                    List.of(
                            Cell.text(each.held().isEmpty() ? "all" : factors.label(each.held(), first)),
                            Cell.number(each.subjects(), 0),
                            Cell.number(whole.chi2(), 2),
                            Cell.number(each.kind() == GroupTest.Kind.SUMMED ? Double.NaN : whole.df(), 0),
                            Cell.number(Words.p(whole.p())),
                            Cell.number(Words.p(each.corrected())),
                            Cell.text(String.join(
                                    "; ",
                                    IntStream.range(0, corrected.length)
                                            .filter(s -> corrected[s] < Ranking.SIGNIFICANT)
                                            .mapToObj(strategies.titles()::get)
                                            .toList()))));
        }
        return grid;
    }

    /** The methods' sentences on the shares and their tests, each after a space. */
    static String methodsOfTests(StudyFits fits) {
        List<GroupTest.Kind> kinds = fits.strategies().stream()
                .flatMap(each -> each.tests().stream().flatMap(List::stream))
                .map(GroupTest::kind)
                .toList();
        return when(
                        fits.strategies().stream().anyMatch(Strategies::areWorthTelling),
                        " A subject's strategy in a group was the model with the lowest "
                                + fits.plan().criterion().title() + ", or guessing; shares have Wilson 95% intervals.")
                + when(
                        kinds.stream().anyMatch(kind -> !kind.isPaired()),
                        " Shares were compared between different subjects by Pearson's χ²"
                                + when(
                                        kinds.contains(GroupTest.Kind.SUMMED),
                                        ", on each occasion and summed over occasions, with subjects permuted whole")
                                + ".")
                + when(
                        kinds.stream().anyMatch(GroupTest.Kind::isPaired),
                        " In two groups of the same subjects, each strategy's share was compared by McNemar's χ², and all k shares together by (k − 1)/k times the sum of those.")
                + when(
                        !kinds.isEmpty(),
                        " Each p came from " + Prose.whole(ShareTest.PERMUTATIONS)
                                + " random permutations. Holm's method"
                                + " corrected the tests of single strategies for the number of strategies, and the others"
                                + " for the number of like comparisons.");
    }
}
