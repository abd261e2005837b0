package org.roamkit.io;

import java.util.List;
import java.util.Map;
import org.roamkit.fit.Estimate;
import org.roamkit.inference.Confusion;
import org.roamkit.inference.Confusion.Recovered;
import org.roamkit.inference.Recovery;
import org.roamkit.inference.RecoveryPlan;
import org.roamkit.inference.RecoveryTrial;
import org.roamkit.study.Unit;
import org.roamkit.table.TableWriter;

/** The tables of {@code roam recover}. Each simulation is written as it arrives, so that none stays in memory. */
public final class RecoveryTables implements AutoCloseable {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES =
            List.of("recovery.csv", "simulations.csv", "confusion.csv", "recovery-summary.csv");

    private static final KeyColumns LABEL = new KeyColumns(false, List.of(), true);
    private static final List<Object> SIMULATED = LABEL.cells("", List.of());

    private final OutputFolder folder;
    private final TableWriter parameters;
    private final TableWriter fits;

    public RecoveryTables(OutputFolder folder) {
        this.folder = folder;
        parameters = open("recovery.csv", "trials generating simulation subject set parameter true recovered");
        fits = open("simulations.csv", "trials generating simulation subject set fitted k nll aic bic");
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

    private TableWriter open(String name, String columns) {
        return folder.table(name, LABEL.header(List.of(columns.split(" "))));
    }

    /** Blank where each stimulus has as many trials as in the study. */
    private static Object trials(Confusion confusion) {
        return confusion.trials() == 0 ? "" : confusion.trials();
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
                        whose, name, value, trial.recovered().values().getOrDefault(name, Double.NaN), SIMULATED));
        for (int m = 0; m < trial.estimates().size(); m++) {
            Estimate fit = trial.estimates().get(m);
            fits.row(whose, confusion.models().get(m), fit.k(), fit.nll(), fit.aic(), fit.bic(), SIMULATED);
        }
    }

    public void summarise(List<Confusion> confusions) {
        try (TableWriter matrix = open("confusion.csv", "trials generating fitted share inverse share_bic");
                TableWriter summary = open(
                        "recovery-summary.csv",
                        "trials model parameter correlation median_error median_absolute_error")) {
            for (Confusion confusion : confusions) {
                List<String> models = confusion.models();
                for (int g = 0; g < models.size(); g++) {
                    for (int f = 0; f < models.size(); f++) {
                        double[] shares = {confusion.share(g, f), confusion.inverse(g, f), confusion.shareByBic(g, f)};
                        matrix.row(trials(confusion), models.get(g), models.get(f), shares, SIMULATED);
                    }
                }
                for (Recovered each : confusion.parameters()) {
                    double[] quality = {each.correlation(), each.medianError(), each.medianAbsoluteError()};
                    summary.row(trials(confusion), each.model(), each.parameter(), quality, SIMULATED);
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
