package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.RandomEffects;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.Model;
import org.roamkit.numeric.Quantile;

/** The figures that set models against each other. */
record ComparisonFigures(Scope scope) {

    /** Where models with given exemplars stand among those with M fitted ones. */
    private static final int NONE = 0;

    private static final int ALL = Integer.MAX_VALUE;

    Figure aicDifferences() {
        return differences(
                Measure.AIC,
                "aic-differences",
                "AIC differences by subject",
                "A difference under 2 is slight, and one over 10 is strong.");
    }

    Figure crossValidation(int folds) {
        return differences(
                Measure.HELD_OUT,
                "cross-validation",
                "Cross-validation",
                "Each model was fitted " + folds + " times, each time without the responses to some of the stimuli,"
                        + " and scored on those. This needs no count of parameters: a model that wins on −ln L but"
                        + " loses here was fitting noise.");
    }

    private Figure differences(Measure measure, String name, String title, String reading) {
        int best = scope.best(measure);
        String winner = scope.specs().get(best);
        List<double[]> subjects =
                Charts.sample(Arrays.asList(scope.comparison().by(measure).values()), Math.max(1, (int)
                        (Charts.MOST_DOTS * scope.share() / scope.specs().size())));
        String caption = "Each dot is " + (scope.subjects() == 1 ? "the" : "a") + " subject's "
                + ComparisonTables.title(measure)
                + " under a model, less that under " + winner + when(scope.subjects() > 1, "; the bar is the median")
                + ". Right of the dashed line, " + winner + " does better. " + reading
                + " The axis is stretched near 0."
                + when(
                        subjects.size() < scope.subjects(),
                        " An even sample of " + subjects.size() + " subjects is drawn.");
        return new Figure(scope.name(name), title, caption, () -> {
            List<Integer> others = IntStream.range(0, scope.specs().size())
                    .filter(m -> m != best)
                    .boxed()
                    .sorted(Comparator.comparingDouble(m ->
                            scope.comparison().by(measure).standings().get(m).meanRank()))
                    .toList();
            double[][] values = others.stream()
                    .map(m -> subjects.stream()
                            .mapToDouble(own -> stretch(own[m] - own[best]))
                            .toArray())
                    .toArray(double[][]::new);
            Plot plot = Charts.strips(others.stream().map(scope.specs()::get).toList(), values)
                    .add(Charts.rule("vline", 0));
            return stretchedAxis(plot, values)
                    .axes(ComparisonTables.title(measure) + " less that of " + Plot.label(winner), "");
        });
    }

    /** Linear near 0 and logarithmic far from it, so that one hopeless model does not squash the close contests. */
    private static double stretch(double difference) {
        return Math.copySign(Math.log1p(Math.abs(difference) / 4), difference);
    }

    private static Plot stretchedAxis(Plot plot, double[][] values) {
        var extent = Arrays.stream(values)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        double least = Math.min(extent.getMin(), stretch(-2));
        double most = Math.max(extent.getMax(), stretch(2));
        double reach = Math.max(-least, most);
        DoubleStream steps = reach < stretch(1000)
                ? DoubleStream.of(2, 5, 10, 20, 50, 100, 200, 500, 1000)
                : DoubleStream.iterate(
                        10, step -> stretch(step) < reach + 1, step -> step * Math.pow(10, Math.ceil(reach / 14)));
        double[] breaks = DoubleStream.concat(DoubleStream.of(0), steps.flatMap(step -> DoubleStream.of(-step, step)))
                .filter(each -> stretch(each) >= least && stretch(each) <= most)
                .sorted()
                .toArray();
        return plot.scale("x", "limits", List.of(least, most))
                .scale(
                        "x",
                        "breaks",
                        Arrays.stream(breaks)
                                .map(ComparisonFigures::stretch)
                                .boxed()
                                .toList())
                .scale(
                        "x",
                        "labels",
                        Arrays.stream(breaks)
                                .mapToObj(each ->
                                        Math.abs(each) < 1e6 ? Words.number(each, 0) : Words.significant(each, 1))
                                .toList());
    }

    /** The paper's central picture; there is none if all the models store as many exemplars. */
    Optional<Figure> storedExemplars() {
        List<Integer> places = scope.models().stream()
                .map(ComparisonFigures::stored)
                .distinct()
                .sorted()
                .toList();
        String caption = "How the fit changes with what a model remembers of each category: nothing but a rule, a"
                + " prototype, M fitted exemplars, or every training exemplar. Lower is better"
                + when(scope.subjects() > 1, "; points are medians over subjects")
                + ". Fitting more exemplars lowers −ln L; AIC shows whether they are worth their parameters.";
        return places.size() < 2
                ? Optional.empty()
                : Optional.of(new Figure(
                        scope.name("stored-exemplars"),
                        "Fit against stored exemplars",
                        caption,
                        () -> storedExemplars(places)));
    }

