package org.roamkit.report;

import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.roamkit.report.Predictions.Total;
import org.roamkit.report.ResponseMaps.Row;
import org.roamkit.study.NaturalOrder;

/** The responses where no plane shows the stimuli: they stand side by side, in a panel for each condition. */
final class ResponseProfiles {
    private static final int MOST_NAMED = 48;
    private static final int LONGEST_ID = 16;

    /** From a share of 0 to one of 1, in pixels. */
    private static final int HEIGHT = 160;

    /** A stimulus, as its position among a row's totals, with the response that is drawn for it and the group that it stands in. */
    private record Column(int position, int response, double observed, String group) {}

    private ResponseProfiles() {}

    static String caption(List<String> categories) {
        return (categories.size() == 2
                        ? "The stimuli stand side by side, grouped by the category that they were trained as. Black dots are the share of “"
                                + categories.getFirst() + "” responses"
                        : "The stimuli stand side by side, grouped by the category that they were trained as or, for a transfer item, by the response that it got most often. Black dots are the share of that response")
                + ", and lines are what the leading models predict.";
    }

    static Plot plot(List<Row> rows, Scope scope) {
        List<Integer> models = rows.stream()
                .flatMap(row -> row.models().stream())
                .distinct()
                .sorted()
                .toList();
        var dots =
                new Layer("point", "x", "y", PANEL).with("color", Palette.INK).with("size", 2.6);
        var lines = new Layer("path", "x", "y", PANEL, "color", "group").with("size", 0.7);
        var lone = new Layer("point", "x", "y", PANEL, "color").with("size", 2).with("show_legend", false);
        var groups = new Layer("text", "x", "y", PANEL, "label").with("size", 6);

        var walls = new Layer("segment", "x", "xend", "y", "yend", PANEL)
                .with("color", "#cccccc")
                .with("size", 0.4);
        int widest = rows.stream()
                .mapToInt(row -> row.totals().getFirst().size())
                .max()
                .orElseThrow();
        int across = widest <= 16 && rows.size() > 1 ? 2 : 1;
        int width = widest <= 16 && rows.size() == 1 ? 700 : Plot.WIDE;
        int letters = width / across / 8;
        int longestId = widest > MOST_NAMED
                ? 0
                : rows.stream()
                        .flatMap(row -> row.totals().getFirst().stream())
                        .mapToInt(total -> total.stimulus().id().length())
                        .max()
                        .orElseThrow();
        boolean areIdsUpright = longestId > letters / widest;
        int idHeight = longestId == 0 ? 0 : areIdsUpright ? 12 + 6 * Math.min(longestId, LONGEST_ID) : 20;
        var ids = new Layer("text", "x", "y", PANEL, "label").with("size", 5);
        ids.with("angle", areIdsUpright ? 90 : 0).with(areIdsUpright ? "hjust" : "vjust", 1);
        Plot plot = Charts.titled(
                new Plot(width, 100 + (HEIGHT + 50 + idHeight) * Math.ceilDiv(rows.size(), across)),
                rows.stream().map(Row::label).toList(),
                across,
                "free_x");
        int line = 0;
        for (int p = 0; p < rows.size(); p++) {
            Row row = rows.get(p);
            List<Column> columns = columns(row);
            List<String> names = longestId == 0
                    ? List.of()
                    : plot.labels(
                            columns.stream()
                                    .map(each -> row.totals()
                                            .getFirst()
                                            .get(each.position)
                                            .stimulus()
                                            .id())
                                    .toList(),
                            areIdsUpright ? LONGEST_ID : longestId);
            for (int from = 0, to; from < columns.size(); from = to) {
                String group = columns.get(from).group;
                to = from;
                for (; to < columns.size() && columns.get(to).group.equals(group); to++) {
                    dots.row(to, columns.get(to).observed, p);
                    if (!names.isEmpty()) {
                        ids.row(to, -0.05, p, names.get(to));
                    }
                }
                groups.row(
                        (from + to - 1) / 2.0,
                        1.1,
                        p,
                        plot.labels(List.of(group), Math.max(6, letters * (to - from) / columns.size() + 3))
                                .getFirst());
                if (from > 0) {
                    walls.row(from - 0.5, from - 0.5, 0, 1.16, p);
                }
                for (int m = 0; m < row.models().size(); m++, line++) {
                    for (int x = from; x < to; x++) {
                        Total total = row.totals().get(m).get(columns.get(x).position);
                        (to - from == 1 ? lone : lines)
                                .row(
                                        x,
                                        total.expected()[columns.get(x).response] / total.trials(),
                                        p,
                                        models.indexOf(row.models().get(m)),
                                        line);
                    }
                }
            }
        }
        List<String> categories = rows.getFirst().categories();
        return plot.add(groups, walls, lines, lone, dots, ids)
                .key("model", scope.titles(models), scope.looks(models), "color")
                .keyBelow()
                .theme("axis_text_x", "blank")
                .theme("axis_ticks_x", "blank")
                .theme("panel_grid_major_x", "blank")
                .theme("panel_grid_minor", "blank")
                .scale("x", "expand", List.of(0, 0.8))
                .scale("y", "limits", List.of(-1.0 * idHeight / HEIGHT, 1.16), "breaks", List.of(0, 0.5, 1))
                .axes(
                        "stimulus",
                        categories.size() == 2 ? Labels.shareOf(categories.getFirst()) : "share of that response");
    }

    /** Within a group, stimuli go by their one feature; or by their ids, if those are shown; or else by what was observed. */
    private static List<Column> columns(Row row) {
        List<Total> totals = row.totals().getFirst();
        boolean isPair = row.categories().size() == 2;
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < totals.size(); i++) {
            Total total = totals.get(i);
            int response = isPair
                    ? 0
                    : total.stimulus().categories().size() == 1
                            ? row.categories()
                                    .indexOf(total.stimulus().categories().getFirst())
                            : Charts.greatest(total.observed());
            String trained = total.stimulus().isTrained()
                    ? "trained as " + listAll(total.stimulus().categories())
                    : "transfer";
            columns.add(new Column(
                    i,
                    response,
                    total.observed()[response] / total.trials(),
                    isPair ? trained : row.categories().get(response)));
        }
        Comparator<Column> within = row.features().size() == 1
                ? Comparator.comparingDouble(
                        each -> totals.get(each.position).stimulus().features()[0])
                : totals.size() <= MOST_NAMED
                        ? Comparator.comparing(
                                each -> totals.get(each.position).stimulus().id(), NaturalOrder.IDS)
                        : Comparator.comparingDouble(each -> -each.observed);
        columns.sort(Comparator.comparing(Column::group).thenComparing(within));
        return columns;
    }
}
