package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One figure of {@link Boundaries}: planes for two features, or psychometric curves for one. */
final class BoundarySheet {
    static final int MOST_STIMULI = 2000;
    private static final int ACROSS = 4;
    private static final double[] LEVELS = {0.75, 0.9};
    private static final int CURVE_POINTS = 60;

    private final List<View> views;
    private final List<String> categories;

    /** The views have the same categories, and all have one feature or all two. */
    BoundarySheet(List<View> views) {
        this.views = views;
        categories = views.getFirst().unit.set().categories();
    }

    private boolean isPlane() {
        return views.getFirst().features().size() == 2;
    }

    String caption() {
        boolean hasHidden = views.stream()
                .anyMatch(view -> view.unit.set().varyingFeatures().size() > 2);
        String marks = isPlane()
                ? (categories.size() == 2
                        ? "Dots are stimuli, coloured by their share of “" + categories.getFirst()
                                + "” responses. The black line is the decision boundary, unless one category is likelier throughout; thin lines are where a category's probability is 0.75 and 0.9. Shading is the hull of each category's training exemplars."
                        : "Marks are stimuli, with the colour and shape of the response that they got most often. Each tinted region is where the model makes one category the likeliest: it has that category's colour and, if there is room, its name.")
                : "Dots are the observed shares, and the curve is the model; the decision boundary is where "
                        + (categories.size() == 2 ? "it crosses 0.5" : "the highest curves cross")
                        + ". Bars below span each category's training exemplars.";
        return marks
                + when(
                        views.stream().anyMatch(View::mergesStimuli),
                        " Stimuli that coincide in a panel are one mark, with their responses pooled"
                                + when(isPlane(), ", which is drawn larger") + ".")
                + when(
                        views.stream().anyMatch(view -> view.model.fitsExemplars()),
                        " Large diamonds are fitted exemplars.")
                + when(
                        views.stream().anyMatch(view -> view.model.isGuessing()),
                        " Guessing, where no model is better, has no boundary.")
                + when(
                        hasHidden,
                        " The axes are the two features that the model attends to most. The model is drawn with the others at"
                                + " their mean, so a stimulus far from that mean may seem to be on the wrong side.")
                + when(
                        !views.stream().allMatch(View::hasContours),
                        " A model that predicts nothing between the stimuli, such as cue validity, has no lines.")
                + when(
                        views.stream().anyMatch(view -> view.unit.set().size() > MOST_STIMULI),
                        " At most 2,000 stimuli are drawn in a panel.");
    }

    Plot plot() {
        boolean shareAxes = views.stream().map(View::features).distinct().count() == 1;
        int across = Math.min(views.size(), views.size() == ACROSS || views.size() > 6 ? ACROSS : 3);
        int side = across == 1 ? 400 : Math.min(340, (Plot.WIDE - 120) / across);
        var plot = new Plot(
                Math.min(Plot.WIDE, across * side + 220), Math.ceilDiv(views.size(), across) * (side + 20) + 50);
        List<String> whose = plot.labels(
                views.stream()
                        .map(view ->
                                Words.join(view.unit.subject(), view.unit.set().name(), view.group))
                        .toList(),
                side / 9);
        List<String> titles = IntStream.range(0, views.size())
                .mapToObj(v -> whose.get(v) + ": "
                        + views.get(v)
                                .model
                                .on(List.of(views.get(v).unit.set()))
                                .title())
                .toList();
        plot.panels(titles, across, "free").theme("panel_grid", "blank").key("category", categories, "color");
        List<String> features = views.getFirst().features();
        String x = shareAxes ? features.getFirst() : "the feature marked → in each panel";
        if (isPlane()) {
            plane(plot.axes(x, shareAxes ? features.getLast() : "the feature marked ↑"));
        } else {
            curves(plot.axes(
                    x, categories.size() == 2 ? Labels.shareOf(categories.getFirst()) : "share of each response"));
        }
        return shareAxes ? plot : nameAxes(plot);
    }

    /** Panels cannot have axis titles of their own, so each names its features in its margins. */
    private Plot nameAxes(Plot plot) {
        var across = axisNames().with("hjust", 1).with("vjust", 0);
        var up = axisNames().with("hjust", 0).with("vjust", 1);
        for (int panel = 0; panel < views.size(); panel++) {
            View view = views.get(panel);
            double[] below = view.valuesAt(0.98, 0.012);
            across.row(
                    below[0],
                    isPlane() ? below[1] : barHeight(categories.size()),
                    Labels.shorten(view.features().getFirst(), 24) + " →",
                    panel);
            if (isPlane()) {
                double[] above = view.valuesAt(0.02, 0.988);
                up.row(above[0], above[1], "↑ " + Labels.shorten(view.features().getLast(), 24), panel);
            }
        }
        return plot.add(across, up);
    }

    private static Layer axisNames() {
        return new Layer("label", "x", "y", "label", PANEL)
                .with("size", 5.5)
                .with("fill", Palette.PAPER)
                .with("label_size", 0)
                .with("label_padding", 0.1);
    }

