package org.roamkit.report;

import static org.roamkit.report.Charts.MOST_DOTS;
import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.ScaleResult.TaskAgreement;
import org.roamkit.scaling.Shepard;

/** The figures of a scaling. All but the scree plot are of the number of dimensions that space.csv holds. */
record ScaleFigures(ScaleResult result) {
    private static final int MOST_PANELS = 12;
    private static final int MOST_SETS = 4;

    private static final int MOST_NAMED = 40;
    private static final int MOST_LINES = 200;
    private static final int BINS = 50;

    /** Spaces that set a name off from its dot, after a mark that keeps them from being trimmed. */
    private static final String BESIDE = "\u200b\u00a0\u00a0\u00a0";

    List<Solution> main() {
        return result.solutions().stream()
                .filter(each -> each.embedding().dims() == result.mainDims())
                .toList();
    }

    String title(Solution solution) {
        var unit = solution.unit();
        return Words.join(
                unit.subject(),
                unit.set(),
                when(result.tasks().size() > 1 || unit.subject().isEmpty(), unit.task()));
    }

    private static String sampled(int shown, int all, String what) {
        return when(
                shown < all, " An even sample of " + shown + " of the " + Prose.whole(all) + " " + what + " is drawn.");
    }

    /** For each set, the first two dimensions and then the next two. */
    List<Figure> configurations() {
        Map<String, List<Solution>> bySet = main().stream()
                .collect(Collectors.groupingBy(each -> each.unit().set(), LinkedHashMap::new, Collectors.toList()));
        List<List<Solution>> sets = Charts.sample(List.copyOf(bySet.values()), MOST_SETS);
        List<Figure> figures = new ArrayList<>();
        for (List<Solution> all : sets) {
            List<Solution> shown = Charts.sample(all, MOST_PANELS);
            int dims = shown.stream()
                    .mapToInt(each -> each.configuration().dimensions().size())
                    .min()
                    .orElseThrow();
            boolean hasTarget = shown.getFirst().match().isPresent();
            String caption = (hasTarget
                            ? "Dots are the stimuli as scaled and aligned, each joined to its place in the target (a ring). Short lines mean that the judgements recover the target."
                            : "Stimuli that were judged alike lie close together. The axes are the configuration's principal ones; their direction and sign mean nothing.")
                    + when(dims > 4, " These are the first of " + dims + " dimensions.")
                    + sampled(shown.size(), all.size(), "spaces")
                    + sampled(sets.size(), bySet.size(), "sets")
                    + when(
                            shown.stream()
                                    .anyMatch(each -> each.embedding().stimuli().size() > MOST_DOTS / shown.size()),
                            " Only some of the stimuli are drawn.");
            for (int y : dims <= 2 ? List.of(1) : List.of(1, Math.min(dims, 4) - 1)) {
                int x = y == 3 ? 2 : 0;
                String name = "configuration" + when(!figures.isEmpty(), "-" + (figures.size() + 1));
                figures.add(new Figure(
                        name,
                        hasTarget ? "The configuration against its target" : "The configuration",
                        caption,
                        () -> configuration(shown, x, y)));
            }
        }
        return figures;
    }

