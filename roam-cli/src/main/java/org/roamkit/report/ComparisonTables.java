package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.fit.Flag;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.Ranking.Standing;
import org.roamkit.inference.Result;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Wilcoxon;
import org.roamkit.report.Grid.Cell;

/** The tables of a fit's report. As in the paper, models are columns. */
final class ComparisonTables {
    private static final List<Measure> PAPERS = List.of(Measure.VARIANCE, Measure.NLL, Measure.AIC);
    private static final int MOST_ROWS = 1000;
    private static final String MARKS = " Bold is a row's best by mean rank, which need not have the best median; a"
            + " star marks a model that is significantly worse (Wilcoxon signed-rank test, p < 0.05).";

    private ComparisonTables() {}

    static Grid main(Scope scope) {
        Comparison comparison = scope.comparison();
        boolean isSummed = scope.byFit().size() > scope.subjects();
        String caption = (scope.subjects() == 1
                        ? "One subject; bold is a row's best."
                        : "Medians over " + scope.subjects() + " subjects." + MARKS)
                + when(isSummed, " A subject's sets are summed, and their variance is averaged.")
                + when(
                        comparison.by(Measure.AICC).standings().stream()
                                .anyMatch(own -> Double.isInfinite(own.median())),
                        " AICc does not exist where there are hardly more trials than parameters.");
        var grid = new Grid(scope.name("comparison"), Words.join("The models compared", scope.label()), caption)
                .header("", scope.specs());
        grid.row(
                "parameters",
                cells(
                        comparison,
                        m -> Cell.number(Words.span(scope.of(m).stream()
                                .mapToLong(result -> result.fit().estimate().k())))));
        comparison.rankings().forEach((measure, ranking) -> grid.row(title(measure), medians(ranking)));
        if (scope.subjects() > 1) {
            List<Standing> aic = comparison.by(Measure.AIC).standings();
            grid.row(
                    "wins on AIC", cells(comparison, m -> Cell.number(aic.get(m).wins(), 1)));
        }
        return grid;
    }

    static String title(Measure measure) {
        return measure.title().replace("-ln", "−ln");
    }

    static List<Cell> medians(Ranking ranking) {
        return ranking.standings().stream()
                .map(own -> new Cell(Words.number(own.median(), 2), true, own.isBest(), own.isWorse()))
                .toList();
    }

    private static List<Cell> cells(Comparison comparison, IntFunction<Cell> ofModel) {
        return IntStream.range(0, comparison.models().size()).mapToObj(ofModel).toList();
    }

    /** One row for each space and group. */
    static Grid overview(StudyFits fits) {
        List<Comparison> all = fits.overall();
        var grid = new Grid("overview", "AIC in each part of the study", "Medians over subjects." + MARKS)
                .header("", all.getFirst().models());
        all.stream().limit(MOST_ROWS).forEach(each -> grid.row(fits.scope(each), medians(each.by(Measure.AIC))));
        return grid;
    }

    static Grid bySet(Scope scope, List<Comparison> sets) {
        var grid = new Grid(
                        scope.name("sets"),
                        Words.join("The models within each set", scope.label()),
                        "Medians over the subjects who saw the set." + MARKS
                                + cut(sets.size() * PAPERS.size(), "comparison.csv"))
                .header("", scope.specs());
        for (Comparison set : sets.subList(0, Math.min(sets.size(), MOST_ROWS / PAPERS.size()))) {
            PAPERS.forEach(measure -> grid.row(set.set() + ": " + title(measure), medians(set.by(measure))));
        }
        return grid;
    }

    static Grid tests(Scope scope) {
        var grid = new Grid(
                        scope.name("tests"),
                        Words.join("Each model against the best", scope.label()),
                        "Two-sided p of the Wilcoxon signed-rank test, paired by subject: as it is, and with Holm's"
                                + " adjustment for the number of models tested.")
                .header("", scope.specs());
        scope.comparison().rankings().forEach((measure, ranking) -> {
            List<Standing> all = ranking.standings();
            grid.row(
                    title(measure) + ": p",
                    all.stream().map(own -> Cell.number(Words.p(own.p()))).toList());
            grid.row(
                    "Holm",
                    all.stream().map(own -> Cell.number(Words.p(own.holm()))).toList());
        });
        return grid;
    }

    static Grid bySubject(Scope scope) {
        List<List<Result>> fits = scope.byFit();
        int most = (int) (MOST_ROWS * scope.share());
        List<Cell> header =
                new ArrayList<>(scope.specs().stream().map(Cell::number).toList());
        header.add(Cell.text("flags of the best"));
        var grid = new Grid(
                        "",
                        "AIC above each fit's lowest",
                        "Bold is the lowest."
                                + when(fits.size() > most, " These are the first " + most + "; fits.csv has all."))
                .row("", header);
        for (List<Result> own : fits.subList(0, Math.min(fits.size(), most))) {
            double[] aic = own.stream().mapToDouble(Measure.AIC::of).toArray();
            double lowest = Arrays.stream(aic).min().orElseThrow();
            List<Cell> cells = new ArrayList<>();
            for (double each : aic) {
                cells.add(
                        new Cell(Words.number(each - lowest, 1), true, each - lowest < Wilcoxon.NO_DIFFERENCE, false));
            }
            Result best = Scope.lowest(own);
            cells.add(Cell.text(
                    best.fit().estimate().flags().stream().map(Flag::toString).collect(Collectors.joining(", "))));
            grid.row(Words.join(best.subject(), best.set()), cells);
        }
        return grid;
    }

    private static String cut(int rows, String file) {
        return when(rows > MOST_ROWS, " These are the first; " + file + " has all.");
    }

    static Grid spaces(StudyFits fits) {
        var grid = new Grid(
                        "spaces",
                        "Each space against " + fits.contrasts().getFirst().reference(),
                        "The mean loss in % variance explained, the correlation of the fits' variance explained in the"
                                + " two spaces, and p of the Wilcoxon signed-rank test on −ln L. A star marks fits that"
                                + " are significantly worse.")
                .header("", List.of("variance lost", "correlation", "p"));
        for (SpaceContrast each : fits.contrasts()) {
            grid.row(
                    each.space() + ": " + (each.model().isEmpty() ? "all models" : each.model()),
                    List.of(
                            new Cell(Words.number(each.varianceLoss(), 2), true, false, each.isWorse()),
                            Cell.number(each.correlation(), 3),
                            Cell.number(Words.p(each.p()))));
        }
        return grid;
    }
}
