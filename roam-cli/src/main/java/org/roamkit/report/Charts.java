package org.roamkit.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.roamkit.numeric.Quantile;

/** The forms of chart that several figures share. */
final class Charts {
    /** The height of a named row, and of the axis and margins around the rows, in pixels. */
    static final int ROW = 30;

    static final int MARGINS = 96;

    /** The most that one figure draws, which bounds the size of a page. */
    static final int MOST_DOTS = 4500;

    private static final double GOLDEN = 0.6180339887;

    private Charts() {}

    /** A row of dots for each name, with a bar at their median. Values that are not finite have no dot. */
    static Plot strips(List<String> names, double[][] values) {
        return strips(names, values, "", List.of());
    }

    /** The same, coloured by the group that each position in a row belongs to; with no groups, in one colour. */
    static Plot strips(List<String> names, double[][] values, String grouping, List<String> groups) {
        int most = Arrays.stream(values).mapToInt(row -> row.length).max().orElseThrow();
        List<String> levels = groups.stream().distinct().toList();
        var dots = (groups.isEmpty()
                        ? new Layer("point", "x", "y").with("color", Palette.BLUE)
                        : new Layer("point", "x", "y", "color"))
                .with("size", most > 100 ? 2.1 : most > 4 ? 2.8 : 4)
                .with("alpha", most > 100 ? 0.5 : most > 4 ? 0.65 : 1);
        var medians = new Layer("segment", "x", "xend", "y", "yend")
                .with("color", Palette.INK)
                .with("size", 1.2);
        for (int row = 0; row < values.length; row++) {
            for (int i = 0; i < values[row].length; i++) {
                if (Double.isFinite(values[row][i])) {
                    dots.row(values[row][i], spread(i) - row, groups.isEmpty() ? 0 : levels.indexOf(groups.get(i)));
                }
            }
            double median = Quantile.median(values[row]);
            if (values[row].length > 1 && Double.isFinite(median)) {
                medians.row(median, median, -row - 0.4, -row + 0.4);
            }
        }
        var plot = new Plot(
                        Plot.WIDE,
                        MARGINS + Math.max((names.size() > 6 ? ROW : ROW + 10) * names.size(), ROW * levels.size()))
                .add(dots, medians)
                .rows(names);
        return groups.isEmpty() ? plot : plot.key(grouping, levels, "color");
    }

    /** An offset that keeps the dots of a row apart, and is the same for a subject in every row. */
    static double spread(int position) {
        return 0.56 * ((0.5 + position * GOLDEN) % 1 - 0.5);
    }

    /** A bar for each name in each panel, with its value beside it. The values are panels by names. */
    static Plot bars(List<String> names, List<String> panels, double[][] values, int[] places) {
        var bars = new Layer("rect", "xmax", "ymin", "ymax", Plot.PANEL)
                .with("xmin", 0)
                .with("fill", Palette.BLUE)
                .with("size", 0);
        var labels = new Layer("text", "x", "y", "label", Plot.PANEL)
                .with("hjust", 0)
                .with("size", 5.5);
        var room = new Layer("point", "x", "y", Plot.PANEL).with("alpha", 0);
        for (int panel = 0; panel < values.length; panel++) {
            double longest =
                    Arrays.stream(values[panel]).filter(Double::isFinite).reduce(1, Math::max);
            room.row(1.25 * longest, 0, panel);
            for (int row = 0; row < names.size(); row++) {
                double value = values[panel][row];
                double length = Double.isFinite(value) ? value : 0;
                bars.row(length, -row - 0.36, -row + 0.36, panel);
                labels.row(length + 0.02 * longest, -row, Words.number(value, places[panel]), panel);
            }
        }
        return new Plot(Plot.WIDE, MARGINS - 20 + (ROW - 2) * names.size())
                .add(room, bars, labels)
                .rows(names)
                .panels(panels, panels.size(), "free_x")
                .theme("axis_text_x", "blank")
                .theme("axis_ticks_x", "blank")
                .theme("panel_grid", "blank")
                .axes("", "");
    }

    /** A dashed line across every panel: "vline" at an x, or "hline" at a y. */
    static Layer rule(String geom, double at) {
        return new Layer(geom)
                .with(geom.equals("vline") ? "xintercept" : "yintercept", at)
                .with("color", Palette.GREY)
                .with("linetype", "dashed");
    }

    /** The line on which y equals x. */
    static Layer diagonal() {
        return new Layer("abline")
                .with("slope", 1)
                .with("intercept", 0)
                .with("color", Palette.GREY)
                .with("linetype", "dashed");
    }

    /** An empty plot of roughly square panels, at most so many across, in rows that are as full as can be. */
    static Plot panels(List<String> titles, int mostAcross, String axes) {
        int down = Math.ceilDiv(titles.size(), mostAcross);
        int across = Math.ceilDiv(titles.size(), down);
        int side = Math.min(titles.size() == 1 ? 380 : down == 1 ? 320 : 260, (Plot.WIDE - MARGINS) / across);
        int height = MARGINS + down * (side + (axes.equals("fixed") ? 10 : 20));
        return new Plot(Math.min(Plot.WIDE, 2 * MARGINS + across * side), height).panels(titles, across, axes);
    }

    /** At most so many of the items, spread evenly from the first. */
    static <T> List<T> sample(List<T> items, int most) {
        int kept = Math.min(most, items.size());
        return IntStream.range(0, kept)
                .mapToObj(i -> items.get((int) ((long) i * items.size() / kept)))
                .toList();
    }

    /** The items that are alike together, at most so many to a sheet. */
    static <T> List<List<T>> sheets(List<T> items, Function<T, Object> kind, int most) {
        return items.stream()
                .collect(Collectors.groupingBy(kind, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> alike.stream().gather(Gatherers.windowFixed(most)))
                .toList();
    }

    /** The first sheet, and any others folded under a summary. More may be added to the list. */
    static List<Block> firstOpen(List<Figure> sheets, String summary) {
        List<Block> blocks = new ArrayList<>(sheets.subList(0, Math.min(1, sheets.size())));
        if (sheets.size() > 1) {
            blocks.add(new Block.Folded(summary, List.copyOf(sheets.subList(1, sheets.size()))));
        }
        return blocks;
    }

    /** Gives a plot panels with these titles. A lone panel needs no title. */
    static Plot titled(Plot plot, List<String> titles, int across, String axes) {
        return titles.equals(List.of(""))
                ? plot
                : plot.panels(
                        titles.stream()
                                .map(title -> title.isEmpty() ? "all" : title)
                                .toList(),
                        across,
                        axes);
    }

    /** The position of the greatest value. */
    static int greatest(double[] values) {
        int greatest = 0;
        for (int k = 1; k < values.length; k++) {
            greatest = values[k] > values[greatest] ? k : greatest;
        }
        return greatest;
    }
}
