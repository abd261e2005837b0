package org.roamkit.results;

import static org.roamkit.results.Columns.AIC;
import static org.roamkit.results.Columns.BIC;
import static org.roamkit.results.Columns.CATEGORY;
import static org.roamkit.results.Columns.K;
import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.NLL;
import static org.roamkit.results.Columns.PARAMETER;
import static org.roamkit.results.Columns.PREDICTED;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.STIMULUS;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.roamkit.fit.Estimate;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.Bootstrap.Interval;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.model.Flag;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableWriter;

/** The tables of a study's fits. Those with a row for each subject are made here. */
public final class StudyFitTables {
    private static final Column TRIALS = integer("trials", "the number of responses that were fitted");
    private static final Column FLAGS = text("flags", "reasons to read the fit with care, separated by semicolons");

    private final StudyFits fits;
    private final KeyColumns keys;
    private final boolean hasFolds;
    private final boolean hasBootstrap;

    private StudyFitTables(StudyFits fits) {
        this.fits = fits;
        keys = KeyColumns.of(fits);
        hasFolds = fits.plan().crossValidatesAll();
        hasBootstrap = fits.plan().bootstrap() > 0;
    }

    /** The tables by name, such as "fits" and "parameters". */
    public static Map<String, ResultTable> of(StudyFits fits) {
        var own = new StudyFitTables(fits);
        var comparisons = new ModelComparisonTables(fits);
        List<ResultTable> tables = new ArrayList<>(List.of(
                own.fits(), own.parameters(), own.subjects(), comparisons.comparison(), comparisons.headToHead()));
        tables.addAll(0, fits.study().isSequence() ? LearningTables.of(fits) : List.of(own.predictions()));
        if (fits.hasSeveralSpaces()) {
            tables.add(comparisons.spaces());
        }
        NestedTable.of(fits).ifPresent(tables::add);
        tables.addAll(StrategyTables.of(fits));
        return ResultTable.byName(tables);
    }

    private List<Object> keysOf(CheckedFit result) {
        return keys.cells(result.space(), result.group());
    }

    private static List<Object> when(boolean holds, Object... cells) {
        return holds ? List.of(cells) : List.of();
    }

    private ResultTable fits() {
        Schema schema = Schema.of(
                        "fits",
                        "one model's fit to one subject",
                        SUBJECT,
                        SET,
                        MODEL,
                        K,
                        TRIALS,
                        NLL,
                        AIC,
                        number("aicc", "AIC corrected for few trials; missing where they do not exceed k + 1"),
                        BIC,
                        number(
                                "variance_explained",
                                "100 times the squared correlation of observed and predicted proportions"),
                        FLAGS)
                .andIf(hasFolds, number("cv_nll", "the nll of responses that were held out of the fit"))
                .andIf(hasBootstrap, number("p_fit", "the share of the model's own samples that it fits as badly"));
        return new ResultTable(keys.after(schema), table -> {
            for (CheckedFit result : fits.results()) {
                Estimate estimate = result.fit().estimate();
                table.row(
                        List.of(result.subject(), result.set(), result.model(), estimate.k(), estimate.trials()),
                        new double[] {estimate.nll(), estimate.aic(), finite(estimate.aicc()), estimate.bic()},
                        estimate.varianceExplained(),
                        flags(result),
                        when(hasFolds, result.heldOutNll()),
                        when(hasBootstrap, result.bootstrap().map(Bootstrap::p)),
                        keysOf(result));
            }
        });
    }

    private static String flags(CheckedFit result) {
        return result.flags().stream().map(Flag::toString).collect(Collectors.joining(";"));
    }

    /** AICc does not exist where there are too few trials, and is then left blank. */
    static double finite(double value) {
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private ResultTable parameters() {
        Schema schema = Schema.of(
                        "parameters",
                        "one parameter of one fit, or a quantity derived from them",
                        SUBJECT,
                        SET,
                        MODEL,
                        PARAMETER,
                        number("value", "its value at the best fit"))
                .andIf(
                        hasBootstrap,
                        number("lower", "the lower end of its bootstrap interval"),
                        number("upper", "the upper end of its bootstrap interval"));
        var none = new Interval(Double.NaN, Double.NaN);
        return new ResultTable(keys.after(schema), table -> {
            for (CheckedFit result : fits.results()) {
                result.fit().reported().values().forEach((name, value) -> {
                    Interval interval = result.bootstrap()
                            .map(done -> done.intervals().get(name))
                            .orElse(none);
                    table.row(
                            List.of(result.subject(), result.set(), result.model(), name, value),
                            when(hasBootstrap, interval.lower(), interval.upper()),
                            keysOf(result));
                });
            }
        });
    }

    private ResultTable predictions() {
        Schema schema = Schema.of(
                "predictions",
                "one fit's prediction for an answered stimulus and a category",
                SUBJECT,
                SET,
                MODEL,
                STIMULUS,
                CATEGORY,
                integer("count", "how often the subject chose that category"),
                integer("trials", "how often the subject answered that stimulus"),
                PREDICTED);
        return new ResultTable(keys.after(schema), table -> {
            for (CheckedFit result : fits.results()) {
                List<double[][]> predicted = result.fit().predicted();
                for (int u = 0; u < predicted.size(); u++) {
                    writePredictions(table, result, result.fit().units().get(u), predicted.get(u));
                }
            }
        });
    }

    /** The set is named even in a joint fit, since an id may stand for different stimuli in two sets. */
    private void writePredictions(TableWriter table, CheckedFit result, Unit unit, double[][] predicted) {
        List<String> whose = List.of(result.subject(), unit.set().name(), result.model());
        List<Object> keyCells = keys.cells(result.space(), unit.group());
        Unit.Cells cells = unit.cells();
        int[] answered = cells.stimulus();
        double[][] counts = cells.counts();
        for (int i = 0; i < answered.length; i++) {
            String id = unit.set().stimuli().get(answered[i]).id();
            long trials = (long) Arrays.stream(counts[i]).sum();
            for (int k = 0; k < counts[i].length; k++) {
                table.row(
                        whose,
                        id,
                        unit.set().categories().get(k),
                        (long) counts[i][k],
                        trials,
                        predicted[i][k],
                        keyCells);
            }
        }
    }

    private ResultTable subjects() {
        Schema schema = Schema.of(
                "subjects",
                "one subject in one set, with the model that fits them best",
                SUBJECT,
                SET,
                text("best", "the best model, or guess"),
                text("runner_up", "the next best; missing if there is no other"),
                number("margin", "how much lower the best model's criterion is"),
                number("accuracy", "the share of responses that were right; missing if no trial has a right answer"),
                TRIALS,
                FLAGS);
        Criterion criterion = fits.plan().criterion();
        return new ResultTable(keys.after(schema), table -> {
            for (UnitFits unit : fits.units()) {
                List<Integer> ranked = unit.ranked(fits.lineup(), criterion);
                CheckedFit best = unit.of(ranked.getFirst());
                Optional<Integer> next = ranked.stream().skip(1).findFirst();
                table.row(
                        List.of(best.subject(), best.set(), best.model()),
                        next.map(fits.lineup()::spec),
                        finite(next.map(m -> unit.value(m, fits.lineup(), criterion))
                                        .orElse(Double.NaN)
                                - unit.value(ranked.getFirst(), fits.lineup(), criterion)),
                        List.of(best.accuracy(), best.trials(), flags(best)),
                        keysOf(best));
            }
        });
    }
}