    private void plane(Plot plot) {
        boolean isPair = categories.size() == 2;
        var frame = new Layer("point", "x", "y", PANEL).with("alpha", 0);
        Layer stimuli = stimuli(1);
        Layer merged = stimuli(1.5);
        for (int panel = 0; panel < views.size(); panel++) {
            View view = views.get(panel);
            for (double[] corner : List.of(view.valuesAt(0, 0), view.valuesAt(1, 1))) {
                frame.row(corner[0], corner[1], panel);
            }
            for (View.Mark each : Charts.sample(view.responses(), MOST_STIMULI)) {
                int mode = Charts.greatest(each.shares());
                (each.stimuli() > 1 ? merged : stimuli)
                        .row(each.at()[0], each.at()[1], panel, isPair ? each.shares()[0] : mode, mode);
            }
        }
        plot.add(frame).scale("x", "expand", List.of(0, 0)).scale("y", "expand", List.of(0, 0));
        if (isPair) {
            addHulls(plot);
            addContours(plot);
            plot.add(stimuli, merged)
                    .shades(Labels.shareOf(categories.getFirst()), Palette.VERMILION, Palette.PAPER, Palette.BLUE);
        } else {
            var regions = new Regions(categories);
            IntStream.range(0, views.size())
                    .filter(panel -> views.get(panel).hasContours())
                    .forEach(panel -> regions.add(views.get(panel), panel));
            plot.add(regions.tints())
                    .add(stimuli, merged, regions.names())
                    .key("category", categories, "fill", "shape");
        }
        addExemplars(plot);
    }

    private Layer stimuli(double enlarged) {
        return (categories.size() == 2
                        ? new Layer("point", "x", "y", PANEL, "fill").with("shape", Palette.CIRCLE)
                        : new Layer("point", "x", "y", PANEL, "fill", "shape"))
                .with("color", "#444444")
                .with("stroke", 0.5)
                .with("size", enlarged * (views.size() > 3 ? 2.7 : 3.6));
    }

    private void addHulls(Plot plot) {
        for (int k = 0; k < categories.size(); k++) {
            String colour = Palette.colour(k);
            var hulls = new Layer("polygon", "x", "y", PANEL)
                    .with("fill", colour)
                    .with("color", colour)
                    .with("alpha", 0.14)
                    .with("size", 0.15);
            for (int panel = 0; panel < views.size(); panel++) {
                for (double[] corner : Contours.hull(views.get(panel).training(k))) {
                    hulls.row(corner[0], corner[1], panel);
                }
            }
            plot.add(hulls);
        }
    }

    private void addContours(Plot plot) {
        var levels = new Layer("path", "x", "y", PANEL, "group", "color").with("size", 0.4);
        var boundaries = new Layer("path", "x", "y", PANEL, "group")
                .with("color", Palette.INK)
                .with("size", 0.9);
        List<Predicate<double[]>> regions = new ArrayList<>();
        for (int k = 0; k < categories.size(); k++) {
            int own = k;
            for (double level : LEVELS) {
                regions.add(p -> p[own] > level);
            }
        }
        int firstBoundary = regions.size();
        regions.add(p -> p[0] >= p[1]);
        for (int panel = 0; panel < views.size(); panel++) {
            View view = views.get(panel);
            List<List<List<double[]>>> outlines =
                    view.hasContours() ? new Contours(view::predict).outlines(regions) : List.of();
            int group = 0;
            for (int r = 0; r < outlines.size(); r++) {
                for (List<double[]> line : outlines.get(r)) {
                    group++;
                    for (double[] place : line) {
                        double[] at = view.valuesAt(place);
                        (r < firstBoundary ? levels : boundaries).row(at[0], at[1], panel, group, r / LEVELS.length);
                    }
                }
            }
        }
        plot.add(levels, boundaries);
    }

    /** On a line they lie on the bars of the training exemplars. */
    private void addExemplars(Plot plot) {
        for (int k = 0; k < categories.size(); k++) {
            var exemplars = new Layer("point", "x", "y", PANEL)
                    .with("shape", Palette.DIAMOND)
                    .with("fill", Palette.colour(k))
                    .with("color", "#000000")
                    .with("stroke", 1.3)
                    .with("size", 5.5);
            for (int panel = 0; panel < views.size(); panel++) {
                for (double[] point : views.get(panel).fitted(k)) {
                    exemplars.row(point[0], isPlane() ? point[1] : barHeight(k), panel);
                }
            }
            plot.add(exemplars);
        }
    }

    private double barHeight(int category) {
        return -0.06 - 0.12 * category / categories.size();
    }

    private void curves(Plot plot) {
        int drawn = categories.size() == 2 ? 1 : categories.size();
        var observed =
                new Layer("point", "x", "y", PANEL, "color").with("size", 2.6).with("alpha", 0.7);
        var curves = new Layer("path", "x", "y", PANEL, "color").with("size", 0.9);
        var training = new Layer("segment", "x", "xend", "y", "yend", PANEL, "color").with("size", 2);
        double[][] places = IntStream.rangeClosed(0, CURVE_POINTS)
                .mapToObj(i -> new double[] {(double) i / CURVE_POINTS})
                .toArray(double[][]::new);
        for (int panel = 0; panel < views.size(); panel++) {
            View view = views.get(panel);
            double[][] p = view.hasContours() ? view.predict(places) : new double[0][];
            List<View.Mark> responses = Charts.sample(view.responses(), MOST_STIMULI / drawn);
            for (int k = 0; k < drawn; k++) {
                for (View.Mark each : responses) {
                    observed.row(each.at()[0], each.shares()[k], panel, k);
                }
                for (int i = 0; i < p.length; i++) {
                    curves.row(view.valuesAt(places[i])[0], p[i][k], panel, k);
                }
            }
            for (int k = 0; k < categories.size(); k++) {
                var span =
                        view.training(k).stream().mapToDouble(point -> point[0]).summaryStatistics();
                if (span.getCount() > 0) {
                    training.row(span.getMin(), span.getMax(), barHeight(k), barHeight(k), panel, k);
                }
            }
        }
        plot.add(observed, Charts.rule("hline", 0.5), curves, training)
                .scale("y", "limits", List.of(-0.2, 1), "breaks", List.of(0, 0.5, 1));
        addExemplars(plot);
    }
}
