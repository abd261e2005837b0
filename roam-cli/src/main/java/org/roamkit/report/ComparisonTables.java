package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.List;
import java.util.stream.Collectors;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.model.Flag;
import org.roamkit.report.Grid.Cell;

/** The tables of a fit's report other than the verdict's, and what they share with the paper's. */
final class ComparisonTables {
    private static final int MOST_ROWS = 1000;

    private ComparisonTables() {}

    static String title(Measure measure) {
        return measure.title().replace("-ln", "−ln");
    }

    static List<Cell> medians(Ranking ranking) {
        return ranking.standings().stream()
                .map(own -> new Cell(Words.number(own.median(), 2), true, own.isBest(), own.isWorse()))
                .toList();
    }

    static Grid bySubject(Scope scope) {
        Criterion criterion = scope.verdict().criterion();
        int most = (int) (MOST_ROWS * scope.share());
        var grid = new Grid(
                        "",
                        "Each subject's best model, by " + criterion.title(),
                        "The margin is how much lower its " + title(criterion.measure()) + " is than the runner-up's."
                                + when(
                                        scope.units().size() > most,
                                        " These are the first " + most + "; subjects.csv has all."))
                .row(
                        "subject",
                        List.of(
                                Cell.text("best"),
                                Cell.text("runner-up"),
                                Cell.number("margin"),
                                Cell.number("accuracy"),
                                Cell.text("flags")));
        for (UnitFits unit : scope.units().subList(0, Math.min(scope.units().size(), most))) {
            List<Integer> ranked = unit.ranked(scope.lineup(), criterion);
            CheckedFit best = unit.of(ranked.getFirst());
            grid.row(
                    Words.join(best.subject(), best.set()),
                    List.of(
                            Cell.text(scope.lineup().title(ranked.getFirst())),
                            Cell.text(scope.lineup().title(ranked.get(1))),
                            Cell.number(
                                    unit.value(ranked.get(1), scope.lineup(), criterion)
                                            - unit.value(ranked.getFirst(), scope.lineup(), criterion),
                                    1),
                            Cell.number(best.accuracy(), 2),
                            Cell.text(best.flags().stream().map(Flag::toString).collect(Collectors.joining(", ")))));
        }
        return grid;
    }

    static Grid spaces(StudyFits fits) {
        var grid = new Grid(
                        "spaces",
                        "Each space against " + fits.contrasts().getFirst().reference(),
                        "The mean loss in % variance explained, the correlation of the fits' variance explained in the"
                                + " two spaces (given five fits), and p of the Wilcoxon signed-rank test on −ln L. A star marks fits that"
                                + " are significantly worse.")
                .header("", List.of("variance lost", "correlation", "p"));
        for (SpaceContrast each : fits.contrasts()) {
            grid.row(
                    each.space() + ": "
                            + (each.model().isEmpty()
                                    ? "all models"
                                    : fits.lineup().title(fits.lineup().specs().indexOf(each.model()))),
                    List.of(
                            new Cell(Words.number(each.varianceLoss(), 2), true, false, each.isWorse()),
                            Cell.number(each.correlation(), 3),
                            Cell.number(Words.p(each.p()))));
        }
        return grid;
    }
}
