package org.roamkit.results;

import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.inference.Bootstrap.Interval;
import org.roamkit.inference.GroupTest;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.ShareTest.Outcome;
import org.roamkit.inference.Strategies;
import org.roamkit.inference.StudyFits;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The tables of who uses which strategy. */
final class StrategyTables {
    private static final Column SET = text("set", "the stimulus set; empty where the row spans sets");
    private static final Column COMPARED = text("compared", "the columns whose groups are compared, joined by +");
    private static final Column FROM_GROUP = text("from_group", "the first of two groups of the same people");
    private static final Column TO_GROUP = text("to_group", "the second of them");

    private final List<Strategies> spaces;
    private final KeyColumns keys;
    private final List<String> specs;

    private StrategyTables(StudyFits fits) {
        spaces = fits.strategies();
        keys = KeyColumns.of(fits);
        Lineup lineup = fits.lineup();
        specs = lineup.accounts().stream().map(lineup::spec).toList();
    }

    /** Those that would have rows. */
    static List<ResultTable> of(StudyFits fits) {
        var own = new StrategyTables(fits);
        List<ResultTable> tables = new ArrayList<>();
        if (!own.spaces.isEmpty()) {
            tables.add(own.strategies());
        }
        if (own.spaces.stream().anyMatch(space -> !space.transitions().isEmpty())) {
            tables.add(own.transitions());
        }
        if (own.spaces.stream().anyMatch(space -> !space.tests().isEmpty())) {
            tables.add(own.tests());
        }
        return tables;
    }

    private List<Object> keysOf(Strategies space, List<String> place) {
        return keys.cells(space.whole().condition().space(), place.subList(1, place.size()));
    }

    private ResultTable strategies() {
        Schema schema = Schema.of(
                "strategies",
                "one model, or guessing, in one set and group",
                Columns.SET,
                Columns.MODEL,
                integer("subjects", "the subjects for whom it is best"),
                integer("total", "all the subjects in the group"),
                number("share", "subjects over total"),
                number("lower", "the lower end of Wilson's 95% interval for the share"),
                number("upper", "the upper end of that interval"),
                text("title", "the model in words"));
        return new ResultTable(keys.after(schema), table -> {
            for (Strategies space : spaces) {
                List<String> titles = space.titles();
                for (Strategies.Group group : space.groups()) {
                    for (int s = 0; s < specs.size(); s++) {
                        Interval interval = group.interval(s);
                        table.row(
                                List.of(group.place().getFirst(), specs.get(s), group.counts()[s], group.total()),
                                List.of(group.share(s), interval.lower(), interval.upper(), titles.get(s)),
                                keysOf(space, group.place()));
                    }
                }
            }
        });
    }

    private ResultTable transitions() {
        Schema schema = Schema.of(
                "transitions",
                "one pair of models in two successive groups of the same people",
                SET,
                COMPARED,
                FROM_GROUP,
                TO_GROUP,
                text("from", "the model that is best in the first group"),
                text("to", "the model that is best in the second"),
                integer("subjects", "the subjects for whom both hold"));
        return new ResultTable(
                keys.after(schema),
                table -> spaces.forEach(space -> space.transitions().forEach(each -> write(table, space, each))));
    }

    private void write(TableWriter table, Strategies space, Strategies.Transition each) {
        int factor = each.factor();
        List<String> shared = IntStream.range(0, each.from().size())
                .mapToObj(f -> each.from().get(f).equals(each.to().get(f))
                        ? each.from().get(f)
                        : "")
                .toList();
        for (int from = 0; from < specs.size(); from++) {
            for (int to = 0; to < specs.size(); to++) {
                table.row(
                        List.of(shared.getFirst(), space.factors().names().get(factor)),
                        List.of(each.from().get(factor), each.to().get(factor)),
                        List.of(specs.get(from), specs.get(to), each.counts()[from][to]),
                        keysOf(space, shared));
            }
        }
    }

    private ResultTable tests() {
        Schema schema = Schema.of(
                "group-tests",
                "one test of whether the shares of all models, or of one, differ between groups",
                SET,
                text("test", "between (different people), summed (the same over all blocks) or paired"),
                COMPARED,
                FROM_GROUP,
                TO_GROUP,
                text("model", "the model that is tested against the rest; empty for all together"),
                integer("subjects", "the subjects in the test, each counted once"),
                number("chi2", "Pearson's or, if paired, McNemar's, which for all models together is a scaled sum"),
                integer("df", "its degrees of freedom; missing for a sum, which has no chi-square distribution"),
                number("p", "by permutation"),
                number("p_holm", "corrected for the number of models or, for all together, of like comparisons"));
        return new ResultTable(keys.after(schema), table -> {
            for (Strategies space : spaces) {
                space.tests().stream()
                        .flatMap(List::stream)
                        .flatMap(each -> each.withParts().stream())
                        .forEach(each -> write(table, space, each));
            }
        });
    }

    private void write(TableWriter table, Strategies space, GroupTest each) {
        List<String> place =
                space.factors().only(each.held(), each.sides().getFirst().place());
        boolean isPaired = each.kind().isPaired();
        boolean isSummed = each.kind() == GroupTest.Kind.SUMMED;
        List<Object> which = List.of(
                place.getFirst(),
                isPaired ? "paired" : isSummed ? "summed" : "between",
                each.compared().stream().map(space.factors().names()::get).collect(Collectors.joining("+")),
                isPaired
                        ? each.sides().stream()
                                .map(side -> side.place().get(each.compared().getFirst()))
                                .toList()
                        : List.of("", ""));
        double[] corrected = each.test().corrected();
        for (int s = -1; s < specs.size(); s++) {
            Outcome outcome = s < 0 ? each.test().whole() : each.test().each().get(s);
            if (s < 0 || outcome.df() > 0) {
                table.row(
                        which,
                        List.of(s < 0 ? "" : specs.get(s), each.subjects(), outcome.chi2()),
                        Optional.of(outcome.df()).filter(_ -> !isSummed),
                        List.of(outcome.p(), s < 0 ? each.corrected() : corrected[s]),
                        keysOf(space, place));
            }
        }
    }
}
