package org.roamkit.results;

import static org.roamkit.results.Columns.AIC;
import static org.roamkit.results.Columns.BIC;
import static org.roamkit.results.Columns.K;
import static org.roamkit.results.Columns.MODEL;
import static org.roamkit.results.Columns.NLL;
import static org.roamkit.results.Columns.PARAMETER;
import static org.roamkit.results.Columns.SET;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.fit.Estimate;
import org.roamkit.inference.Confusion;
import org.roamkit.inference.Confusion.Recovered;
import org.roamkit.inference.Recovery;
import org.roamkit.inference.RecoveryPlan;
import org.roamkit.inference.RecoveryTrial;
import org.roamkit.study.Unit;
import org.roamkit.table.Column;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/** The tables of {@code roam recover}. Each simulation is written as it arrives, so that none stays in memory. */
public final class RecoveryTables implements AutoCloseable {
    /** Every file that it may write, for an output folder to reserve. */
    public static final List<String> FILES =
            List.of("recovery.csv", "simulations.csv", "confusion.csv", "recovery-summary.csv");

    private static final Column TRIALS =
            integer("trials", "simulated trials of each stimulus; missing where they are as many as in the study");
    private static final Column GENERATING = text("generating", "the model that made the responses");
    private static final Column FITTED = text("fitted", "the model that was fitted to them");
    private static final List<Column> OBSERVER = List.of(
            TRIALS,
            GENERATING,
            integer("simulation", "the simulated observer's number, from 1"),
            text("subject", "the subject whose fit the observer came from, if any"),
            SET);

    private static final Schema PARAMETERS = new Schema("recovery", "one parameter of one simulated observer", OBSERVER)
            .and(
                    PARAMETER,
                    number("true", "the value that made the responses"),
                    number("recovered", "the value that the same model's fit found"),
                    Columns.SIMULATED);
    private static final Schema FITS = new Schema("simulations", "one model's fit to one simulated observer", OBSERVER)
            .and(FITTED, K, NLL, AIC, BIC, Columns.SIMULATED);
    private static final Schema CONFUSION = Schema.of(
            "confusion",
            "a generating model and a fitted one",
            TRIALS,
            GENERATING,
            FITTED,
            number("share", "of the generating model's observers, those that the fitted model won on AIC"),
            number(
                    "inverse",
                    "of the fitted model's wins, those that the generating model made; missing if it never won"),
            number("share_bic", "the share by BIC"),
            Columns.SIMULATED);
    private static final Schema SUMMARY = Schema.of(
            "recovery-summary",
            "one parameter of one model",
            TRIALS,
            MODEL,
            PARAMETER,
            number("correlation", "Spearman's, of the true and the recovered values"),
            number("median_error", "the median of recovered minus true"),
            number("median_absolute_error", "the median size of that difference"),
            Columns.SIMULATED);

    private final TableSink sink;
    private final TableWriter parameters;
    private final TableWriter fits;

    public RecoveryTables(TableSink sink) {
        this.sink = sink;
        parameters = sink.table(PARAMETERS);
        fits = sink.table(FITS);
    }

    /** What to commit the folder with. */
    public static Provenance provenance(Recovery recovery) {
        RecoveryPlan plan = recovery.plan();
        Map<String, Object> settings = plan.search()
                .settingsAnd(Map.of(
                        "simulations", plan.simulations(),
                        "trials", plan.trials(),
                        "accuracy", plan.accuracy(),
                        "models", recovery.confusions().getFirst().models(),
                        "notes", recovery.notes()));
        return new Provenance(
                "recover", plan.search().seed(), settings, recovery.study().inputs());
    }

    private static Optional<Integer> trials(Confusion confusion) {
        return Optional.of(confusion.trials()).filter(trials -> trials > 0);
    }

    /** The unit is the one whose fit, or whose set, the observer came from. */
    public void add(Confusion confusion, int generating, int simulation, Unit unit, RecoveryTrial trial) {
        List<Object> whose = List.of(
                trials(confusion),
                confusion.models().get(generating),
                simulation + 1,
                unit.subject(),
                unit.set().name());
        trial.truth()
                .values()
                .forEach((name, value) -> parameters.row(
                        whose, name, value, trial.recovered().values().getOrDefault(name, Double.NaN), true));
        for (int m = 0; m < trial.estimates().size(); m++) {
            Estimate fit = trial.estimates().get(m);
            fits.row(whose, confusion.models().get(m), fit.k(), fit.nll(), fit.aic(), fit.bic(), true);
        }
    }

    public void summarise(List<Confusion> confusions) {
        try (TableWriter matrix = sink.table(CONFUSION);
                TableWriter summary = sink.table(SUMMARY)) {
            for (Confusion confusion : confusions) {
                List<String> models = confusion.models();
                for (int g = 0; g < models.size(); g++) {
                    for (int f = 0; f < models.size(); f++) {
                        double[] shares = {confusion.share(g, f), confusion.inverse(g, f), confusion.shareByBic(g, f)};
                        matrix.row(trials(confusion), models.get(g), models.get(f), shares, true);
                    }
                }
                for (Recovered each : confusion.parameters()) {
                    double[] quality = {each.correlation(), each.medianError(), each.medianAbsoluteError()};
                    summary.row(trials(confusion), each.model(), each.parameter(), quality, true);
                }
            }
        }
    }

    @Override
    public void close() {
        try (parameters) {
            fits.close();
        }
    }
}
