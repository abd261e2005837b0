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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.ScaleResult.TaskAgreement;
import org.roamkit.scaling.SharedSpace;
import org.roamkit.scaling.Shepard;
import org.roamkit.scaling.Transform;
import org.roamkit.study.Space;

/** The figures of a scaling, but for the maps of its spaces. */
record ScaleFigures(ScaleResult result) {
    private static final int MOST_PANELS = 12;
    private static final int MOST_NAMED = 100;
    private static final int MOST_DIMS_DRAWN = 12;
    private static final int LONGEST_NAME = 22;
    private static final int BINS = 50;

    /** A plot of one panel fits a phone. */
    private static final int NARROW = 440;

    String title(Solution solution) {
        var unit = solution.unit();
        return Words.join(
                unit.subject(),
                unit.set(),
                result.study().describe(unit.group()),
                when(result.tasks().size() > 1 || unit.subject().isEmpty(), unit.task()));
    }

    /** What tells a space from the study's others; empty if there are none. */
    String title(SharedSpace space) {
        var unit = space.unit();
        return when(
                result.shared().size() > 1,
                Words.join(
                        when(!unit.subject().equals(Space.POOLED), unit.subject()),
                        when(!unit.set().isEmpty(), "set " + unit.set()),
                        result.study().describe(unit.group()),
                        when(result.tasks().size() > 1, unit.task())));
    }

    private static String sampled(int shown, int all, String what) {
        return when(
                shown < all, " An even sample of " + shown + " of the " + Prose.whole(all) + " " + what + " is drawn.");
    }

    /** Two dimensions make a map of the subjects. More, or several groups, make a row of dots for each dimension. */
    Figure weights(SharedSpace space, String suffix) {
        List<Solution> all = result.chosen(space);
        List<double[]> weights =
                all.stream().map(each -> each.weights().orElseThrow()).toList();
        List<String> groups = all.stream()
                .map(each -> result.study().describe(each.unit().group()))
                .toList();
        boolean hasGroups = !result.study().groupColumns().isEmpty();
        if (space.dims() == 2 && all.size() <= MOST_NAMED) {
            var labels = new Labels();
            List<String> names = labels.fit(
                    all.stream()
                            .map(each -> Words.join(
                                    each.unit().subject(),
                                    String.join(", ", each.unit().group())))
                            .toList(),
                    name -> Labels.shorten(name, LONGEST_NAME));
            List<NamedMap.Mark> marks = IntStream.range(0, all.size())
                    .mapToObj(at -> new NamedMap.Mark(
                            names.get(at), weights.get(at)[0], weights.get(at)[1], "", Optional.empty()))
                    .toList();
            return Figure.ofMap(
                    "weights" + suffix,
                    "The subjects' weights",
                    "Each dot is a subject"
                            + when(
                                    hasGroups,
                                    ", with their "
                                            + Prose.listAll(result.study().groupColumns()))
                            + ". Those on the line weigh the two dimensions equally. Those below it rely more on dimension 1, and those above it on dimension 2."
                            + labels.key(),
                    () -> new NamedMap(marks, "weight of dimension 1", "weight of dimension 2", NamedMap.Kind.WEIGHTS),
                    NamedMap.Size.HALF);
        }
        int dims = Math.min(space.dims(), MOST_DIMS_DRAWN);
        List<Integer> drawn =
                Charts.sample(IntStream.range(0, all.size()).boxed().toList(), MOST_DOTS / dims);
        return new Figure(
                "weights" + suffix,
                "The subjects' weights",
                "Each dot is a subject, and the bar is their median. The larger a weight, the more that dimension counts in their judgements; at 0 it is ignored. The table below names them."
                        + sampled(drawn.size(), all.size(), "subjects"),
                () -> {
                    double[][] rows = new double[dims][];
                    Arrays.setAll(
                            rows,
                            axis -> drawn.stream()
                                    .mapToDouble(at -> weights.get(at)[axis])
                                    .toArray());
                    return Charts.strips(
                                    IntStream.rangeClosed(1, dims)
                                            .mapToObj(axis -> "dimension " + axis)
                                            .toList(),
                                    rows,
                                    "group",
                                    hasGroups ? drawn.stream().map(groups::get).toList() : List.of())
                            .axes("weight", "");
                });
    }

    private Plot panels(List<SharedSpace> spaces) {
        return spaces.size() == 1
                ? new Plot(NARROW, 340)
                : Charts.panels(spaces.stream().map(this::title).toList(), 4, "free");
    }

