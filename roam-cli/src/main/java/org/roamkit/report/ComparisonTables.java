package org.roamkit.report;

import java.util.List;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.report.Grid.Cell;

/** The tables of a fit's report other than the verdict's, and what they share with the paper's. */
final class ComparisonTables {

    private ComparisonTables() {}

    static String title(Measure measure) {
        return measure.title().replace("-ln", "−ln");
    }

    static List<Cell> medians(Ranking ranking) {
        return ranking.standings().stream()
                .map(own -> new Cell(Words.number(own.median(), 2), true, own.isBest(), own.isWorse()))
                .toList();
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
