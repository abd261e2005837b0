package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.inference.Bootstrap.Interval;
import org.roamkit.inference.Factors;
import org.roamkit.inference.Strategies;
import org.roamkit.inference.Strategies.Group;
import org.roamkit.inference.Strategies.Transition;

/** The figures of who uses which strategy. */
final class StrategyFigures {
    /** More lines than this could not be told apart. */
    private static final int MOST_SERIES = 8;

    private static final int MOST_STEPS = 24;
    private static final double HALF_BAR = 0.14;

    private final Strategies strategies;
    private final Factors factors;
    private final String suffix;
    private final List<String> titles;

    /** The factor that runs along the x axis, such as the block; -1 if nobody is in two groups. */
    private final int along;

    /** The factors that tell one line, or row, from another. */
    private final List<Integer> others;

    private final List<String> series;
    private final List<String> steps;
    private final List<Group> drawn;

    StrategyFigures(Strategies strategies, String suffix) {
        this.strategies = strategies;
        this.suffix = suffix;
        factors = strategies.factors();
        titles = strategies.titles();
        along = factors.within().stream()
                .reduce((one, other) -> factors.isNumbered(one) && !factors.isNumbered(other) ? one : other)
                .orElse(-1);
        others = Factors.without(factors.all(), along);
        series = strategies.groups().stream()
                .map(group -> seriesOf(group.place()))
                .distinct()
                .limit(along < 0 ? MOST_STEPS : MOST_SERIES)
                .toList();
        steps = along < 0
                ? List.of()
                : factors.levels().get(along).stream().limit(MOST_STEPS).toList();
        drawn = strategies.groups().stream()
                .filter(group -> isDrawn(group.place()))
                .toList();
    }

    private String seriesOf(List<String> place) {
        return others.isEmpty() ? "all subjects" : factors.label(others, place);
    }

    private boolean isDrawn(List<String> place) {
        return series.contains(seriesOf(place)) && (along < 0 || steps.contains(place.get(along)));
    }

    private String rest(String file) {
        return when(
                drawn.size() < strategies.groups().size(),
                " " + drawn.size() + " of " + strategies.groups().size() + " groups are drawn; " + file + " has all.");
    }

    Figure shares() {
        String caption = "The share of subjects for whom each model is best by "
                + strategies.whole().criterion().title() + ", with its 95% interval. The shares depend on which models"
                + " were fitted, since models that are alike divide their subjects." + rest("strategies.csv");
        return new Figure(
                "strategies" + suffix, "The shares of the strategies", caption, along < 0 ? this::rows : this::curves);
    }

    private Plot rows() {
        var points =
                new Layer("point", "x", "y", PANEL).with("color", Palette.BLUE).with("size", 4);
        var intervals = new Layer("segment", "x", "xend", "y", "yend", PANEL).with("color", Palette.BLUE);
        for (int row = 0; row < drawn.size(); row++) {
            for (int s = 0; s < titles.size(); s++) {
                Interval interval = drawn.get(row).interval(s);
                points.row(100 * drawn.get(row).share(s), -row, s);
                intervals.row(100 * interval.lower(), 100 * interval.upper(), -row, -row, s);
            }
        }
        int down = Math.ceilDiv(titles.size(), 4);
        return new Plot(Plot.WIDE, Charts.MARGINS + down * (Charts.ROW * drawn.size() + 40))
                .add(points, intervals)
                .panels(titles, Math.ceilDiv(titles.size(), down), "fixed")
                .rows(series)
                .scale("x", "limits", List.of(0, 100))
                .axes("% of subjects", "");
    }

