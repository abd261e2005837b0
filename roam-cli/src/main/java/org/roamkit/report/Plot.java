package org.roamkit.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jetbrains.letsPlot.awt.plot.PlotSvgExport;

/** A plot in the grammar of ggplot2, and the only class that knows Lets-Plot, which takes it as nested maps. */
final class Plot {
    /** The page's width, in pixels. */
    static final int WIDE = 1000;

    static final String PANEL = "panel";

    private static final int LONGEST_NAME = 66;

    /** Lets-Plot cuts the end off a longer label on an axis. */
    private static final int LONGEST_TICK = 20;

    /** The most letters in a line of a row's name, for which the margin is widened. */
    private static final int LONGEST_ROW = 44;

    /** About how wide a letter of a panel's title is, in pixels. */
    private static final double LETTER = 6.8;

    private final int width;
    private final Map<String, Object> spec = map("kind", "plot", "mapping", map());
    private final Map<String, Object> theme = map(
            "name", "light",
            "text", map("family", "Helvetica, Arial, sans-serif", "color", Palette.INK),
            "axis_title", map("size", 13),
            "axis_text", map("size", 11),
            "axis_text_x", map("angle", 0),
            "legend_title", map("size", 12),
            "legend_text", map("size", 12),
            "strip_text", map("size", 12),
            "plot_caption", map("size", 11, "color", "#666666"),
            "panel_grid", map("color", "#f0f0f0"));
    private final Map<String, Map<String, Object>> scales = new LinkedHashMap<>();
    private final Map<String, List<String>> levels = new HashMap<>();
    private final TwoLines twoLines = new TwoLines();
    private final Labels labels = new Labels();
    private final List<Layer> layers = new ArrayList<>();

    Plot(int width, int height) {
        this.width = width;
        spec.put("ggsize", map("width", width, "height", height));
    }

    /** Later layers are drawn over earlier ones. The first must have a mark in every panel. */
    Plot add(Layer... more) {
        Arrays.stream(more).filter(layer -> !layer.isEmpty()).forEach(layers::add);
        return this;
    }

    /** The axes' titles; an empty one is left out. */
    Plot axes(String x, String y) {
        Map.of("x", x, "y", y).forEach((axis, title) -> {
            if (title.isEmpty()) {
                theme("axis_title_" + axis, "blank");
            }
        });
        return scale("x", "name", Labels.clean(x)).scale("y", "name", Labels.clean(y));
    }

    /** Sets options of an aesthetic's scale, as names and values in turn. */
    Plot scale(String aesthetic, Object... options) {
        scales.computeIfAbsent(aesthetic, _ -> map("aesthetic", aesthetic)).putAll(map(options));
        return this;
    }

    /** Puts names at 0, 1, 2 and so on along the x axis. */
    Plot columns(List<String> names) {
        return named("x", names, 1, LONGEST_TICK);
    }

    /** Puts names at 0, -1, -2 and so on down the y axis. */
    Plot rows(List<String> names) {
        int longest = IntStream.range(LONGEST_TICK, LONGEST_ROW)
                .filter(letters -> names.stream()
                        .noneMatch(name -> TwoLines.broken(name, letters).contains("…")))
                .findFirst()
                .orElse(LONGEST_ROW);
        if (longest > LONGEST_TICK) {
            theme("plot_margin", map("l", LETTER * (longest - LONGEST_TICK + 2)));
        }
        return named("y", names, -1, longest).theme("panel_grid_major_y", "blank");
    }

    private Plot named(String axis, List<String> names, double step, int longest) {
        List<Double> places =
                IntStream.range(0, names.size()).mapToObj(i -> step * i).toList();
        double last = step * (names.size() - 1);
        return scale(
                        axis,
                        "breaks",
                        places,
                        "labels",
                        inTwoLines(names, longest, LONGEST_TICK),
                        "expand",
                        List.of(0, 0))
                .scale(axis, "limits", List.of(Math.min(0, last) - 0.55, Math.max(0, last) + 0.55));
    }

    private List<String> inTwoLines(List<String> names, int longest, int longestLaidOut) {
        return labels.fit(names, name -> TwoLines.broken(name, longest)).stream()
                .map(label -> twoLines.standIn(label, longestLaidOut))
                .toList();
    }