    Figure shepard(List<SharedSpace> spaces) {
        int most = MOST_DOTS / Math.max(2, spaces.size());
        boolean isWeighted = result.plan().individual();
        // Each subject has a transform of their own, so no one line serves them all.
        boolean hasLine = !isWeighted || result.plan().options().transform() == Transform.RATIO;
        String caption = "Each dot is a pair of stimuli" + when(isWeighted, " for one subject") + ": its distance in "
                + (isWeighted ? "their" : "the") + " space against how unlike it was judged."
                + " The tighter the dots rise along one curve, the better the space."
                + when(
                        hasLine
                                && spaces.stream()
                                        .anyMatch(each -> Double.isFinite(each.chosen()
                                                .embedding()
                                                .shepard()
                                                .stress())),
                        " The line is what the distances should be.")
                + when(
                        spaces.stream().anyMatch(each -> each.unit().judgements() instanceof Choices),
                        " For choices, a pair's dissimilarity is the share of its trials on which it was not taken as the most alike.")
                + when(
                        spaces.stream()
                                .anyMatch(each -> each.chosen().coverage().shown()
                                                * (isWeighted ? each.members().size() : 1)
                                        > Math.min(
                                                most,
                                                each.chosen()
                                                        .embedding()
                                                        .shepard()
                                                        .sample()
                                                        .size())),
                        " A sample of the pairs is drawn.");
        return new Figure("shepard", "Distances against judgements (Shepard diagram)", caption, () -> {
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("alpha", 0.4)
                    .with("size", 1.9);
            var line = new Layer("path", "x", "y", PANEL)
                    .with("color", Palette.VERMILION)
                    .with("size", 0.8);
            for (int panel = 0; panel < spaces.size(); panel++) {
                List<Shepard.Pair> pairs = new ArrayList<>(Charts.sample(
                        spaces.get(panel).chosen().embedding().shepard().sample(), most));
                pairs.sort(Comparator.comparingDouble(Shepard.Pair::dissimilarity)
                        .thenComparingDouble(Shepard.Pair::disparity));
                for (Shepard.Pair pair : pairs) {
                    dots.row(pair.dissimilarity(), pair.distance(), panel);
                    if (hasLine && Double.isFinite(pair.disparity())) {
                        line.row(pair.dissimilarity(), pair.disparity(), panel);
                    }
                }
            }
            return panels(spaces).add(dots, line).axes("dissimilarity", "distance");
        });
    }

    /** The evidence for each number of dimensions or, with only one number, how much each dimension holds. */
    Figure scree(List<SharedSpace> spaces) {
        boolean isRange = result.plan().dims().size() > 1;
        boolean isTested = spaces.getFirst().evidence().isPresent();
        String caption = isTested
                ? "How badly each number of dimensions predicts judgements that were held out of the fit: 1 minus the rank correlation for pairs, or −ln L for each choice. A bar is one standard error of the difference from the best, which the dashed line marks. The data support the first number whose bar reaches that line, or nearly (the large dot)."
                : isRange
                        ? "Stress-1, or the share of choices that are mispredicted. It always falls; look for the bend after which a further dimension gains little."
                        : "The share of the space's variance along each of its dimensions"
                                + when(result.plan().target().isPresent(), ", before it is turned to meet the target")
                                + ". One near zero adds little.";
        return new Figure("scree", isRange ? "The number of dimensions" : "The size of each dimension", caption, () -> {
            var lines = new Layer("line", "x", "y", PANEL).with("color", Palette.BLUE);
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.BLUE)
                    .with("size", 2.6);
            var bars = new Layer("segment", "x", "xend", "y", "yend", PANEL).with("color", Palette.BLUE);
            var best = new Layer("hline", "yintercept", PANEL)
                    .with("color", Palette.GREY)
                    .with("linetype", "dashed");
            var supported = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.VERMILION)
                    .with("size", 5);
            var origins = new Layer("point", "x", "y", PANEL).with("alpha", 0);
            List<Integer> across = isRange
                    ? result.plan().dims()
                    : IntStream.rangeClosed(1, result.mainDims()).boxed().toList();
            for (int at = 0; at < spaces.size(); at++) {
                int panel = at;
                double[] heights = heights(spaces.get(panel), isRange);
                for (int step = 0; step < heights.length; step++) {
                    lines.row(across.get(step), heights[step], panel);
                    dots.row(across.get(step), heights[step], panel);
                }
                spaces.get(panel)
                        .evidence()
                        .ifPresentOrElse(
                                evidence -> {
                                    for (int dims : across) {
                                        double error = evidence.in(dims).error();
                                        bars.row(
                                                dims,
                                                dims,
                                                error - evidence.standardError(dims),
                                                error + evidence.standardError(dims),
                                                panel);
                                    }
                                    best.row(evidence.in(evidence.best()).error(), panel);
                                    supported.row(
                                            evidence.supported(),
                                            evidence.in(evidence.supported()).error(),
                                            panel);
                                },
                                () -> origins.row(across.getFirst(), 0, panel));
            }
            return panels(spaces)
                    .add(lines, best, bars, dots, supported, origins)
                    .scale("x", "breaks", Charts.sample(across, 12), "format", "d")
                    .axes(
                            isRange ? "number of dimensions" : "dimension",
                            isTested ? "held-out error" : isRange ? "misfit" : "share of the variance");
        });
    }

    private static double[] heights(SharedSpace space, boolean isRange) {
        if (!isRange) {
            return Embedding.shares(space.chosen().embedding().points());
        }
        return space.evidence()
                .map(evidence -> evidence.heldOut().stream().mapToDouble(HeldOut::error))
                .orElseGet(() -> space.solutions().stream()
                        .map(Solution::embedding)
                        .mapToDouble(fit -> fit.choices()
                                .map(own -> 1 - own.accuracy())
                                .orElse(fit.shepard().stress1())))
                .toArray();
    }

    /** A panel for each distribution: subjects who saw the same stimuli share one. */
    Figure chance() {
        Map<Chance, List<Solution>> byChance = result.chosen().stream()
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
            List<List<Object>> names = sets.stream()
                    .map(each -> List.<Object>of(each.set(), each.group()))
                    .toList();
            List<TaskAgreement> all = result.agreements();
            for (int a = 0; a < all.size(); a++) {
                int panel = names.indexOf(List.of(all.get(a).set(), all.get(a).group()));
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
                            result.study().describe(each.group()),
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
