package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.Measure;
import org.roamkit.inference.StudyFits;
import org.roamkit.model.Model;
import org.roamkit.numeric.Quantile;

/** The figures that set models against each other. */
record ComparisonFigures(Scope scope) {

    /** Where models with given exemplars stand among those with M fitted ones. */
    private static final int NONE = 0;

    private static final int ALL = Integer.MAX_VALUE;

    /** What the verdict's tests were on. */
    Figure differences() {
        Criterion criterion = scope.verdict().criterion();
        return differences(
                criterion.measure(),
                criterion + "-differences",
                "Differences by " + criterion.title(),
                when(criterion != Criterion.CV, "A difference under 2 is slight, and one over 10 is strong. "));
    }

    Figure crossValidation(int folds) {
        return differences(
                Measure.HELD_OUT,
                "cross-validation",
                "Cross-validation",
                "Each model was fitted " + folds + " times, each time without the responses to some of the "
                        + (scope.isSequence() ? "trials, whose feedback it still had," : "stimuli,")
                        + " and scored on those. This needs no count of parameters: a model that wins on −ln L but"
                        + " loses here was fitting noise. ");
    }

    private Figure differences(Measure measure, String name, String title, String reading) {
        int first = scope.first();
        List<Integer> others =
                scope.verdict().inOrder().stream().filter(m -> m != first).toList();
        int most = Math.max(1, (int) (Charts.MOST_DOTS * scope.share() / others.size()));
        boolean isOfMany = scope.subjects() > 1;
        String caption =
                "Each dot is " + (isOfMany ? "a " + scope.subject() + "'s " : "the ") + ComparisonTables.title(measure)
                        + " under a model, less that under " + scope.quoted(first)
                        + when(
                                isOfMany && scope.verdict().winner().isEmpty(),
                                ", which serves as the reference but is no clear winner")
                        + ". Right of the dashed line, " + scope.quoted(first) + " does better. "
                        + when(
                                isOfMany,
                                "The bar is the median. As in the tests, a model's row leaves out those whom neither of the"
                                        + " two explains better than guessing. ")
                        + reading + "The axis is stretched near 0."
                        + when(most < scope.subjects(), " An even sample of up to " + most + " subjects is drawn.");
        return new Figure(scope.name(name), title, caption, () -> {
            double[][] all = scope.verdict().values(measure);
            double[][] values = others.stream()
                    .map(m -> isOfMany && m != scope.lineup().guess()
                            ? Arrays.stream(scope.verdict().leads(first, m, measure))
                            : Arrays.stream(all).mapToDouble(own -> own[m] - own[first]))
                    .map(leads -> Charts.sample(leads.boxed().toList(), most).stream()
                            .mapToDouble(ComparisonFigures::stretch)
                            .toArray())
                    .toArray(double[][]::new);
            Plot plot = Charts.strips(scope.titles(others), values).add(Charts.rule("vline", 0));
            return stretchedAxis(plot, "x", values)
                    .axes(ComparisonTables.title(measure) + " less that of " + Plot.label(scope.quoted(first)), "");
        });
    }

    /** Linear near 0 and logarithmic far from it, so that one hopeless model does not squash the close contests. */
    static double stretch(double difference) {
        return Math.copySign(Math.log1p(Math.abs(difference) / 4), difference);
    }

    static Plot stretchedAxis(Plot plot, String axis, double[][] values) {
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
        return plot.scale(axis, "limits", List.of(least, most))
                .scale(
                        axis,
                        "breaks",
                        Arrays.stream(breaks)
                                .map(ComparisonFigures::stretch)
                                .boxed()
                                .toList())
                .scale(
                        axis,
                        "labels",
                        Arrays.stream(breaks)
                                .mapToObj(each ->
                                        Math.abs(each) < 1e6 ? Words.number(each, 0) : Words.significant(each, 1))
                                .toList());
    }

