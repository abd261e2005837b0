package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.Measure;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.report.Grid.Cell;
import org.roamkit.study.Unit;

/** A row for each person: their best model, how far ahead it is, how well it fits, its parameters and its flags. */
record PeopleTables(StudyFits fits, Glossary glossary) {
    /** What bounds the page's size: so many rows in a table, and so many values of parameters in all of its rows. */
    private static final int MOST_ROWS = 5000;

    private static final int MOST_VALUES = 30_000;
    private static final int MOST_VALUES_IN_A_ROW = 32;
    private static final int MOST_ROWS_AS_LATEX = 300;

    /** A longer list does without the shares of attention, which follow from the weights. */
    private static final int MOST_WITH_SHARES = 16;

    /** With no more units than this, every model's fit to each is listed. */
    private static final int FEW = 12;

    /** One model, as its position in the lineup, fitted to one unit. */
    private record Row(UnitFits unit, int model) {
        CheckedFit result() {
            return unit.of(model);
        }
    }

    List<Block> blocks() {
        boolean isPooled = Unit.arePooled(fits.study().units());
        List<Block> blocks = new ArrayList<>(
                List.of(new Block.Heading(isPooled ? "The fitted parameters" : "What each person did")));
        blocks.add(bestModels(isPooled));
        if (fits.units().size() <= FEW && fits.lineup().rivals().size() > 1) {
            Grid every = others(
                    "every-fit",
                    "The other models' fits",
                    fits.units().stream()
                            .flatMap(unit -> ranked(unit).stream()
                                    .skip(1)
                                    .filter(fits.lineup().rivals()::contains)
                                    .map(model -> new Row(unit, model)))
                            .toList());
            blocks.add(
                    fits.units().size() == 1
                            ? every
                            : new Block.Folded("The other models' fits and parameters", List.of(every)));
        } else if (!fits.lineup().rivals().isEmpty()) {
            int leader = fits.verdicts().wholes().getFirst().inOrder().getFirst();
            List<Row> rest = fits.units().stream()
                    .filter(unit -> ranked(unit).getFirst() != leader)
                    .map(unit -> new Row(unit, leader))
                    .toList();
            String title = '"' + fits.lineup().title(leader) + "\" where it is not the best model";
            if (!rest.isEmpty() && rest.size() <= MOST_ROWS_AS_LATEX) {
                blocks.add(new Block.Folded(
                        "The fits of " + title, List.of(others("leading-model", "The fits of " + title, rest))));
            }
        }
        return blocks;
    }

    private List<Integer> ranked(UnitFits unit) {
        return unit.ranked(fits.lineup(), fits.plan().criterion());
    }

    /** How much higher the criterion is under one model than under the unit's best. */
    private Cell behind(UnitFits unit, int model) {
        Criterion criterion = fits.plan().criterion();
        return Cell.number(
                unit.value(model, fits.lineup(), criterion)
                        - unit.value(ranked(unit).getFirst(), fits.lineup(), criterion),
                1);
    }

    private String criterion() {
        return Words.title(fits.plan().criterion().measure());
    }

    private Grid bestModels(boolean isPooled) {
        return table(
                "people",
                (isPooled ? "The" : "Each person's") + " best model, by "
                        + fits.plan().criterion().title(),
                "The margin is how much lower its " + criterion() + " is than the runner-up's"
                        + when(fits.plan().criterion() != Criterion.CV, "; under 2, the two are about as good") + ".",
                fits.units().stream()
                        .map(unit -> new Row(unit, ranked(unit).getFirst()))
                        .toList(),
                List.of(
                        Cell.text("best model"),
                        Cell.number("margin"),
                        Cell.text("runner-up"),
                        Cell.number("% correct")),
                row -> {
                    List<Integer> ranked = ranked(row.unit);
                    boolean isAlone = ranked.size() == 1;
                    return List.of(
                            Cell.text(fits.lineup().title(row.model)),
                            isAlone ? Cell.number(Words.NONE) : behind(row.unit, ranked.get(1)),
                            Cell.text(isAlone ? Words.NONE : fits.lineup().title(ranked.get(1))),
                            Cell.number(100 * row.result().accuracy(), 0));
                });
    }

