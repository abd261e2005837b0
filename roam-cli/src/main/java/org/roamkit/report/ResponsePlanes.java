package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.roamkit.report.Predictions.Total;
import org.roamkit.report.ResponseMaps.Row;

/** The responses where stimuli have two features: a row of panels for each condition, observed and then predicted. */
final class ResponsePlanes {
    /** With no more stimuli than this, each has room for its number. */
    private static final int MOST_NUMBERED = 25;

    private static final String TRANSFER = "#777777";

    /** The shades from a share of 0 to one of 1. The light ones leave a black number legible. */
    private static final String[] LIGHT = {"#ec8f4a", Palette.PAPER, "#4ba3dd"};

    private static final String[] STRONG = {Palette.VERMILION, Palette.PAPER, Palette.BLUE};

    private ResponsePlanes() {}

    static String caption(List<String> categories) {
        return "Each dot is a stimulus, at its place on the two features. "
                + (categories.size() == 2
                        ? "Its fill, and any number in it, is the percentage of “" + categories.getFirst()
                                + "” responses"
                        : "Its fill is the most frequent response, and any number in it is that response's percentage")
                + ": as observed on the left, and then as each of the leading models predicts. Among numbered dots, a coloured ring marks a training stimulus of that"
                + " category. Stimuli at the same place are one dot.";
    }

    static Plot plot(List<Row> rows, Scope scope) {
        Row first = rows.getFirst();
        List<String> categories = first.categories();
        boolean isPair = categories.size() == 2;
        boolean isNumbered =
                rows.stream().allMatch(row -> row.totals().getFirst().size() <= MOST_NUMBERED);
        double size = isNumbered ? 10 : 3.6;
        var transfer = dots(size).with("color", TRANSFER).with("stroke", 0.5);
        var taught = new Layer("point", "x", "y", PANEL, "fill", "color")
                .with("shape", Palette.CIRCLE)
                .with("size", size)
                .with("stroke", 2);
        var numbers =
                new Layer("text", "x", "y", PANEL, "label").with("size", 5.5).with("color", "#000000");
        List<String> titles = new ArrayList<>();
        for (Row row : rows) {
            for (int m = -1; m < row.models().size(); m++) {
                int panel = titles.size();
                titles.add(when(!row.label().isEmpty(), row.label() + ": ")
                        + (m < 0
                                ? "observed"
                                : scope.lineup().title(row.models().get(m))));
                for (Total total : byPlace(row.totals().get(Math.max(0, m)))) {
                    double[] counts = m < 0 ? total.observed() : total.expected();
                    double[] at = total.stimulus().features();
                    int shown = isPair ? 0 : Charts.greatest(counts);
                    double share = Math.min(1, counts[shown] / total.trials());
                    List<String> own = total.stimulus().categories();
                    // On a small dot a ring would hide the fill.
                    (isNumbered && own.size() == 1 ? taught : transfer)
                            .row(
                                    at[0],
                                    at[1],
                                    panel,
                                    isPair ? share : shown,
                                    own.size() == 1 ? categories.indexOf(own.getFirst()) : 0);
                    if (isNumbered) {
                        numbers.row(at[0], at[1], panel, Long.toString(Math.round(100 * share)));
                    }
                }
            }
        }
        int across = titles.size() / rows.size();
        var plot = new Plot(Math.min(Plot.WIDE, 200 + 260 * across), 60 + (across > 3 ? 245 : 290) * rows.size())
                .add(transfer, taught, numbers)
                .panels(titles, across, "free")
                .theme("panel_grid", "blank")
                .scale("x", "expand", List.of(0.12, 0))
                .scale("y", "expand", List.of(0.12, 0))
                .axes(first.features().getFirst(), first.features().getLast());
        return isPair
                ? plot.key("trained as", categories, "color")
                        .shades(Labels.shareOf(categories.getFirst()), isNumbered ? LIGHT : STRONG)
                : plot.key("category", categories, "color", "fill")
                        .scale("fill", "values", Palette.tints(categories.size(), isNumbered ? 0.5 : 1));
    }

    private static Layer dots(double size) {
        return new Layer("point", "x", "y", PANEL, "fill")
                .with("shape", Palette.CIRCLE)
                .with("size", size);
    }

    private static Collection<Total> byPlace(List<Total> totals) {
        return totals.stream()
                .collect(Collectors.toMap(
                        total -> Arrays.toString(total.stimulus().features()),
                        total -> total,
                        Total::and,
                        LinkedHashMap::new))
                .values();
    }
}