    private Plot configuration(List<Solution> solutions, int x, int y) {
        List<String> dimensions = solutions.getFirst().configuration().dimensions();
        boolean isLine = dimensions.size() == 1;
        var dots = new Layer("point", "x", "y", PANEL)
                .with("color", Palette.BLUE)
                .with("size", solutions.size() > 3 ? 2.4 : 3.2);
        var rings = new Layer("point", "x", "y", PANEL)
                .with("shape", 1)
                .with("color", Palette.VERMILION)
                .with("size", 3.2);
        var misses = new Layer("segment", "x", "y", PANEL, "xend", "yend")
                .with("color", Palette.GREY)
                .with("size", 0.4);
        var names =
                new Layer("text", "x", "y", PANEL, "label").with("size", 5.5).with("hjust", 0);
        for (int panel = 0; panel < solutions.size(); panel++) {
            Solution solution = solutions.get(panel);
            double[][] points = solution.match()
                    .map(Match::points)
                    .orElse(solution.embedding().points());
            List<Integer> stimuli = Charts.sample(
                    IntStream.range(0, points.length)
                            .boxed()
                            .sorted(Comparator.comparingDouble(i -> points[i][x]))
                            .toList(),
                    MOST_DOTS / solutions.size());
            for (int rank = 0; rank < stimuli.size(); rank++) {
                int i = stimuli.get(rank);
                double up = isLine ? rank + 1 : points[i][y];
                dots.row(points[i][x], up, panel);
                if (solution.match().isPresent()) {
                    // A target is flat in the dimensions that it lacks.
                    double[] target =
                            Arrays.copyOf(solution.match().orElseThrow().target()[i], y + 1);
                    rings.row(target[x], isLine ? up : target[y], panel);
                    misses.row(points[i][x], up, panel, target[x], isLine ? up : target[y]);
                }
                if (solutions.size() <= 2 && points.length <= MOST_NAMED) {
                    names.row(
                            points[i][x],
                            up,
                            panel,
                            BESIDE + Plot.shorten(solution.embedding().stimuli().get(i), 16));
                }
            }
        }
        List<String> titles = solutions.stream().map(this::title).toList();
        Plot plot = solutions.size() <= 2
                ? new Plot(solutions.size() == 1 ? 680 : Plot.WIDE, 540).panels(titles, 2, "fixed")
                : Charts.panels(titles, 4, "fixed");
        plot.add(misses, rings, dots, names)
                .scale("x", "expand", List.of(names.isEmpty() ? 0.09 : 0.2, 0))
                .scale("y", "expand", List.of(0.09, 0));
        return isLine
                ? plot.axes(dimensions.getFirst(), "rank")
                : plot.square().axes(dimensions.get(x), dimensions.get(y));
    }

