package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Among three categories or more, the part of a panel in which each is the likeliest: tinted, outlined and named. */
final class Regions {
    /** A smaller share of the panel has no room for a name. */
    private static final double LEAST_NAMED = 0.035;

    private final List<String> categories;
    private final List<Layer> tints = new ArrayList<>();
    private final Layer names = new Layer("label", "x", "y", "label", PANEL)
            .with("size", 5)
            .with("fill", Palette.PAPER)
            .with("color", Palette.INK)
            .with("alpha", 0.75)
            .with("label_size", 0)
            .with("label_padding", 0.1);

    Regions(List<String> categories) {
        this.categories = categories;
        for (String tint : Palette.tints(categories.size(), 0.28)) {
            tints.add(new Layer("polygon", "x", "y", PANEL)
                    .with("fill", tint)
                    .with("color", "#555555")
                    .with("size", 0.3));
        }
    }

    void add(View view, int panel) {
        // The grid's outermost nodes lie beyond the panel and belong to nothing, so that every outline closes.
        var contours = new Contours(places -> {
            double[][] p =
                    view.predict(Arrays.stream(places).map(Regions::inPanel).toArray(double[][]::new));
            for (int i = 0; i < p.length; i++) {
                p[i] = Arrays.stream(places[i]).anyMatch(at -> at <= 0 || at >= 1) ? new double[0] : p[i];
            }
            return p;
        });
        List<Predicate<double[]>> regions = IntStream.range(0, categories.size())
                .<Predicate<double[]>>mapToObj(k -> p -> p.length > 0 && Charts.greatest(p) == k)
                .toList();
        List<List<List<double[]>>> outlines = contours.outlines(regions);
        for (int k = 0; k < categories.size(); k++) {
            for (List<double[]> outline : outlines.get(k)) {
                for (double[] place : outline) {
                    double[] at = view.valuesAt(inPanel(place));
                    tints.get(k).row(at[0], at[1], panel);
                }
            }
            String name = Labels.shorten(categories.get(k), 14);
            contours.centre(regions.get(k), LEAST_NAMED).map(Regions::inPanel).ifPresent(place -> {
                double room = 0.015 * (name.length() + 1);
                double[] at = view.valuesAt(Math.clamp(place[0], room, 1 - room), Math.clamp(place[1], 0.1, 0.9));
                names.row(at[0], at[1], name, panel);
            });
        }
    }

    private static double[] inPanel(double[] place) {
        return Arrays.stream(place)
                .map(at -> Math.clamp((at * Contours.CELLS - 1) / (Contours.CELLS - 2), 0, 1))
                .toArray();
    }

    Layer[] tints() {
        return tints.toArray(Layer[]::new);
    }

    Layer names() {
        return names;
    }
}
