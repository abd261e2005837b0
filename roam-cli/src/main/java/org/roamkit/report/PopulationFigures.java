package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.roamkit.fit.Fit;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Normal;
import org.roamkit.population.FreeModel.Link;
import org.roamkit.population.Interval;
import org.roamkit.population.PopulationFit;
import org.roamkit.population.PredictiveCheck;
import org.roamkit.population.PredictiveCheck.Aspect;
import org.roamkit.population.PredictiveCheck.Share;
import org.roamkit.population.Priors;
import org.roamkit.population.Quantity;
import org.roamkit.population.Quantity.Kind;

/** The figures in the report of one model's hierarchical fit. */
final class PopulationFigures {
    private static final int MOST_PARAMETERS = 12;
    private static final int MOST_CONDITIONS = 8;
    private static final int MOST_PEOPLE = 120;
    private static final int MOST_SHARES = 400;
    private static final int MOST_DIFFERENCES = 15;
    private static final int POINTS_OF_A_CURVE = 48;

    private final PopulationFit fit;
    private final List<String> parameters;
    private final List<String> conditions;
    private final String suffix;

    /** The suffix ends the name of each file. */
    PopulationFigures(PopulationFit fit, String suffix) {
        this.fit = fit;
        this.suffix = suffix;
        parameters =
                fit.posterior().parameters().stream().limit(MOST_PARAMETERS).toList();
        conditions = fit.conditions();
    }

    private String leftOut(boolean others) {
        return when(
                others || parameters.size() < fit.posterior().parameters().size(),
                " Only some are drawn; population.csv has all.");
    }

    Figure posteriors() {
        String caption =
                "On the free scale. Each solid curve shows where a value probably lies, given the data. The dashed one is its prior, at the same scale: where that lies flat along the floor, the data decide."
                        + leftOut(conditions.size() > MOST_CONDITIONS);
        return new Figure("posteriors" + suffix, "Priors and posteriors", caption, () -> {
            List<String> curves = new ArrayList<>(
                    conditions.size() == 1
                            ? List.of("mean")
                            : conditions.stream()
                                    .limit(MOST_CONDITIONS)
                                    .map(name -> "mean in " + name)
                                    .toList());
            int means = curves.size();
            curves.addAll(fit.posterior().participants().isWithin() ? List.of("sd", "sd_subject") : List.of("sd"));
            var posteriors = new Layer("line", "x", "y", PANEL, "color").with("size", 0.9);
            var priors = new Layer("line", "x", "y", PANEL)
                    .with("color", Palette.INK)
                    .with("linetype", "dashed")
                    .with("size", 0.5);
            List<String> titles = new ArrayList<>();
            for (boolean isMean : List.of(true, false)) {
                for (String name : parameters) {
                    List<Quantity> own = fit.sampled().stream()
                            .filter(each -> fit.parameter(each).equals(name) && (each.kind() == Kind.MEAN) == isMean)
                            .limit(MOST_CONDITIONS)
                            .toList();
                    int panel = titles.size();
                    titles.add((isMean ? "mean of " : "sd of ") + name);
                    for (int i = 0; i < own.size(); i++) {
                        density(own.get(i), posteriors, panel, isMean ? i : means + i);
                    }
                    prior(own, fit.posterior().priors().of(name), priors, panel);
                }
            }
            int across = Math.clamp(parameters.size(), 2, 4);
            return new Plot(parameters.size() == 1 ? 560 : Plot.WIDE, 90 + 170 * Math.ceilDiv(titles.size(), across))
                    .add(posteriors, priors)
                    .panels(titles, across, "free")
                    .key("", curves, "color")
                    .keyBelow()
                    .theme("legend_position", curves.size() == 2 ? "none" : "bottom")
                    .theme("axis_text_y", "blank")
                    .theme("axis_ticks_y", "blank")
                    .axes("", "density");
        });
    }

    private static double from(Quantity quantity) {
        double from = quantity.free().lower() - 1.5 * quantity.posteriorSd();
        return quantity.kind() == Kind.MEAN ? from : Math.max(0, from);
    }

    private static double to(Quantity quantity) {
        return quantity.free().upper() + 1.5 * quantity.posteriorSd();
    }

    /** A histogram, smoothed over each bin's neighbours. */
    private void density(Quantity quantity, Layer curve, int panel, int colour) {
        double from = from(quantity);
        double width = (to(quantity) - from) / POINTS_OF_A_CURVE;
        double[] heights = new double[POINTS_OF_A_CURVE];
        double[][] chains = quantity.draws(fit.posterior());
        for (double[] chain : chains) {
            for (double draw : chain) {
                int bin = (int) Math.floor((draw - from) / width);
                if (bin >= 0 && bin < heights.length) {
                    heights[bin] += 1 / (width * chains.length * chain.length);
                }
            }
        }
        for (int bin = 0; bin < heights.length; bin++) {
            double height = 0;
            for (int step = -2; step <= 2; step++) {
                height += (3 - Math.abs(step)) / 9.0 * heights[Math.clamp(bin + step, 0, heights.length - 1)];
            }
            curve.row(from + (bin + 0.5) * width, height, panel, colour);
        }
    }

