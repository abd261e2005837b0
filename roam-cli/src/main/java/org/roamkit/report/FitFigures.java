package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.roamkit.fit.Fit;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Histories;
import org.roamkit.inference.Ranking;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameters;

/** The figures that show how well models fit, and with what parameters. */
record FitFigures(Scope scope) {
    /** Beyond so many points in a panel, those in one cell of a grid are drawn as one. */
    private static final int MOST_APART = 200;

    private static final int CELLS = 10;
    private static final int MOST_FEATURES = 16;
    private static final int MOST_FITS = 600;
    private static final int MOST_SETS_COLOURED = 8;
    private static final int MOST_INTERVALS = 24;
    private static final int MOST_PARAMETERS = 16;

    Figure observedAgainstPredicted() {
        long points = scope.of(0).stream()
                .flatMap(result -> result.fit().units().stream())
                .mapToLong(unit ->
                        (long) unit.set().size() * drawn(unit.set().categories().size()))
                .sum();
        return observedAgainstPredicted(
                "The share of trials on which a stimulus got a response, against the model's probability of it",
                points > MOST_APART,
                FitFigures::pairs);
    }

    /** For sequences, over the groups of trials that their variance explained is over. */
    Figure observedAgainstPredicted(Histories histories) {
        Function<List<CheckedFit>, List<double[]>> pairs = results -> Charts.sample(results, MOST_FITS).stream()
                .flatMap(result -> histories.of(result).stream())
                .flatMap(history -> history.groups().stream())
                .flatMap(group -> IntStream.range(0, drawn(group.observed().length))
                        .mapToObj(k -> new double[] {
                            Math.min(1, group.expected()[k] / group.trials()), group.observed()[k] / group.trials()
                        }))
                .toList();
        return observedAgainstPredicted(
                "Each subject's trials are grouped by block and correct category, and again by stimulus."
                        + when(scope.units().size() > MOST_FITS, " An even sample of " + MOST_FITS + " fits is drawn.")
                        + " This is the share of a group's trials that got a response, against the model's mean probability of it",
                scope.units().size() > MOST_APART || pairs.apply(scope.of(0)).size() > MOST_APART,
                pairs);
    }

