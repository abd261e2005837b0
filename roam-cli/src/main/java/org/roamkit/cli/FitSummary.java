package org.roamkit.cli;

import static org.roamkit.cli.TextTable.number;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;

/** What {@code roam fit} prints: the table in the paper's form, the verdict, and the count of flagged fits. */
record FitSummary(StudyFits fits, PrintWriter out) {
    /** Rows for single sets would bury the table beyond this many. */
    private static final int MOST_SETS_SHOWN = 12;

    void print() {
        fits.notes().forEach(out::println);
        if (fits.study().simulated()) {
            out.println("These responses are simulated.");
        }
        fits.overall().forEach(this::print);
        fits.contrasts().stream().filter(each -> each.model().isEmpty()).forEach(this::print);
        String kinds = fits.flagCounts().entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .collect(Collectors.joining(", "));
        out.println(fits.flagged() + " of " + fits.results().size() + " fits are flagged"
                + (kinds.isEmpty() ? "." : ": " + kinds + "."));
    }

    private void print(Comparison comparison) {
        int subjects = comparison.subjects().size();
        String scope = fits.scope(comparison);
        out.println();
        out.println((subjects == 1
                        ? "Subject " + comparison.subjects().getFirst()
                        : "Medians over " + subjects + " subjects")
                + (scope.isEmpty() ? "" : "; " + scope));
        var table = new TextTable(TextTable.labelled("", cells(comparison, comparison.models()::get)));
        comparison.rankings().forEach((measure, ranking) -> table.row(measure.title(), medians(ranking)));
        List<Comparison> sets = fits.bySet(comparison);
        if (sets.size() > 1
                && sets.size() <= MOST_SETS_SHOWN
                && sets.stream().anyMatch(set -> set.subjects().size() > 1)) {
            sets.forEach(set -> table.row("AIC in " + set.set(), medians(set.by(Measure.AIC))));
        }
        table.row("Akaike weight", cells(comparison, m -> number(comparison.akaikeWeights()[m], 2)));
        if (subjects > 1) {
            table.row(
                    "wins on AIC",
                    cells(
                            comparison,
                            m -> number(
                                    comparison
                                            .by(Measure.AIC)
                                            .standings()
                                            .get(m)
                                            .wins(),
                                    1)));
            table.row(
                    "frequency",
                    cells(comparison, m -> number(comparison.randomEffects().frequency()[m], 2)));
            table.row(
                    "P(most frequent)",
                    cells(comparison, m -> number(comparison.randomEffects().protectedExceedance(m), 2)));
        }
        table.print(out);
        out.println(subjects == 1 ? "[best]" : "[best by mean rank]  * significantly worse (Wilcoxon, p < 0.05)");
        out.println();
        out.println(comparison.verdict());
        if (fits.plan().bootstrap() > 0) {
            out.println(fits.adequacy(comparison));
        }
    }

    private static List<String> cells(Comparison comparison, IntFunction<String> cell) {
        return IntStream.range(0, comparison.models().size())
                .mapToObj(m -> cell.apply(m) + " ")
                .toList();
    }

    private static List<String> medians(Ranking ranking) {
        return ranking.standings().stream()
                .map(own -> own.isBest()
                        ? "[" + number(own.median(), 2) + "]"
                        : number(own.median(), 2) + (own.isWorse() ? "*" : " "))
                .toList();
    }

    private void print(SpaceContrast contrast) {
        out.println("Against " + contrast.reference() + ", fits in " + contrast.space() + " explain "
                + number(Math.abs(contrast.varianceLoss()), 1) + " points "
                + (contrast.varianceLoss() > 0 ? "less" : "more")
                + " of the variance (correlation " + number(contrast.correlation(), 2) + ")"
                + (contrast.isWorse() ? ", and are significantly worse." : "."));
    }
}