    private static void prior(List<Quantity> beside, Priors.Prior prior, Layer curve, int panel) {
        double from = beside.stream().mapToDouble(PopulationFigures::from).min().orElseThrow();
        double to = beside.stream().mapToDouble(PopulationFigures::to).max().orElseThrow();
        for (int i = 0; i <= POINTS_OF_A_CURVE; i++) {
            double x = from + (to - from) * i / POINTS_OF_A_CURVE;
            double height = beside.getFirst().kind() == Kind.MEAN
                    ? Math.exp(Normal.logDensity((x - prior.centre()) / prior.spread())) / prior.spread()
                    : 2 * Math.exp(Normal.logDensity(x / prior.sdScale())) / prior.sdScale();
            curve.row(x, height, panel);
        }
    }

    Figure differences() {
        List<String> pairs =
                fit.all(Kind.DIFFERENCE, 0).stream().map(fit::condition).toList();
        List<String> shown = pairs.subList(0, Math.min(pairs.size(), MOST_DIFFERENCES));
        String caption =
                "The first condition's mean less the second's, on the free scale, with its 95% interval. An interval that crosses the dashed line is no clear difference"
                        + when(pairs.size() > 1, ", and with several pairs nor is one that only just misses it") + "."
                        + leftOut(shown.size() < pairs.size());
        return new Figure("differences" + suffix, "Differences", caption, () -> {
            var bars = new Layer("segment", "x", "xend", "y", "yend", PANEL, "color").with("size", 1.2);
            var dots = new Layer("point", "x", "y", PANEL, "color").with("size", 4);
            for (int p = 0; p < parameters.size(); p++) {
                List<Quantity> own = fit.all(Kind.DIFFERENCE, p);
                for (int row = 0; row < shown.size(); row++) {
                    Interval free = own.get(row).free();
                    int colour = fit.clear().contains(own.get(row)) ? 1 : 0;
                    bars.row(free.lower(), free.upper(), -row, -row, p, colour);
                    dots.row(free.middle(), -row, p, colour);
                }
            }
            int height = 30 + (70 + Charts.ROW * shown.size()) * Math.ceilDiv(parameters.size(), 4);
            return new Plot(Plot.WIDE, height)
                    .add(bars, dots, Charts.rule("vline", 0))
                    .rows(shown)
                    .key("", List.of("not clear", "clear"), "color")
                    .panels(parameters, 4, "free_x")
                    .axes("difference", "");
        });
    }

    Figure people(List<Fit> alone) {
        String caption = "In your own units, from the lowest up" + when(conditions.size() > 1, " in each condition")
                + ". A dot and its bar are a person's posterior median and 95% interval. A cross is the maximum-likelihood estimate from their responses alone, and a triangle one that lies beyond the edge, perhaps at infinity. The fewer the trials, the further a dot is drawn from its cross toward the other people."
                + leftOut(alone.size() > MOST_PEOPLE);
        return new Figure("people" + suffix, "Each person, in the population and alone", caption, () -> {
            var marks = new People(
                    new Layer("segment", "x", "xend", "y", "yend", PANEL, "color")
                            .with("size", 0.7)
                            .with("alpha", 0.6)
                            .with("show_legend", false),
                    new Layer("point", "x", "y", PANEL, "color").with("size", 2.2),
                    new Layer("point", "x", "y", PANEL)
                            .with("shape", 4)
                            .with("size", 2)
                            .with("stroke", 0.7)
                            .with("color", Palette.INK),
                    List.of(edge(25), edge(24)));
            List<Parameters> own = alone.stream().map(Fit::parameters).toList();
            List<String> titles = IntStream.range(0, parameters.size())
                    .mapToObj(p -> draw(p, own, marks))
                    .toList();
            int across = alone.size() > 40 ? 1 : 2;
            var plot = new Plot(Plot.WIDE, 70 + 190 * Math.ceilDiv(titles.size(), across))
                    .add(marks.bars, marks.dots, marks.crosses, marks.edges.getFirst(), marks.edges.getLast())
                    .panels(titles, across, "free")
                    .key("condition", conditions, "color")
                    .scale("x", "expand", List.of(0.01, 0))
                    .theme("axis_text_x", "blank")
                    .theme("axis_ticks_x", "blank")
                    .theme("panel_grid_major_x", "blank")
                    .axes("people", "");
            return conditions.size() == 1 ? plot.theme("legend_position", "none") : plot.keyBelow();
        });
    }