    private Plot curves() {
        var points = new Layer("point", "x", "y", PANEL, "color").with("size", 3);
        var lines =
                new Layer("line", "x", "y", PANEL, "color").with("size", 0.8).with("show_legend", false);
        var intervals = new Layer("segment", "x", "xend", "y", "yend", PANEL, "color")
                .with("alpha", 0.45)
                .with("show_legend", false);
        for (Group group : drawn) {
            int own = series.indexOf(seriesOf(group.place()));
            double x = steps.indexOf(group.place().get(along))
                    + (own - (series.size() - 1) / 2.0) * Math.min(0.12, 0.6 / series.size());
            for (int s = 0; s < titles.size(); s++) {
                Interval interval = group.interval(s);
                points.row(x, 100 * group.share(s), s, own);
                intervals.row(x, x, 100 * interval.lower(), 100 * interval.upper(), s, own);
                if (factors.isNumbered(along)) {
                    lines.row(x, 100 * group.share(s), s, own);
                }
            }
        }
        return panels(titles)
                .add(points, intervals, lines)
                .key("", series, "color")
                .keyBelow()
                .scale("y", "limits", List.of(0, 100))
                .axes(factors.names().get(along), "% of subjects");
    }

    /** Panels that are wide enough for the names of the steps. */
    private Plot panels(List<String> names) {
        int letters = steps.stream().mapToInt(step -> step.length() + 2).sum();
        int down = Math.ceilDiv(names.size(), Math.clamp(130 / letters, 1, 3));
        return new Plot(Plot.WIDE, Charts.MARGINS + 30 + 240 * down)
                .panels(names, Math.ceilDiv(names.size(), down), "fixed")
                .columns(steps);
    }

    Optional<Figure> transitions() {
        List<Transition> moves = strategies.transitions().stream()
                .filter(each -> each.factor() == along && isDrawn(each.from()) && isDrawn(each.to()))
                .toList();
        if (moves.isEmpty()) {
            return Optional.empty();
        }
        String step = factors.names().get(along);
        String caption =
                "Each bar divides a group's subjects by their best model, in the order of the key from the bottom up. A band joins the same people in"
                        + " successive groups; it is as thick as they are many, and has the colour of the model that they came"
                        + " from. Where two models fit about equally well, a change between them may be chance."
                        + rest("transitions.csv");
        return Optional.of(new Figure(
                "transitions" + suffix,
                "Changes of strategy from one " + step + " to the next",
                caption,
                () -> flows(moves)));
    }

    private Plot flows(List<Transition> moves) {
        var bars = new Layer("rect", "xmin", "xmax", "ymin", "ymax", PANEL, "fill").with("size", 0);
        Map<List<String>, int[]> floors = new HashMap<>();
        for (Group group : drawn) {
            int x = steps.indexOf(group.place().get(along));
            int[] floor = new int[titles.size() + 1];
            for (int s = 0; s < titles.size(); s++) {
                floor[s + 1] = floor[s] + group.counts()[s];
                bars.row(
                        x - HALF_BAR, x + HALF_BAR, floor[s], floor[s + 1], series.indexOf(seriesOf(group.place())), s);
            }
            floors.put(group.place(), floor);
        }
        var bands = new Layer("polygon", "x", "y", "group", PANEL, "fill")
                .with("size", 0)
                .with("alpha", 0.35)
                .with("show_legend", false);
        int band = 0;
        for (Transition move : moves) {
            int[] leaving = floors.getOrDefault(move.from(), new int[0]).clone();
            int[] arriving = floors.getOrDefault(move.to(), new int[0]).clone();
            double left = steps.indexOf(move.from().get(along)) + HALF_BAR;
            double right = steps.indexOf(move.to().get(along)) - HALF_BAR;
            int panel = series.indexOf(seriesOf(move.from()));
            for (int from = 0; from < titles.size(); from++) {
                for (int to = 0; to < titles.size(); to++) {
                    int people = move.counts()[from][to];
                    if (people > 0) {
                        bands.row(left, leaving[from], band, panel, from)
                                .row(right, arriving[to], band, panel, from)
                                .row(right, arriving[to] + people, band, panel, from)
                                .row(left, leaving[from] + people, band++, panel, from);
                        leaving[from] += people;
                        arriving[to] += people;
                    }
                }
            }
        }
        return panels(series)
                .add(bars, bands)
                .key("best model", titles, "fill")
                .theme("panel_grid", "blank")
                .axes(factors.names().get(along), "subjects");
    }
}
