package org.roamkit.paper;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.inference.Ranking.Place;
import org.roamkit.inference.StudyFits;
import org.roamkit.io.OutputFolder;
import org.roamkit.io.Provenance;
import org.roamkit.numeric.Seed;
import org.roamkit.paper.PaperTables.Rank;
import org.roamkit.paper.PaperTables.Row;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.table.TableWriter;

/**
 * The paper's analyses, done again.
 *
 * @param checks the claims that need no observers, and so are truly checked
 * @param findings the claims about people, put to the observers in the data
 * @param notes sentences for the user on what was left out, and why
 */
public record Reproduction(
        PaperData data,
        Seed seed,
        Optional<StudyFits> experiment1,
        Optional<StudyFits> experiment2,
        Optional<ScaleResult> scaling,
        PaperTables tables,
        List<Finding> checks,
        List<Finding> findings,
        List<String> notes) {

    /** Whose responses the findings and the tables rest on. */
    public String observers() {
        return data.generator()
                .map(model -> "simulated " + model.spec() + " observers")
                .orElse(data.isSimulated() ? "the simulated data given" : "your data");
    }

    /** What to commit the folder with. */
    public Provenance provenance() {
        Map<String, Object> settings = new HashMap<>(Map.of("simulated", data.isSimulated(), "notes", notes));
        data.generator().ifPresent(model -> settings.put("model", model.spec()));
        return new Provenance("reproduce", seed, settings, data.inputs());
    }

    void writeTables(OutputFolder folder) {
        writeMedians(folder, "table1.csv", "set", Published.TABLE1_MODELS, tables.table1());
        writeMedians(folder, "table2.csv", "space", Published.TABLE2_MODELS, tables.table2());
        if (!tables.table3().isEmpty()) {
            writeRanks(folder);
        }
        try (TableWriter table =
                folder.table("findings.csv", columns("rests_on claim published ours criterion agrees"))) {
            checks.forEach(each -> write(table, "no observers", each));
            findings.forEach(each -> write(table, observers(), each));
        }
    }

    private static List<String> columns(String names) {
        return List.of(names.split(" "));
    }

    private static void write(TableWriter table, String basis, Finding finding) {
        table.row(basis, finding.claim(), finding.published(), finding.ours(), finding.criterion(), finding.agrees());
    }

    private void writeMedians(OutputFolder folder, String file, String part, List<String> models, List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<String> header =
                columns(part + " measure count model subjects ours best worse p published published_worse simulated");
        try (TableWriter table = folder.table(file, header)) {
            for (Row row : rows) {
                for (int m = 0; m < models.size(); m++) {
                    Place ours = row.ours().standings().get(m);
                    table.row(
                            List.of(row.part(), row.ours().measure().column()),
                            row.counting().map(Object::toString).orElse(""),
                            List.of(models.get(m), row.ours().values().length),
                            List.of(ours.median(), ours.isBest(), ours.isWorse(), ours.p()),
                            published(row, m),
                            data.isSimulated());
                }
            }
        }
    }

    private static List<Object> published(Row row, int model) {
        if (row.published().isEmpty()) {
            return List.of("", "");
        }
        Published.Median median = row.published().get(model);
        // A recounted value is a sum, which must not show more than the paper's two decimals.
        return List.of(Math.rint(100 * median.value()) / 100, row.isRecounted() ? "" : median.isWorse());
    }

    private void writeRanks(OutputFolder folder) {
        List<String> header = columns(
                "model stored_exemplars boundary orientation contours published_rank rank_paper_count rank_free_count simulated");
        try (TableWriter table = folder.table("table3.csv", header)) {
            for (Rank rank : tables.table3()) {
                Published.Traits own = rank.traits();
                table.row(
                        List.of(own.name(), own.stored(), own.boundary(), own.orientation(), own.contours()),
                        List.of(own.aicRank(), rank.asPaperCounts(), rank.asRoamCounts(), data.isSimulated()));
            }
        }
    }
}