    private Plot storedExemplars(List<Integer> places) {
        List<Model> models = scope.models();
        List<String> series =
                models.stream().map(ComparisonFigures::series).distinct().toList();
        List<Measure> measures = new ArrayList<>(List.of(Measure.NLL, Measure.AIC, Measure.HELD_OUT));
        measures.retainAll(scope.comparison().rankings().keySet());
        var points = new Layer("point", "x", "y", PANEL, "fill", "shape")
                .with("color", Palette.INK)
                .with("stroke", 0.6)
                .with("size", 4.5);
        var lines =
                new Layer("line", "x", "y", PANEL, "color").with("size", 0.9).with("show_legend", false);
        for (int panel = 0; panel < measures.size(); panel++) {
            for (int m = 0; m < models.size(); m++) {
                Model model = models.get(m);
                List<Model> beside = models.stream()
                        .filter(other -> stored(other) == stored(model))
                        .toList();
                double offset =
                        (beside.indexOf(model) - (beside.size() - 1) / 2.0) * Math.min(0.14, 0.7 / beside.size());
                double x = places.indexOf(stored(model)) + offset;
                double y = scope.comparison()
                        .by(measures.get(panel))
                        .standings()
                        .get(m)
                        .median();
                int own = series.indexOf(series(model));
                points.row(x, y, panel, own, own);
                if (model.stored() > 0) {
                    lines.row(x, y, panel, own);
                }
            }
        }
        return new Plot(Plot.WIDE, Math.max(340, 90 + 24 * Math.min(series.size(), 15)))
                .add(lines, points)
                .panels(measures.stream().map(ComparisonTables::title).toList(), measures.size(), "free_y")
                .columns(places.stream()
                        .map(m -> m == NONE ? "none" : m == ALL ? "all" : m.toString())
                        .toList())
                .key("model", series, "fill", "shape", "color")
                .axes("exemplars stored for each category", scope.subjects() > 1 ? "median over subjects" : "value");
    }

    private static int stored(Model model) {
        return switch (model.name()) {
            case "gcm", "adm" -> ALL;
            case "wpsm", "wpm" -> 1;
            default -> model.stored();
        };
    }

    /** Models that differ only in their number of fitted exemplars lie on one line. */
    private static String series(Model model) {
        int options = model.spec().indexOf(':');
        return model.stored() == 0
                ? model.spec()
                : model.name() + "M" + (options < 0 ? "" : model.spec().substring(options));
    }

    Figure criteria() {
        Comparison comparison = scope.comparison();
        String caption = "The first three panels give how far a model lies above "
                + (scope.subjects() == 1 ? "the lowest" : "each subject's lowest, as the median over subjects")
                + ", so shorter is better. AICc and BIC charge more for a parameter than AIC does, at all but the"
                + " smallest numbers of trials; trust a winner on which they agree. The Akaike weight is a model's share of the evidence among these models"
                + when(scope.subjects() > 1, ", averaged over subjects") + ", so longer is better.";
        return new Figure(
                scope.name("criteria"),
                "AIC, AICc, BIC and Akaike weights",
                caption,
                () -> Charts.bars(
                        scope.specs(),
                        List.of(
                                "AIC above the lowest",
                                "AICc above the lowest",
                                "BIC above the lowest",
                                "Akaike weight"),
                        new double[][] {
                            excess(Measure.AIC), excess(Measure.AICC), excess(Measure.BIC), comparison.akaikeWeights()
                        },
                        new int[] {1, 1, 1, 2}));
    }

    private double[] excess(Measure measure) {
        double[][] values = scope.comparison().by(measure).values();
        double[] lowest = Arrays.stream(values)
                .mapToDouble(own -> Arrays.stream(own).min().orElseThrow())
                .toArray();
        return IntStream.range(0, scope.specs().size())
                .mapToDouble(m -> Quantile.median(IntStream.range(0, values.length)
                        .mapToDouble(s -> values[s][m] - lowest[s])
                        .toArray()))
                .toArray();
    }

    Figure randomEffects() {
        RandomEffects effects = scope.comparison().randomEffects();
        String caption = "People may differ in their model. Left, the share of the population estimated to follow each."
                + " Right, the probability that it is the most frequent, allowing that all differences may be chance"
                + " (which has probability " + Words.number(effects.omnibusRisk(), 2)
                + " here); above 0.95 is a clear winner.";
        return new Figure(
                scope.name("random-effects"),
                "Random-effects model selection",
                caption,
                () -> Charts.bars(
                        scope.specs(),
                        List.of("frequency in the population", "protected exceedance probability"),
                        new double[][] {
                            effects.frequency(),
                            IntStream.range(0, scope.specs().size())
                                    .mapToDouble(effects::protectedExceedance)
                                    .toArray()
                        },
                        new int[] {2, 2}));
    }

    /** Each fit in every further space against the same fit in the first. */
    static Figure spaces(StudyFits fits) {
        List<String> spaces = fits.spaces();
        int each = fits.results().size() / spaces.size();
        List<Integer> shown =
                Charts.sample(IntStream.range(0, each).boxed().toList(), Math.max(1, Charts.MOST_DOTS / spaces.size()));
        String caption = "Each dot is one model's fit to one subject. Below the diagonal, the fit is worse than in "
                + spaces.getFirst() + "."
                + when(shown.size() < each, " An even sample of " + shown.size() + " fits is drawn.");
        return new Figure("spaces", "The same fits in each space", caption, () -> {
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.5)
                    .with("size", 2.4);
            for (int space = 1; space < spaces.size(); space++) {
                for (int i : shown) {
                    dots.row(
                            Measure.VARIANCE.of(fits.results().get(i)),
                            Measure.VARIANCE.of(fits.results().get(space * each + i)),
                            space - 1);
                }
            }
            return Charts.panels(spaces.subList(1, spaces.size()), 3, "fixed")
                    .add(dots, Charts.diagonal())
                    .axes("% variance explained in " + Plot.shorten(spaces.getFirst(), 30), "% variance explained");
        });
    }
}
