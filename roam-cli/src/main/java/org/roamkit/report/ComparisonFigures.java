package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.Measure;
import org.roamkit.numeric.Quantile;

/** The figures that set models against each other. */
record ComparisonFigures(Scope scope) {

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
        String caption = "Each dot is " + (isOfMany ? "a " + scope.subject() + "'s " : "the ") + Words.title(measure)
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
                            .mapToDouble(StretchedAxis::stretch)
                            .toArray())
                    .toArray(double[][]::new);
            Plot plot = Charts.strips(scope.titles(others), values).add(Charts.rule("vline", 0));
            return StretchedAxis.on(plot, "x", values)
                    .axes(Words.title(measure) + " less that of " + Labels.label(scope.quoted(first)), "");
        });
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
}
