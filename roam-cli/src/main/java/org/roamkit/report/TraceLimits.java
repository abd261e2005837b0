package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.UnitFits;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.numeric.Quantile;
import org.roamkit.study.NaturalOrder;

/** The paper's question, put to learners: how the fit changes with M, the most traces that a category may keep. */
record TraceLimits(Learners learners) {
    /** A figure for each run of models that differ in nothing but M. */
    List<Block> figures() {
        Map<List<Object>, List<Integer>> alike = new LinkedHashMap<>();
        for (int position : learners.scope.lineup().rivals()) {
            Model model = learners.scope.model(position);
            Storage storage = model.family().storage();
            if (model.learns() && (storage == Storage.TRACES || storage == Storage.EVERY_EXEMPLAR)) {
                alike.computeIfAbsent(
                                List.of(model.family().parameters(), model.options(), model.fixed()),
                                _ -> new ArrayList<>())
                        .add(position);
            }
        }
        List<Block> figures = new ArrayList<>();
        for (List<Integer> series : alike.values()) {
            series.sort(Comparator.comparingInt(this::limit));
            Map<String, Map<String, double[]>> panels = series.size() > 1 ? differences(series) : Map.of();
            if (!panels.isEmpty()) {
                figures.add(figure(series, panels, when(!figures.isEmpty(), "-sheet" + (figures.size() + 1))));
            }
        }
        return figures;
    }

    private int limit(int model) {
        int stored = learners.scope.model(model).stored();
        return stored == 0 ? Integer.MAX_VALUE : stored;
    }

    /** By panel and subject: the criterion under each model, less that under the last. */
    private Map<String, Map<String, double[]>> differences(List<Integer> series) {
        Scope scope = learners.scope;
        Criterion criterion = scope.verdict().criterion();
        Map<String, Map<String, double[]>> panels = new TreeMap<>(NaturalOrder.IDS);
        for (UnitFits unit : scope.units()) {
            if (series.stream().anyMatch(model -> unit.isExplainedBy(model, scope.lineup(), criterion))) {
                double[] own = panels.computeIfAbsent(
                                learners.title(
                                        unit.set(), unit.of(0).fit().units().getFirst()),
                                _ -> new LinkedHashMap<>())
                        .computeIfAbsent(unit.subject(), _ -> new double[series.size()]);
                for (int m = 0; m < own.length; m++) {
                    own[m] += criterion.measure().of(unit.of(series.get(m)))
                            - criterion.measure().of(unit.of(series.getLast()));
                }
            }
        }
        return panels;
    }

    private Figure figure(List<Integer> series, Map<String, Map<String, double[]>> panels, String suffix) {
        Scope scope = learners.scope;
        String measure = Words.title(scope.verdict().criterion().measure());
        String reference = scope.quoted(series.getLast());
        List<String> titles = Learners.first(List.copyOf(panels.keySet()));
        int most = Math.max(1, (int) (Charts.MOST_DOTS * scope.share() / (titles.size() * series.size())));
        String caption =
                "How the fit changes with M, the most traces that a category may keep: 1 is a running prototype."
                        + " Each dot is a subject's " + measure + " at that M, less that under " + reference
                        + ", and the line joins the medians. Below the dashed line, fewer traces fit better. Every M has the same"
                        + " parameters, so no way of counting them changes this. Those whom no M explains better than guessing are"
                        + " left out, and the axis is stretched near 0."
                        + when(
                                panels.values().stream().anyMatch(people -> people.size() > most),
                                " The dots are an even sample of " + most + " subjects.")
                        + Learners.omitting(panels.size());
        return new Figure(scope.name("fit-against-m") + suffix, "Fit against the number of traces", caption, () -> {
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.45)
                    .with("size", 2.1);
            var line = new Layer("line", "x", "y", PANEL)
                    .with("color", Palette.INK)
                    .with("size", 1);
            var medians = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.INK)
                    .with("size", 3.4);
            List<double[]> drawn = new ArrayList<>();
            for (int p = 0; p < titles.size(); p++) {
                List<double[]> people = panels.getOrDefault(titles.get(p), Map.of()).values().stream()
                        .map(own ->
                                Arrays.stream(own).map(StretchedAxis::stretch).toArray())
                        .toList();
                drawn.addAll(people);
                List<double[]> shown = Charts.sample(people, most);
                for (int m = 0; m < series.size(); m++) {
                    int at = m;
                    double median = Quantile.median(
                            people.stream().mapToDouble(own -> own[at]).toArray());
                    line.row(m, median, p);
                    medians.row(m, median, p);
                    for (int i = 0; i < shown.size() && m < series.size() - 1; i++) {
                        dots.row(m + Charts.spread(i), shown.get(i)[m], p);
                    }
                }
            }
            Plot plot = Learners.plot(titles, 6, 330, "fixed")
                    .add(dots, Charts.rule("hline", 0), line, medians)
                    .columns(series.stream()
                            .map(model -> limit(model) == Integer.MAX_VALUE ? "all" : Integer.toString(limit(model)))
                            .toList());
            return StretchedAxis.on(plot, "y", drawn.toArray(double[][]::new))
                    .axes("M, the most traces in a category", measure + " less that of " + Labels.label(reference));
        });
    }
}