    /** The paper's central picture; there is none if all the models store as many exemplars. Learners have {@link TraceLimits}. */
    Optional<Figure> storedExemplars() {
        List<Integer> places = models().stream()
                .map(ComparisonFigures::stored)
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
                        scope.name("stored-exemplars"),
                        "Fit against stored exemplars",
                        caption,
                        () -> storedExemplars(places)));
    }

    private Plot storedExemplars(List<Integer> places) {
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
                .panels(measures.stream().map(ComparisonTables::title).toList(), measures.size(), "free_y")
                .columns(places.stream()
                        .map(m -> m == NONE ? "none" : m == ALL ? "all" : m.toString())
                        .toList())
                .key("model", series, scope.looks(firstOfSeries), "fill", "shape", "color")
                .axes(
                        "exemplars stored for each category",
                        scope.subjects() > 1 ? "median over " + scope.subject() + "s" : "value");
    }

    private Model model(int position) {
        return scope.units().getFirst().of(position).fit().model();
    }

    private List<Model> models() {
        return scope.lineup().rivals().stream().map(this::model).toList();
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
        return model(position).stored() == 0 ? title : title.replaceFirst("\\d+ (\\D*?exemplar)s?", "M $1s");
    }

    Figure criteria() {
        List<Integer> models = scope.verdict().inOrder();
        String caption = "The first three panels give how far a model lies above "
                + (scope.subjects() == 1
                        ? "the lowest"
                        : "each " + scope.subject() + "'s lowest, as the median over them")
                + ", so shorter is better. AICc and BIC charge more for a parameter than AIC does, at all but the"
                + " smallest numbers of trials; where BIC would name other models, the verdict says so. The Akaike weight is a model's share of the evidence among these models"
                + when(scope.subjects() > 1, ", averaged over " + scope.subject() + "s") + ", so longer is better.";
        return new Figure(
                scope.name("criteria"),
                "AIC, AICc, BIC and Akaike weights",
                caption,
                () -> Charts.bars(
                        scope.titles(models),
                        List.of(
                                "AIC above the lowest",
                                "AICc above the lowest",
                                "BIC above the lowest",
                                "Akaike weight"),
                        new double[][] {
                            excess(Measure.AIC),
                            excess(Measure.AICC),
                            excess(Measure.BIC),
                            each(scope.comparison()::akaikeWeight)
                        },
                        new int[] {1, 1, 1, 2}));
    }

    private double[] excess(Measure measure) {
        double[][] values = scope.verdict().values(measure);
        double[] lowest = Arrays.stream(values)
                .mapToDouble(own -> Arrays.stream(own).min().orElseThrow())
                .toArray();
        return each(m -> Quantile.median(IntStream.range(0, values.length)
                .mapToDouble(s -> values[s][m] - lowest[s])
                .toArray()));
    }

    /** A number for each model and for guessing, in the verdict's order. */
    private double[] each(ToDoubleFunction<Integer> ofModel) {
        return scope.verdict().inOrder().stream().mapToDouble(ofModel).toArray();
    }

    Figure randomEffects() {
        Comparison comparison = scope.comparison();
        String caption = "People may differ in their model. Left, the share of the population estimated to follow each."
                + " Right, the probability that it is the most frequent, allowing that all differences may be chance"
                + " (which has probability "
                + Words.p(comparison.randomEffects().omnibusRisk())
                + " here). Both depend on which other models were fitted, since models that are alike divide their share;"
                + " so they describe the subjects, and do not name the winner.";
        return new Figure(
                scope.name("random-effects"),
                "Random-effects model selection",
                caption,
                () -> Charts.bars(
                        scope.titles(scope.verdict().inOrder()),
                        List.of("frequency in the population", "protected exceedance probability"),
                        new double[][] {each(comparison::frequency), each(comparison::protectedExceedance)},
                        new int[] {2, 2}));
    }

    /** Each fit in every further space against the same fit in the first. */
    static Figure spaces(StudyFits fits) {
        List<String> spaces = fits.spaces();
        List<List<CheckedFit>> results =
                fits.verdicts().wholes().stream().map(StudyFits::placed).toList();
        int each = results.getFirst().size();
        List<Integer> shown =
                Charts.sample(IntStream.range(0, each).boxed().toList(), Math.max(1, Charts.MOST_DOTS / spaces.size()));
        String caption =
                "Each dot is one model's fit to the same responses in two spaces. Below the diagonal, the fit is worse than in "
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
                            Measure.VARIANCE.of(results.getFirst().get(i)),
                            Measure.VARIANCE.of(results.get(space).get(i)),
                            space - 1);
                }
            }
            return Charts.panels(spaces.subList(1, spaces.size()), 3, "fixed")
                    .add(dots, Charts.diagonal())
                    .axes("% variance explained in " + Plot.shorten(spaces.getFirst(), 30), "% variance explained");
        });
    }
}
