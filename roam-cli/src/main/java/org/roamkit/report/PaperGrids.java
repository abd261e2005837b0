package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roamkit.fit.Search.Counting;
import org.roamkit.inference.Ranking;
import org.roamkit.paper.Finding;
import org.roamkit.paper.PaperTables.Rank;
import org.roamkit.paper.PaperTables.Row;
import org.roamkit.paper.Published;
import org.roamkit.report.Grid.Cell;

/** The paper's tables, each row of Roam's above the published one. */
final class PaperGrids {
    static final String MODELS = "What each model claims";

    private static final String MARKS = " Models go by the paper's names, which are explained under “"
            + MODELS + "”. A star marks a model that is significantly worse than its row's best"
            + " (Wilcoxon signed-rank test, p < 0.05). In Roam's rows, bold is the best by mean rank.";

    private PaperGrids() {}

    static Grid table1(List<Row> rows, String observers) {
        boolean hasPublished = rows.stream().anyMatch(row -> !row.published().isEmpty());
        return medians(
                new Grid(
                                "table1",
                                "Table 1",
                                "Experiment 1: each set's fits in the physical space." + basis(rows, observers) + MARKS
                                        + when(
                                                !hasPublished,
                                                " These are not the paper's sets, so it has no rows here."))
                        .header("", Published.TABLE1_MODELS),
                rows);
    }

    static Grid table2(List<Row> rows, String observers) {
        List<String> models = new ArrayList<>(Published.TABLE2_MODELS);
        models.set(0, "rxm1 = spc1");
        return medians(
                new Grid(
                                "table2",
                                "Table 2",
                                "Experiment 2: the fits in each space." + basis(rows, observers) + MARKS
                                        + " The published −ln L and AIC are of the paper's own stimuli and trials, so compare the order of the models."
                                        + " AIC is given twice: as the paper counts a fitted exemplar (one parameter"
                                        + " fewer than there are features), and with every free coordinate counted."
                                        + " The recounted rows add those parameters to the published AIC, and cannot"
                                        + " be tested.")
                        .header("", models),
                rows);
    }

    private static String basis(List<Row> rows, String observers) {
        String subjects = Words.span(rows.stream().mapToLong(row -> row.ours().values().length));
        return " Roam's rows are from " + observers
                + (subjects.equals("1")
                        ? " (one subject, so no tests)."
                        : " (medians over " + subjects + " subjects).");
    }

    private static Grid medians(Grid grid, List<Row> rows) {
        for (Row row : rows) {
            String count = row.counting()
                    .map(counting -> counting == Counting.PAPER ? "paper's count" : "full count")
                    .orElse("");
            String label = Words.join(row.part(), Words.title(row.ours().measure()), count);
            grid.row(label, cells(row.ours()));
            if (!row.published().isEmpty()) {
                grid.row(
                        // Spaces that neither HTML nor LaTeX drops, to indent the row under Roam's.
                        "\u00a0\u00a0\u00a0published" + when(row.isRecounted(), ", recounted"),
                        row.published().stream()
                                .map(median -> new Cell(Words.number(median.value(), 2), true, false, median.isWorse()))
                                .toList());
            }
        }
        return grid;
    }

    static Grid table3(List<Rank> ranks, String observers) {
        var grid = new Grid(
                        "table3",
                        "Table 3",
                        "The models' traits and their rank on AIC, as published; N is 10, the number of training"
                                + " exemplars. The last two columns are Roam's ranks from " + observers
                                + ", by mean rank"
                                + " in the physical space, under each count of parameters. spc1 is the same model as rxm1:"
                                + " the paper's traits for it are those of spc with more exemplars.")
                .row(
                        "",
                        cells(
                                List.of("stored", "boundary", "orientation", "contours"),
                                List.of("published rank", "Roam, paper's count", "Roam, full count")));
        for (Rank rank : ranks) {
            Published.Traits own = rank.traits();
            grid.row(
                    own.name(),
                    cells(
                            List.of(own.stored(), own.boundary(), own.orientation(), own.contours()),
                            List.of(own.aicRank(), rank.asPaperCounts(), rank.asRoamCounts())));
        }
        return grid;
    }

    private static List<Cell> cells(List<String> texts, List<?> numbers) {
        return Stream.concat(texts.stream().map(Cell::text), numbers.stream().map(each -> Cell.number(each.toString())))
                .toList();
    }

    /** The question heads the column of yes and no. */
    static Grid findings(Grid grid, List<Finding> findings, String question) {
        grid.row(
                "claim",
                Stream.of(question, "published", "Roam", "criterion")
                        .map(Cell::text)
                        .toList());
        for (Finding each : findings) {
            grid.row(
                    each.claim(),
                    Stream.of(each.agrees() ? "yes" : "NO", each.published(), each.ours(), each.criterion())
                            .map(Cell::text)
                            .toList());
        }
        return grid.records();
    }

    private static List<Cell> cells(Ranking ranking) {
        return ranking.standings().stream()
                .map(own -> new Cell(Words.number(own.median(), 2), true, own.isBest(), own.isWorse()))
                .toList();
    }
}
