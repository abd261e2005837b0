package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.roamkit.inference.Measure;
import org.roamkit.model.Model;

/** The paper's central picture: the fit against how many exemplars a model stores. Learners have {@link TraceLimits}. */
record StoredExemplars(Scope scope) {
    /** Where models with given exemplars stand among those with M fitted ones. */
    private static final int NONE = 0;

    private static final int ALL = Integer.MAX_VALUE;

    /** There is none if all the models store as many. */
    Optional<Figure> figure() {
        List<Integer> places = models().stream()
                .map(StoredExemplars::stored)
                .distinct()
                .sorted()
                .toList();
        String caption = "How the fit changes with what a model remembers of each category: nothing but a rule, a"
                + " prototype, M fitted exemplars, or every training exemplar. Lower is better"
                + when(
                        scope.subjects() > 1,
                        "; points are medians over all " + scope.subject() + "s, which can hide who is better for each")
                + ". Fitting more exemplars lowers −ln L; AIC charges for their parameters.";
        return places.size() < 2 || models().stream().anyMatch(Model::learns)
                ? Optional.empty()
                : Optional.of(new Figure(
                        scope.name("stored-exemplars"), "Fit against stored exemplars", caption, () -> plot(places)));
    }

    private Plot plot(List<Integer> places) {
        List<Model> models = models();
        List<String> series =
                scope.lineup().rivals().stream().map(this::series).distinct().toList();
        List<Integer> firstOfSeries = series.stream()
                .map(name -> scope.lineup().rivals().stream()
                        .filter(model -> series(model).equals(name))
                        .findFirst()
                        .orElseThrow())
                .toList();
        List<Measure> measures = new ArrayList<>(List.of(Measure.NLL, Measure.AIC, Measure.HELD_OUT));
        measures.retainAll(scope.comparison().rankings().keySet());
        var points = new Layer("point", "x", "y", PANEL, "fill", "shape")
                .with("color", Palette.INK)
                .with("stroke", 0.6)
                .with("size", 4.5);
        var lines =
                new Layer("line", "x", "y", PANEL, "color").with("size", 0.9).with("show_legend", false);
        for (int panel = 0; panel < measures.size(); panel++) {
            double[][] values = scope.verdict().values(measures.get(panel));
            for (int m = 0; m < models.size(); m++) {
                Model model = models.get(m);
                List<Model> beside = models.stream()
                        .filter(other -> stored(other) == stored(model))
                        .toList();
                double offset =
                        (beside.indexOf(model) - (beside.size() - 1) / 2.0) * Math.min(0.14, 0.7 / beside.size());
                double x = places.indexOf(stored(model)) + offset;
                int position = scope.lineup().rivals().get(m);
                double y = VerdictTables.median(values, position);
                int own = series.indexOf(series(position));
                points.row(x, y, panel, own, own);
                if (model.stored() > 0) {
                    lines.row(x, y, panel, own);
                }
            }
        }
        return new Plot(Plot.WIDE, Math.max(340, 90 + 24 * Math.min(series.size(), 15)))
                .add(lines, points)
                .panels(measures.stream().map(Words::title).toList(), measures.size(), "free_y")
                .columns(places.stream()
                        .map(m -> m == NONE ? "none" : m == ALL ? "all" : m.toString())
                        .toList())
                .key("model", series, scope.looks(firstOfSeries), "fill", "shape", "color")
                .axes(
                        "exemplars stored for each category",
                        scope.subjects() > 1 ? "median over " + scope.subject() + "s" : "value");
    }

    private List<Model> models() {
        return scope.lineup().rivals().stream().map(scope::model).toList();
    }

    private static int stored(Model model) {
        return switch (model.family().storage()) {
            case EVERY_EXEMPLAR -> ALL;
            case PROTOTYPE -> 1;
            case FITTED_EXEMPLARS, TRACES -> model.stored();
            case OTHER -> NONE;
        };
    }

    /** Models that differ only in their number of fitted exemplars lie on one line. */
    private String series(int position) {
        String title = scope.lineup().title(position);
        return scope.model(position).stored() == 0 ? title : title.replaceFirst("\\d+ (\\D*?exemplar)s?", "M $1s");
    }
}