    Figure shepard() {
        List<Solution> all = main();
        List<Solution> shown = Charts.sample(all, MOST_PANELS);
        int most = MOST_DOTS / Math.max(2, shown.size());
        String caption = "Each dot is a pair of stimuli: its distance in the space against how unlike it was judged."
                + " The tighter the dots rise along one curve, the better the space."
                + when(
                        shown.stream()
                                .anyMatch(each -> Double.isFinite(
                                        each.embedding().shepard().stress())),
                        " The line is what the distances should be.")
                + when(
                        result.tasks().contains("triads"),
                        " For triads, a pair's dissimilarity is the share of its trials on which it was passed over.")
                + sampled(shown.size(), all.size(), "spaces")
                + when(
                        shown.stream().anyMatch(each -> each.coverage().shown() > most),
                        " Only some of the pairs are drawn.");
        return new Figure("shepard", "Shepard diagram", caption, () -> {
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.4)
                    .with("size", 1.9);
            var line = new Layer("path", "x", "y", PANEL)
                    .with("color", Palette.VERMILION)
                    .with("size", 0.8);
            for (int panel = 0; panel < shown.size(); panel++) {
                List<Shepard.Pair> pairs = new ArrayList<>(
                        Charts.sample(shown.get(panel).embedding().shepard().sample(), most));
                pairs.sort(Comparator.comparingDouble(Shepard.Pair::dissimilarity)
                        .thenComparingDouble(Shepard.Pair::disparity));
                for (Shepard.Pair pair : pairs) {
                    dots.row(pair.dissimilarity(), pair.distance(), panel);
                    if (Double.isFinite(pair.disparity())) {
                        line.row(pair.dissimilarity(), pair.disparity(), panel);
                    }
                }
            }
            return Charts.panels(shown.stream().map(this::title).toList(), 4, "free")
                    .add(dots, line)
                    .axes("dissimilarity", "distance");
        });
    }

    /** With one number of dimensions there is no misfit to compare, so it shows how much each dimension spreads. */
    Figure scree() {
        boolean isRange = result.plan().dims().size() > 1;
        String caption = (isRange
                        ? "Misfit by number of dimensions; lower is better. Choose the elbow, after which a further dimension gains little, or the lowest held-out error."
                        : "The share of the configuration's variance along each of its principal axes. One near zero adds little. To compare the misfit in several numbers of dimensions, give --dims 1-6.")
                + when(main().size() > 1, " Each line is one space.")
                + sampled(Math.min(main().size(), MOST_LINES), main().size(), "spaces");
        return new Figure("scree", "Scree plot", caption, () -> {
            Map<String, List<double[]>> panels = new LinkedHashMap<>();
            int each = result.plan().dims().size();
            for (int unit :
                    Charts.sample(IntStream.range(0, main().size()).boxed().toList(), MOST_LINES)) {
                for (Solution solution : result.solutions().subList(unit * each, (unit + 1) * each)) {
                    addScree(solution, unit, isRange, panels);
                }
            }
            var lines = new Layer("line", "x", "y", PANEL, "group")
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.6);
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("size", 2.6);
            List<String> titles = List.copyOf(panels.keySet());
            var origins = new Layer("point", "x", "y", PANEL).with("alpha", 0);
            panels.forEach((title, points) -> origins.row(points.getFirst()[0], 0, titles.indexOf(title)));
            panels.forEach((title, points) -> points.forEach(point -> {
                lines.row(point[0], point[1], titles.indexOf(title), point[2]);
                dots.row(point[0], point[1], titles.indexOf(title));
            }));
            List<Integer> dims = isRange
                    ? result.plan().dims()
                    : IntStream.rangeClosed(1, result.mainDims()).boxed().toList();
            return Charts.panels(titles, 3, "free_y")
                    .add(lines, dots, origins)
                    .scale("x", "breaks", Charts.sample(dims, 12), "format", "d")
                    .axes(
                            isRange ? "number of dimensions" : "principal axis",
                            isRange ? "misfit" : "share of the variance");
        });
    }

    private static void addScree(Solution solution, int unit, boolean isRange, Map<String, List<double[]>> panels) {
        String task = solution.unit().task();
        int dims = solution.embedding().dims();
        Map<String, Double> misfits = new LinkedHashMap<>();
        if (isRange) {
            misfits.put("stress-1", solution.embedding().shepard().stress1());
            misfits.put(
                    "share mispredicted",
                    1 - solution.embedding().choices().map(Prediction::accuracy).orElse(Double.NaN));
            misfits.put(
                    "the same, held out",
                    1 - solution.heldOut().map(Prediction::accuracy).orElse(Double.NaN));
            misfits.values().removeIf(value -> value.isNaN());
            misfits.forEach((name, value) -> panels.computeIfAbsent(task + ": " + name, _ -> new ArrayList<>())
                    .add(new double[] {dims, value, unit}));
        } else {
            double[] squares = new double[dims];
            for (double[] point : solution.embedding().points()) {
                Arrays.setAll(squares, axis -> squares[axis] + point[axis] * point[axis]);
            }
            double total = Arrays.stream(squares).sum();
            for (int axis = 0; axis < dims; axis++) {
                panels.computeIfAbsent(task, _ -> new ArrayList<>())
                        .add(new double[] {axis + 1, squares[axis] / total, unit});
            }
        }
    }

    /** A panel for each distribution: subjects who saw the same stimuli share one. */
    Figure chance() {
        Map<Chance, List<Solution>> byChance = main().stream()
                .filter(each -> each.match().isPresent())
                .collect(Collectors.groupingBy(
                        each -> each.match().orElseThrow().chance(), LinkedHashMap::new, Collectors.toList()));
        List<Chance> shown = Charts.sample(List.copyOf(byChance.keySet()), MOST_PANELS / 2);
        String caption =
                "The grey histogram is how near to the target random configurations come after the same alignment;"
                        + " the marks below it are the scaled spaces. A mark left of the histogram recovers the target better than chance."
                        + sampled(shown.size(), byChance.size(), "distributions");
        return new Figure("chance", "The chance distribution", caption, () -> {
            var bars = new Layer("rect", "xmin", "xmax", "ymax", PANEL)
                    .with("ymin", 0)
                    .with("fill", "#bbbbbb")
                    .with("size", 0);
            var marks = new Layer("point", "x", "y", PANEL, "fill", "shape")
                    .with("color", Palette.INK)
                    .with("stroke", 0.5)
                    .with("size", 3.6);
            List<String> titles = new ArrayList<>();
            for (Chance chance : shown) {
                double[] rsd = chance.rsd();
                double step = (rsd[rsd.length - 1] - rsd[0]) / BINS;
                double[] shares = new double[BINS];
                for (double each : rsd) {
                    shares[Math.min(BINS - 1, (int) ((each - rsd[0]) / step))] += 1.0 / rsd.length;
                }
                for (int bin = 0; bin < BINS; bin++) {
                    bars.row(rsd[0] + bin * step, rsd[0] + (bin + 1) * step, shares[bin], titles.size());
                }
                List<Solution> own = byChance.getOrDefault(chance, List.of());
                double tallest = Arrays.stream(shares).max().orElseThrow();
                for (Solution solution : own) {
                    int task = result.tasks().indexOf(solution.unit().task());
                    marks.row(
                            solution.match().orElseThrow().rsd(),
                            -0.08 * tallest * (task + 1),
                            titles.size(),
                            task,
                            task);
                }
                titles.add(
                        Words.join(own.getFirst().unit().set(), "chance mean " + Words.significant(chance.mean(), 4)));
            }
            return new Plot(shown.size() == 1 ? 760 : Plot.WIDE, 70 + 260 * Math.ceilDiv(shown.size(), 2))
                    .add(bars, marks)
                    .panels(titles, 2, "free")
                    .key("task", result.tasks(), "fill", "shape")
                    .theme("axis_text_y", "blank")
                    .theme("axis_ticks_y", "blank")
                    .axes("residual sum of squared distances (rsd), in the target's units", "random configurations");
        });
    }

    Figure agreement() {
        List<TaskAgreement> sets = Charts.sample(result.overallAgreements(), MOST_PANELS);
        String caption = "Triads are binned by D, how much more similar the subject rated the anchor to b than to a. If"
                + " the two tasks measure one thing, the share choosing b rises steadily with D, through 0.5 at 0."
                + when(
                        result.agreements().size() > result.overallAgreements().size(),
                        " Grey lines are subjects, and the blue one is all together.")
                + sampled(sets.size(), result.overallAgreements().size(), "sets");
        return new Figure("pairs-against-triads", "Pairs against triads", caption, () -> {
            var subjects = new Layer("line", "x", "y", PANEL, "group")
                    .with("color", Palette.GREY)
                    .with("alpha", 0.5)
                    .with("size", 0.4);
            var line = new Layer("line", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("size", 1);
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("size", 3.2);
            List<String> names = sets.stream().map(TaskAgreement::set).toList();
            List<TaskAgreement> all = result.agreements();
            for (int a = 0; a < all.size(); a++) {
                int panel = names.indexOf(all.get(a).set());
                for (Agreement.Bin bin : panel < 0
                        ? List.<Agreement.Bin>of()
                        : all.get(a).agreement().bins()) {
                    (sets.contains(all.get(a)) ? line : subjects).row(bin.difference(), bin.share(), panel, a);
                    if (sets.contains(all.get(a))) {
                        dots.row(bin.difference(), bin.share(), panel);
                    }
                }
            }
            List<String> titles = sets.stream()
                    .map(each -> Words.join(
                            each.set(),
                            Words.when(
                                    !Double.isNaN(each.agreement().correlation()),
                                    "r = " + Words.number(each.agreement().correlation(), 4))))
                    .toList();
            return Charts.panels(titles, 3, "fixed")
                    .add(subjects, Charts.rule("hline", 0.5), line, dots)
                    .scale("y", "limits", List.of(0, 1))
                    .axes("D, the difference in ratings", "share choosing b");
        });
    }
}
