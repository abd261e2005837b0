package org.roamkit.results;

import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.table.Column.bool;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Condition;
import org.roamkit.inference.HeadToHead;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking.ModelRank;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The tables of {@code roam fit} that weigh models, or spaces, against each other over all subjects. */
final class ModelComparisonTables {
    private static final Column SET = text("set", "the stimulus set; empty for all sets together");

    private final StudyFits fits;
    private final KeyColumns keys;

    ModelComparisonTables(StudyFits fits) {
        this.fits = fits;
        keys = KeyColumns.of(fits);
    }

    ResultTable comparison() {
        List<Measure> measures = fits.plan().measures();
        Schema schema = Schema.of(
                        "comparison",
                        "one model in one set and group",
                        SET,
                        MODEL,
                        integer("subjects", "the number of subjects"),
                        number(
                                "wins",
                                "the subjects for whom it is best, ties shared; missing for a repeat of an earlier model"))
                .and(measures.stream().flatMap(ModelComparisonTables::ranking).toList())
                .and(
                        number("akaike_weight", "exp(-AIC/2), normalised within each subject, and averaged"),
                        number("frequency", "its estimated share of the population"),
                        number("exceedance", "the probability that it is the most frequent model"),
                        number("protected_exceedance", "the same, allowing that all may be equally frequent"),
                        text("standing", "the verdict: winner, unbeaten or beaten; missing for guess"),
                        text("title", "the model in words"),
                        integer("guessing", "the subjects whom no model fits better than guessing"),
                        number("frequency_guessing", "the estimated share of the population that guesses"));
        return new ResultTable(keys.after(schema), table -> {
            for (Comparison comparison : fits.comparisons()) {
                for (int m = 0; m < comparison.models().size(); m++) {
                    table.row(cells(comparison, measures, m), keys.cells(comparison.space(), comparison.group()));
                }
            }
        });
    }

    private static Stream<Column> ranking(Measure measure) {
        String name = measure == Measure.VARIANCE ? "variance" : measure.column();
        String title = measure.title();
        return Stream.of(
                number("median_" + measure.column(), "the median " + title + " over all subjects"),
                number("mean_rank_" + name, "its mean rank by " + title + "; 1 is best"),
                number("p_" + name, "against the model with the best mean rank; missing for that model"),
                number("p_holm_" + name, "the same p, with Holm's adjustment for the number of models"),
                text("standing_" + name, "best, worse (by the unadjusted p), or empty"));
    }

    private static List<Object> cells(Comparison comparison, List<Measure> measures, int m) {
        Verdict verdict = comparison.decision();
        Lineup lineup = verdict.lineup();
        List<Object> cells = new ArrayList<>(List.of(
                comparison.set(),
                lineup.spec(m),
                comparison.subjects().size(),
                lineup.firsts().get(m) == m ? verdict.wins(m) : Double.NaN));
        for (Measure measure : measures) {
            ModelRank own = comparison.by(measure).standings().get(m);
            String standing = own.isBest() ? "best" : own.isWorse() ? "worse" : "";
            cells.addAll(List.of(StudyFitTables.finite(own.median()), own.meanRank(), own.p(), own.holm(), standing));
        }
        cells.addAll(List.of(
                comparison.akaikeWeight(m),
                comparison.frequency(m),
                comparison.exceedance(m),
                comparison.protectedExceedance(m),
                verdict.standing(m),
                lineup.title(m),
                verdict.guessers(),
                comparison.frequency(lineup.guess())));
        return cells;
    }

    ResultTable headToHead() {
        Schema schema = Schema.of(
                "head-to-head",
                "one ordered pair of models in one set and group",
                SET,
                MODEL,
                text("rival", "the model that it is compared with"),
                integer("subjects", "those for whom either is better than guessing"),
                integer("better", "of those, for how many the model is better than its rival"),
                integer("worse", "and for how many it is worse"),
                number("p", "of the test between the two"),
                number("p_cv", "the same on held-out responses; missing unless both were cross-validated"),
                text("outcome", "beats, loses or undecided"),
                text("outcome_cv", "the same on held-out responses; missing unless both were cross-validated"),
                bool("reversed", "whether each beats the other in some condition within this one"));
        List<Integer> rivals = fits.lineup().rivals();
        return new ResultTable(keys.after(schema), table -> {
            for (Verdict verdict : fits.verdicts().all()) {
                for (int model : rivals) {
                    rivals.stream()
                            .filter(rival -> rival != model)
                            .forEach(rival -> writeHeadToHead(table, verdict, verdict.pair(model, rival)));
                }
            }
        });
    }

    private void writeHeadToHead(TableWriter table, Verdict verdict, HeadToHead pair) {
        Condition condition = verdict.condition();
        Optional<HeadToHead> heldOut = verdict.heldOut(pair.model(), pair.rival());
        table.row(
                List.of(
                        condition.set(),
                        fits.lineup().spec(pair.model()),
                        fits.lineup().spec(pair.rival())),
                List.of(pair.subjects(), pair.better(), pair.worse(), pair.p()),
                heldOut.map(HeadToHead::p),
                pair.outcome(),
                heldOut.map(HeadToHead::outcome),
                verdict.isReversed(pair.model(), pair.rival()),
                keys.cells(
                        condition.space(),
                        condition.isAcrossGroups()
                                ? Collections.nCopies(condition.groupColumns().size(), "")
                                : condition.group()));
    }

    ResultTable spaces() {
        Schema schema = Schema.of(
                "spaces",
                "one model's fits in a further space, against those in the first",
                text("space", "the further space"),
                text("reference", "the first space"),
                text("model", "the model; empty for all models together"),
                number(
                        "correlation",
                        "of the fits' variance explained in the two spaces; missing for fewer than five fits"),
                number("variance_loss", "the mean fall in variance explained, in points"),
                number("p_nll", "of the Wilcoxon test on nll, paired by subject; missing with one subject"),
                bool("worse", "whether this space fits significantly worse"));
        var label = new KeyColumns(false, List.of(), fits.study().simulated());
        return new ResultTable(label.after(schema), table -> {
            for (SpaceContrast each : fits.contrasts()) {
                table.row(
                        List.of(each.space(), each.reference(), each.model()),
                        new double[] {each.correlation(), each.varianceLoss(), each.p()},
                        each.isWorse(),
                        label.cells("", List.of()));
            }
        });
    }
}
