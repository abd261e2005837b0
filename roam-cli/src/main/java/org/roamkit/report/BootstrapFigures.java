package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Ranking;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameters;

/** What the bootstrap shows: how sure the parameters are, and whether a model fits at all. */
record BootstrapFigures(Scope scope, Glossary glossary) {
    private static final int MOST_INTERVALS = 24;
    private static final int MOST_PARAMETERS = 16;

    Figure intervals() {
        int best = scope.first();
        List<CheckedFit> all = scope.of(best);
        Model model = all.getFirst().fit().model();
        List<CheckedFit> results = Charts.sample(all, MOST_INTERVALS);
        List<Parameters> estimates =
                results.stream().map(result -> result.fit().reported()).toList();
        List<String> every = results.stream()
                .flatMap(result -> result.bootstrap().orElseThrow().intervals().keySet().stream())
                .distinct()
                .filter(name -> ParameterAxis.isDrawn(model, name))
                .sorted(Comparator.comparing(name -> model.hasKind(name, Kind.EXEMPLAR)))
                .toList();
        List<String> names = every.subList(0, Math.min(every.size(), MOST_PARAMETERS));
        glossary.parameters(model, names);
        String caption = "The parameters of " + scope.quoted(best) + ", with 95% intervals from refits to responses"
                + " simulated from each fit. A wide interval means that the data say little of the parameter, however"
                + " well the model fits. An axis covers most of the intervals; a cross marks one that goes on beyond it, or a value that lies there."
                + when(
                        results.size() < all.size() || names.size() < every.size(),
                        " Only some are drawn; parameters.csv has all.");
        return new Figure(scope.name("intervals"), "Bootstrap intervals", caption, () -> {
            var ranges = new Layer("segment", "x", "xend", "y", "yend", PANEL)
                    .with("color", Palette.BLUE)
                    .with("size", 0.9);
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.INK)
                    .with("size", 2.4);
            Layer beyond = ParameterAxis.beyond();
            List<String> titles = new ArrayList<>();
            for (String name : names) {
                int panel = titles.size();
                Map<Integer, Bootstrap.Interval> intervals = new TreeMap<>();
                for (int row = 0; row < results.size(); row++) {
                    intervals.compute(
                            row,
                            (at, _) -> results.get(at)
                                    .bootstrap()
                                    .orElseThrow()
                                    .intervals()
                                    .get(name));
                }
                var axis = new ParameterAxis(
                        model,
                        name,
                        intervals.values().stream()
                                .mapToDouble(Bootstrap.Interval::lower)
                                .toArray(),
                        intervals.values().stream()
                                .mapToDouble(Bootstrap.Interval::upper)
                                .toArray());
                titles.add(axis.title());
                intervals.forEach((row, interval) -> {
                    ranges.row(axis.at(interval.lower()), axis.at(interval.upper()), -row, -row, panel);
                    double estimate = estimates.get(row).get(name);
                    (axis.holds(estimate) ? dots : beyond).row(axis.at(estimate), -row, panel);
                    DoubleStream.of(interval.lower(), interval.upper())
                            .filter(end -> !axis.holds(end))
                            .forEach(end -> beyond.row(axis.at(end), -row, panel));
                });
            }
            return new Plot(Plot.WIDE, 50 + Math.ceilDiv(names.size(), 4) * (70 + 17 * results.size()))
                    .add(ranges, dots, beyond)
                    .panels(titles, 4, "free_x")
                    .rows(results.stream()
                            .map(result -> Words.join(result.subject(), result.set()))
                            .toList())
                    .scale("x", "expand", List.of(0.12, 0))
                    .axes(model.learns() ? "value" : "value, in the features' own units", "");
        });
    }

    Figure testOfFit() {
        int most = Math.max(
                1, (int) (Charts.MOST_DOTS * scope.share() / scope.drawn().size()));
        String caption = "Each dot is a fit: the share of samples simulated from it that the model fits as badly as it"
                + " does the real responses. Left of the dashed line (0.05) the model is rejected as a full account. A true"
                + " model's dots spread evenly from 0 to 1, with 1 in 20 rejected; even the best of the models may fail."
                + when(scope.units().size() > most, " An even sample of " + most + " fits is drawn.");
        return new Figure(scope.name("test-of-fit"), "The test of whether a model fits at all", caption, () -> {
            double[][] p = scope.drawn().stream()
                    .map(m -> Charts.sample(scope.of(m), most).stream()
                            .mapToDouble(
                                    result -> result.bootstrap().orElseThrow().p())
                            .toArray())
                    .toArray(double[][]::new);
            return Charts.strips(scope.titles(scope.drawn()), p)
                    .add(Charts.rule("vline", Ranking.SIGNIFICANT))
                    .scale("x", "limits", List.of(0, 1), "expand", List.of(0.02, 0))
                    .axes("p of the bootstrap test of fit", "");
        });
    }
}