    private Grid others(String name, String title, List<Row> rows) {
        return table(
                name,
                title,
                "Behind is how much higher its " + criterion() + " is than that of the best model, in the table above.",
                rows,
                List.of(Cell.text("model"), Cell.number("behind")),
                row -> List.of(Cell.text(fits.lineup().title(row.model)), behind(row.unit, row.model)));
    }

    private Grid table(
            String name,
            String title,
            String reading,
            List<Row> all,
            List<Cell> headings,
            Function<Row, List<Cell>> cellsOf) {
        List<Row> rows = all.subList(0, Math.min(all.size(), MOST_ROWS));
        var grid = new Grid(
                when(rows.size() <= MOST_ROWS_AS_LATEX, name),
                title,
                reading + " Parameters"
                        + when(fits.plan().bootstrap() > 0, ", which have their 95% intervals in brackets,")
                        + " and flags are explained under “" + Glossary.HEADING + "”."
                        + when(
                                rows.size() < all.size(),
                                " These are the first " + Prose.whole(rows.size()) + " of " + Prose.whole(all.size())
                                        + " rows; subjects.csv and parameters.csv have all."));
        grid.row(
                Unit.arePooled(fits.study().units()) ? "data" : "subject",
                join(
                        headings,
                        Cell.number("% variance"),
                        Cell.number("−ln L"),
                        Cell.text("parameters"),
                        Cell.text("flags")));
        List<Parameters> estimates = rows.parallelStream()
                .map(row -> row.result().fit().parameters())
                .toList();
        int most = Math.min(MOST_VALUES_IN_A_ROW, MOST_VALUES / rows.size());
        for (int r = 0; r < rows.size(); r++) {
            CheckedFit result = rows.get(r).result();
            glossary.flags(result.flags());
            grid.row(
                    label(rows.get(r).unit),
                    join(
                            cellsOf.apply(rows.get(r)),
                            Cell.number(Measure.VARIANCE.of(result), 1),
                            Cell.number(Measure.NLL.of(result), 1),
                            Cell.text(values(result, estimates.get(r), most)),
                            Cell.text(result.flags().stream()
                                    .sorted()
                                    .map(Flag::name)
                                    .collect(Collectors.joining(", ")))));
        }
        return grid.records();
    }

    private static List<Cell> join(List<Cell> first, Cell... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toList();
    }

    private String label(UnitFits unit) {
        return Words.join(
                unit.subject(),
                unit.of(0).set(),
                Words.group(fits.study().groupColumns(), unit.group()),
                when(fits.hasSeveralSpaces(), "space " + unit.space()));
    }

    /** As in "c 2.55, t 0.0790". Where there are too many, those that there is one of for each feature give way first. */
    private String values(CheckedFit result, Parameters estimates, int most) {
        Model model = result.fit().model();
        List<String> names = new ArrayList<>(estimates.values().keySet());
        if (names.size() > MOST_WITH_SHARES) {
            names.removeIf(name -> model.hasKind(name, Parameter.Kind.SHARE));
        }
        if (names.size() > most) {
            names.sort(Comparator.comparingInt(
                    name -> model.hasKind(name, Parameter.Kind.EXEMPLAR) ? 2 : name.contains(".") ? 1 : 0));
            names.subList(most, names.size()).clear();
        }
        glossary.parameters(model, names);
        int more = estimates.values().size() - names.size();
        return names.stream()
                        .map(name -> name
                                + Words.NO_BREAK
                                + Words.estimate(estimates.get(name))
                                + result.bootstrap()
                                        .map(done -> done.intervals().get(name))
                                        .filter(own -> own.lower() < own.upper())
                                        .map(own -> " [" + Words.estimate(own.lower()) + "," + Words.NO_BREAK
                                                + Words.estimate(own.upper()) + "]")
                                        .orElse(""))
                        .collect(Collectors.joining(", "))
                + when(more > 0, ", and " + more + " more in parameters.csv");
    }
}