    private Figure observedAgainstPredicted(
            String points, boolean isPooled, Function<List<CheckedFit>, List<double[]>> pairsOf) {
        String caption = points
                + "; with two categories, only the first is drawn. A model that fits lies along the diagonal, with the scatter that the number of trials allows."
                + when(
                        isPooled,
                        " Points that lie close are merged, and larger dots hold more of them; the line is the mean observed share at each predicted one.");
        return new Figure(scope.name("observed-predicted"), "Observed against predicted", caption, () -> {
            var dots = (isPooled
                            ? new Layer("point", "x", "y", PANEL, "size")
                            : new Layer("point", "x", "y", PANEL).with("size", 2.6))
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.55);
            var means = new Layer("path", "x", "y", PANEL)
                    .with("color", Palette.VERMILION)
                    .with("size", 0.8);
            List<Integer> models = scope.drawn();
            for (int m = 0; m < models.size(); m++) {
                List<double[]> pairs = pairsOf.apply(scope.of(models.get(m)));
                for (double[] dot : isPooled ? pool(pairs, CELLS) : pairs) {
                    dots.row(dot[0], dot[1], m, isPooled ? Math.sqrt(dot[2]) : 1);
                }
                for (double[] mean : isPooled ? pool(pairs, 0) : List.<double[]>of()) {
                    means.row(mean[0], mean[1], m);
                }
            }
            Plot plot = Charts.panels(scope.titles(models), models.size() > 10 ? 7 : 5, "fixed")
                    .add(dots, Charts.diagonal(), means);
            for (String axis : List.of("x", "y")) {
                plot.scale(
                        axis,
                        "limits",
                        List.of(0, 1),
                        "breaks",
                        List.of(0, 0.5, 1),
                        "labels",
                        List.of("0", "0.5", "1"));
            }
            return plot.scale("size", "range", List.of(1.5, 7), "guide", "none")
                    .axes("predicted probability", "observed share");
        });
    }

    /** With two categories the second's shares only mirror the first's. */
    private static int drawn(int categories) {
        return categories == 2 ? 1 : categories;
    }

    /** Predicted and observed. */
    private static List<double[]> pairs(List<CheckedFit> results) {
        List<double[]> pairs = new ArrayList<>();
        for (CheckedFit result : results) {
            List<double[][]> predicted = result.fit().predicted();
            for (int u = 0; u < predicted.size(); u++) {
                double[][] counts = result.fit().units().get(u).cells().counts();
                for (int i = 0; i < counts.length; i++) {
                    double trials = 0;
                    for (double count : counts[i]) {
                        trials += count;
                    }
                    for (int k = 0; k < drawn(counts[i].length); k++) {
                        pairs.add(new double[] {Math.min(1, predicted.get(u)[i][k]), counts[i][k] / trials});
                    }
                }
            }
        }
        return pairs;
    }

    /** The mean and the number of the pairs in each cell of a grid with so many steps up; from left to right. */
    private static List<double[]> pool(List<double[]> pairs, int stepsUp) {
        double[][] cells = new double[(CELLS + 1) * (stepsUp + 1)][3];
        for (double[] pair : pairs) {
            int column = (int) Math.round(pair[0] * CELLS);
            double[] cell = cells[column * (stepsUp + 1) + (int) Math.round(pair[1] * stepsUp)];
            cell[0] += pair[0];
            cell[1] += pair[1];
            cell[2]++;
        }
        return Arrays.stream(cells)
                .filter(cell -> cell[2] > 0)
                .map(cell -> new double[] {cell[0] / cell[2], cell[1] / cell[2], cell[2]})
                .toList();
    }

    /** Under the first model in the verdict's order that has attention weights, if any does and there is more than one feature to weigh. */
    Optional<Figure> attention() {
        return scope.drawn().stream()
                .filter(m -> hasWeightsToShow(scope.units().getFirst().of(m).fit()))
                .findFirst()
                .map(this::attention);
    }

    /** Equal attention on a network's features would show only which of them vary most. */
    private static boolean hasWeightsToShow(Fit fit) {
        return shares(fit).size() > 1
                && fit.model().attending(List.of(fit.units().getFirst().set())).equals(fit.model());
    }

    private static Map<String, Double> shares(Fit fit) {
        return new FeatureUse(fit.model())
                .attention(
                        fit.parametersByUnit().getFirst(),
                        fit.units().getFirst().set());
    }

    private Figure attention(int model) {
        List<CheckedFit> all =
                scope.explainedBy(model).stream().map(unit -> unit.of(model)).toList();
        List<CheckedFit> results = Charts.sample(all, MOST_FITS);
        List<Map<String, Double>> shares =
                results.stream().map(result -> shares(result.fit())).toList();
        Map<String, Double> totals = new LinkedHashMap<>();
        shares.forEach(own -> own.forEach((feature, share) -> totals.merge(feature, share, Double::sum)));
        List<String> features = new ArrayList<>(totals.keySet());
        if (features.size() > MOST_FEATURES) {
            features.sort(Comparator.comparingDouble(feature -> -totals.getOrDefault(feature, 0.0)));
            features.subList(MOST_FEATURES, features.size()).clear();
        }
        Model fitted = all.getFirst().fit().model();
        String caption = "Under " + scope.quoted(model)
                + when(
                        model != scope.first(),
                        ", the first model in the table that has attention weights"
                                + when(scope.isSequence(), " as parameters"))
                + when(all.size() < scope.units().size(), ", for the fits that are better than guessing")
                + (fitted.learns()
                        ? ". A share is a feature's fitted weight"
                                + when(
                                        !fitted.is(Option.SCALE, "none"),
                                        ", with every feature scaled to run from 0 to 1")
                        : ". A share is a feature's weight allowing for its spread, so that units do not matter")
                + ", and a fit's shares sum to 1."
                + when(all.size() > 1, " Each dot is a fit, and the bar is the median.")
                + when(
                        !fitted.learns() && results.getFirst().fit().units().size() > 1,
                        " The spreads are those of each subject's first set.")
                + when(
                        totals.size() > features.size(),
                        " These are the " + features.size() + " most attended of " + totals.size() + " features.")
                + when(results.size() < all.size(), " An even sample of " + results.size() + " fits is drawn.");
        return new Figure(scope.name("attention"), "Attention shares", caption, () -> {
            double[][] values = features.stream()
                    .map(feature -> shares.stream()
                            .mapToDouble(own -> own.getOrDefault(feature, Double.NaN))
                            .toArray())
                    .toArray(double[][]::new);
            List<String> sets = results.stream().map(CheckedFit::set).toList();
            long kinds = sets.stream().distinct().count();
            return Charts.strips(features, values, "set", kinds > 1 && kinds <= MOST_SETS_COLOURED ? sets : List.of())
                    .scale("x", "limits", List.of(0, 1), "expand", List.of(0.02, 0))
                    .axes("share of attention", "");
        });
    }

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
                .filter(name -> isDrawn(model, name))
                .sorted(Comparator.comparing(name -> model.hasKind(name, Kind.EXEMPLAR)))
                .toList();
        List<String> names = every.subList(0, Math.min(every.size(), MOST_PARAMETERS));
        String caption = "The parameters of " + scope.quoted(best) + ", with 95% intervals from refits to responses"
                + " simulated from each fit. A wide interval means that the data say little of the parameter, however"
                + " well the model fits."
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
            for (int panel = 0; panel < names.size(); panel++) {
                String name = names.get(panel);
                for (int row = 0; row < results.size(); row++) {
                    Bootstrap.Interval interval = results.get(row)
                            .bootstrap()
                            .orElseThrow()
                            .intervals()
                            .get(name);
                    if (interval != null) {
                        ranges.row(
                                onAxis(model, name, interval.lower()),
                                onAxis(model, name, interval.upper()),
                                -row,
                                -row,
                                panel);
                        dots.row(onAxis(model, name, estimates.get(row).get(name)), -row, panel);
                    }
                }
            }
            return new Plot(Plot.WIDE, 50 + Math.ceilDiv(names.size(), 4) * (70 + 17 * results.size()))
                    .add(ranges, dots)
                    .panels(names.stream().map(name -> axisName(model, name)).toList(), 4, "free_x")
                    .rows(results.stream()
                            .map(result -> Words.join(result.subject(), result.set()))
                            .toList())
                    .scale("x", "expand", List.of(0.2, 0))
                    .axes(model.learns() ? "value" : "value, in the features' own units", "");
        });
    }

    /** Shares say what attention weights do, without their units; a choice of form is no quantity. */
    static boolean isDrawn(Model model, String parameter) {
        boolean hasShares = model.family().parameters().stream().anyMatch(each -> each.kind() == Kind.SHARE);
        return !(hasShares && model.hasKind(parameter, Kind.ATTENTION)) && !model.hasKind(parameter, Kind.CHOICE);
    }

    /** Scales may run to zero or infinity, and so are drawn by their logarithm. */
    static double onAxis(Model model, String parameter, double value) {
        return isScale(model, parameter) ? Math.log10(value) : value;
    }

    static String axisName(Model model, String parameter) {
        return when(isScale(model, parameter), "log10 ") + parameter;
    }

    private static boolean isScale(Model model, String parameter) {
        return model.hasKind(parameter, Kind.SCALE) || model.hasKind(parameter, Kind.SHARPNESS);
    }

    Figure testOfFit() {
        int most = Math.max(
                1, (int) (Charts.MOST_DOTS * scope.share() / scope.drawn().size()));
        String caption = "Each dot is a fit: the share of samples simulated from it that the model fits as badly as it"
                + " does the subject. Left of the dashed line (0.05) the model is rejected as a full account. A true"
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