    /** Labels of at most so many letters for marks in the plot. The caption spells out any that are cut. */
    List<String> labels(List<String> names, int longest) {
        return labels.fit(names, name -> Labels.shorten(name, longest));
    }

    /** For the caption: the whole of each label that was cut. */
    String cutLabels() {
        return labels.key();
    }

    /** Gives the levels of color, fill or shape their looks and a legend, which those with one title share. */
    Plot key(String title, List<String> names, String... aesthetics) {
        return key(title, names, IntStream.range(0, names.size()).boxed().toList(), aesthetics);
    }

    /** The same, with each level's place in the palette, for levels that must look alike in every figure. */
    Plot key(String title, List<String> names, List<Integer> places, String... aesthetics) {
        List<String> shown = labels(names, LONGEST_NAME);
        for (String aesthetic : aesthetics) {
            levels.put(aesthetic, shown);
            List<?> looks = aesthetic.equals("shape")
                    ? places.stream().map(Palette::shape).toList()
                    : places.stream().map(Palette::colour).toList();
            scale(aesthetic, "name", Labels.label(title), "limits", shown, "values", looks);
        }
        return this;
    }

    /** Puts the legend of colours under the plot, in rows that fit across the page. */
    Plot keyBelow() {
        // Lets-Plot leaves no gap after the title.
        Object title = scales.getOrDefault("color", Map.of()).getOrDefault("name", "");
        scales.values()
                .forEach(scale ->
                        scale.replace("name", title, title.equals("") ? "" : title + ":" + Words.NO_BREAK.repeat(2)));
        return scale("color", "guide", map("name", "legend", "ncol", width < WIDE ? 2 : 4, "byrow", true))
                .theme("legend_position", "bottom");
    }

    /** Fills shares from 0 to 1 with a blend of these colours. */
    Plot shades(String title, String... colours) {
        return scale("fill", "name", Labels.label(title), "limits", List.of(0, 1), "breaks", List.of(0, 0.5, 1))
                .scale("fill", "scale_mapper_kind", "color_gradientn", "colors", List.of(colours));
    }

    /** Splits the plot into panels with these titles. The axes are fixed, free, free_x or free_y. */
    Plot panels(List<String> titles, int across, String axes) {
        int columns = Math.min(across, titles.size());
        int longest = (int) (0.85 * width / columns / LETTER);
        List<String> shown = inTwoLines(titles, longest, longest);
        levels.put(
                PANEL,
                IntStream.range(0, shown.size())
                        .mapToObj(i -> (char) (CompactSvg.FIRST_MARK + i) + shown.get(i))
                        .toList());
        spec.put("facet", map("name", "wrap", "facets", PANEL, "ncol", columns, "scales", axes, "order", 1));
        return this;
    }

    /** Tiles fill their panel; left alone, they would be square. */
    Plot stretched() {
        spec.put("coord", map("name", "cartesian"));
        return this;
    }

    Plot theme(String element, Object look) {
        theme.put(element, look);
        return this;
    }

    /** The same plot and id always give the same text. */
    String svg(String id, boolean isSimulated) {
        spec.put("theme", theme);
        spec.put("scales", new ArrayList<>(scales.values()));
        spec.put(
                "layers",
                new ArrayList<>(layers.stream().map(layer -> layer.spec(levels)).toList()));
        if (isSimulated) {
            spec.put("caption", map("text", "simulated data"));
        }
        return CompactSvg.of(twoLines.drawnIn(PlotSvgExport.INSTANCE.buildSvgImageFromRawSpecs(spec, null, false)), id);
    }

    static Map<String, Object> map(Object... namesAndValues) {
        Map<String, Object> map = new HashMap<>();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            map.put((String) namesAndValues[at], asDoubles(namesAndValues[at + 1]));
        }
        return map;
    }

    /** Lets-Plot refuses or ignores other kinds of number. */
    static Object asDoubles(Object value) {
        return switch (value) {
            case Number number -> number.doubleValue();
            case List<?> list -> list.stream().map(Plot::asDoubles).toList();
            default -> value;
        };
    }
}
