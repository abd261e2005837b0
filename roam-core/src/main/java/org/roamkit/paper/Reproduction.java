package org.roamkit.paper;

import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.table.Column.bool;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.Message;
import org.roamkit.inference.Ranking.ModelRank;
import org.roamkit.inference.StudyFits;
import org.roamkit.numeric.Seed;
import org.roamkit.paper.PaperTables.Rank;
import org.roamkit.paper.PaperTables.Row;
import org.roamkit.results.Provenance;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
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
        Optional<StudyFits> scaledSpaces,
        Optional<ScaleResult> scaling,
        PaperTables tables,
        List<Finding> checks,
        List<Finding> findings,
        List<Message> notes) {

    /** Whose responses the findings and the tables rest on. */
    public String observers() {
        return data.generator()
                .map(model -> "simulated " + model.spec() + " observers")
                .orElse(data.isSimulated() ? "the simulated data given" : "your data");
    }

    /** The fits that were made, by the folder that holds each one's tables. */
    public Map<String, StudyFits> steps() {
        Map<String, StudyFits> steps = new LinkedHashMap<>();
        experiment1.ifPresent(fits -> steps.put(Reproduce.FITS + PaperData.EXPERIMENT1, fits));
        experiment2.ifPresent(fits -> steps.put(Reproduce.FITS + PaperData.EXPERIMENT2, fits));
        scaledSpaces.ifPresent(fits -> steps.put(Reproduce.FITS + Reproduce.SCALED_SPACES, fits));
        return steps;
    }

    /** What to commit the folder with. */
    public Provenance provenance() {
        Map<String, Object> settings = new HashMap<>(Map.of("simulated", data.isSimulated(), "notes", notes));
        data.generator().ifPresent(model -> settings.put("model", model.spec()));
        return new Provenance("reproduce", seed, settings, data.inputs());
    }

    /** The tables by name: "findings", and those of "table1" to "table3" that the data allow. */
    public Map<String, ResultTable> resultTables() {
        List<ResultTable> all = new ArrayList<>();
        if (!tables.table1().isEmpty()) {
            all.add(medians("table1", text("set", "the stimulus set"), Published.TABLE1_MODELS, tables.table1()));
        }
        if (!tables.table2().isEmpty()) {
            all.add(medians(
                    "table2",
                    text("space", "the space that placed the stimuli"),
                    Published.TABLE2_MODELS,
                    tables.table2()));
        }
        if (!tables.table3().isEmpty()) {
            all.add(ranks());
        }
        Schema schema = Schema.of(
                "findings",
                "one claim of the paper",
                text("rests_on", "whose responses it was tested on"),
                text("claim", "the claim in words"),
                text("published", "the paper's figure"),
                text("ours", "Roam's figure"),
                text("criterion", "what counts as agreeing"),
                bool("agrees", "whether they agree"));
        all.add(new ResultTable(schema, table -> {
            checks.forEach(each -> write(table, "no observers", each));
            findings.forEach(each -> write(table, observers(), each));
        }));
        return ResultTable.byName(all);
    }

    private static void write(TableWriter table, String basis, Finding finding) {
        table.row(basis, finding.claim(), finding.published(), finding.ours(), finding.criterion(), finding.agrees());
    }

    private ResultTable medians(String name, Column part, List<String> models, List<Row> rows) {
        Schema schema = Schema.of(
                name,
                "one model's median on one measure, beside the paper's",
                part,
                text("measure", "what was measured, by its name in the table fits"),
                text("count", "how parameters were counted for AIC: paper or free; missing for other measures"),
                text("model", "the model, by the paper's name"),
                integer("subjects", "the number of subjects"),
                number("ours", "Roam's median"),
                bool("best", "whether it has the best mean rank"),
                bool("worse", "whether it is significantly worse than that model"),
                number("p", "of that test"),
                number("published", "the paper's median, if it has one"),
                bool("published_worse", "whether the paper marks it as worse; missing where that does not apply"),
                SIMULATED);
        return new ResultTable(schema, table -> {
            for (Row row : rows) {
                for (int m = 0; m < models.size(); m++) {
                    ModelRank ours = row.ours().standings().get(m);
                    table.row(
                            List.of(row.part(), row.ours().measure().column()),
                            row.counting(),
                            List.of(models.get(m), row.ours().values().length),
                            List.of(ours.median(), ours.isBest(), ours.isWorse(), ours.p()),
                            published(row, m),
                            data.isSimulated());
                }
            }
        });
    }

    private static List<Object> published(Row row, int model) {
        if (row.published().isEmpty()) {
            return List.of(Optional.empty(), Optional.empty());
        }
        Published.Median median = row.published().get(model);
        // A recounted value is a sum, which must not show more than the paper's two decimals.
        return List.of(
                Math.rint(100 * median.value()) / 100,
                row.isRecounted() ? Optional.empty() : Optional.of(median.isWorse()));
    }

    private ResultTable ranks() {
        Schema schema = Schema.of(
                "table3",
                "one model's published traits, and its rank by AIC",
                text("model", "the model, by the paper's name"),
                text("stored_exemplars", "how many exemplars it stores"),
                text("boundary", "the shape of its decision boundary"),
                text("orientation", "how that boundary may lie"),
                text("contours", "the shape of its contours of equal probability"),
                integer("published_rank", "its rank in the paper; 1 is best"),
                integer("rank_paper_count", "Roam's rank, with parameters counted as in the paper"),
                integer("rank_free_count", "Roam's rank, with free parameters counted"),
                SIMULATED);
        return new ResultTable(schema, table -> {
            for (Rank rank : tables.table3()) {
                Published.Traits own = rank.traits();
                table.row(
                        List.of(own.name(), own.stored(), own.boundary(), own.orientation(), own.contours()),
                        List.of(own.aicRank(), rank.asPaperCounts(), rank.asRoamCounts(), data.isSimulated()));
            }
        });
    }
}