    /** @param edges for values below a panel, and above it */
    private record People(Layer bars, Layer dots, Layer crosses, List<Layer> edges) {}

    private static Layer edge(int shape) {
        return new Layer("point", "x", "y", PANEL)
                .with("shape", shape)
                .with("size", 2.4)
                .with("color", Palette.INK)
                .with("fill", Palette.INK);
    }

    /** Draws one parameter's panel, and returns its title. */
    private String draw(int parameter, List<Parameters> alone, People marks) {
        String name = parameters.get(parameter);
        Link link = fit.posterior().free().link(parameter);
        boolean isLog = link == Link.LOG || link == Link.LOGIT_OF_LOG;
        DoubleUnaryOperator axis = isLog ? Math::log10 : DoubleUnaryOperator.identity();
        int[] conditionOf = fit.posterior().participants().conditionOf();
        List<Quantity> shown = Charts.sample(
                fit.all(Kind.SUBJECT, parameter).stream()
                        .sorted(Comparator.comparingInt((Quantity each) -> conditionOf[each.place()])
                                .thenComparingDouble(each -> each.value().middle()))
                        .toList(),
                MOST_PEOPLE);
        double least = axis.applyAsDouble(
                shown.stream().mapToDouble(each -> each.value().lower()).min().orElseThrow());
        double most = axis.applyAsDouble(
                shown.stream().mapToDouble(each -> each.value().upper()).max().orElseThrow());
        double margin = 0.2 * (most - least);
        for (int x = 0; x < shown.size(); x++) {
            Interval value = shown.get(x).value();
            int unit = shown.get(x).place();
            marks.bars.row(
                    x,
                    x,
                    axis.applyAsDouble(value.lower()),
                    axis.applyAsDouble(value.upper()),
                    parameter,
                    conditionOf[unit]);
            marks.dots.row(x, axis.applyAsDouble(value.middle()), parameter, conditionOf[unit]);
            double own = axis.applyAsDouble(alone.get(unit).values().getOrDefault(name, Double.NaN));
            if (!Double.isNaN(own)) {
                double y = Math.clamp(own, least - margin, most + margin);
                (y == own ? marks.crosses : marks.edges.get(own < y ? 0 : 1)).row(x, y, parameter);
            }
        }
        return isLog ? "log10 of " + name : name;
    }

    Figure stimuli(PredictiveCheck check) {
        List<Share> shares = check.shares(Aspect.STIMULI);
        List<String> categories =
                fit.posterior().participants().sets().getFirst().categories();
        String what =
                categories.size() == 2 ? "share of " + categories.getFirst() + " responses" : "share of a response";
        String caption = "Each dot is " + (categories.size() == 2 ? "a stimulus" : "one response to one stimulus")
                + ", with all people together; rarely answered stimuli are pooled. Its bar spans 95% of the simulated studies. If the model is right, about 19 in 20 bars cross the dashed diagonal."
                + when(shares.size() > MOST_SHARES, " Only some are drawn.");
        return new Figure("check-stimuli" + suffix, "Observed against simulated responses", caption, () -> {
            var bars = new Layer("segment", "x", "xend", "y", "yend", PANEL)
                    .with("color", Palette.GREY)
                    .with("size", 0.5);
            var dots = new Layer("point", "x", "y", PANEL, "color").with("size", 2.4);
            for (Share each : Charts.sample(shares, MOST_SHARES)) {
                bars.row(
                        each.simulated().lower(),
                        each.simulated().upper(),
                        each.observed(),
                        each.observed(),
                        each.condition());
                dots.row(each.simulated().middle(), each.observed(), each.condition(), each.isOutside() ? 1 : 0);
            }
            return checked(bars, dots).add(Charts.diagonal()).axes("simulated " + what, "observed");
        });
    }

    Figure blocks(PredictiveCheck check) {
        String caption =
                "Each dot is the share of right answers in a block, with all people together. The band spans 95% of the simulated studies.";
        return new Figure("check-blocks" + suffix, "Observed against simulated learning", caption, () -> {
            var band = new Layer("ribbon", "x", "ymin", "ymax", PANEL)
                    .with("fill", Palette.GREY)
                    .with("alpha", 0.35)
                    .with("size", 0);
            var dots = new Layer("point", "x", "y", PANEL, "color").with("size", 2.8);
            for (Share each : Charts.sample(check.shares(Aspect.BLOCKS), MOST_SHARES)) {
                band.row(
                        each.group(), each.simulated().lower(), each.simulated().upper(), each.condition());
                dots.row(each.group(), each.observed(), each.condition(), each.isOutside() ? 1 : 0);
            }
            return checked(band, dots).axes("block", "share right");
        });
    }

    private Plot checked(Layer simulated, Layer observed) {
        return Charts.panels(conditions, 4, "fixed")
                .add(simulated, observed)
                .key("", List.of("within 95%", "outside"), "color");
    }
}
