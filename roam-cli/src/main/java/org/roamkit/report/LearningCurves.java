package org.roamkit.report;

import static org.roamkit.report.Plot.PANEL;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.hipparchus.stat.descriptive.StreamingStatistics;
import org.roamkit.Prose;
import org.roamkit.inference.History;
import org.roamkit.report.Learners.Course;
import org.roamkit.report.Learners.Panel;
import org.roamkit.study.NaturalOrder;

/** Accuracy block by block, observed against predicted: for each group of people, and for each person. */
record LearningCurves(Learners learners) {
    /** More lines than this could not be told apart. */
    private static final int MOST_MODELS = 8;

    private static final int MOST_COUNTS_WRITTEN = 14;
    private static final int ACROSS = 6;
    private static final int ON_FIRST_SHEET = 36;
    private static final int ON_A_SHEET = 72;

    /** What keeps the page small: so many blocks in all boxes, each box counting for some more. */
    private static final int MOST_MARKS = 12_000;

    private static final int MARKS_OF_A_BOX = 12;

    /** The part of its cell in the grid that a person's box fills, across and up. */
    private static final double BOX_WIDTH = 0.93;

    private static final double BOX_HEIGHT = 0.7;

    /** One person's share correct in one block, and a model's. */
    private record Accuracy(int trials, double observed, double predicted) {
        Accuracy and(Accuracy other) {
            int all = trials + other.trials;
            return new Accuracy(
                    all,
                    (trials * observed + other.trials * other.observed) / all,
                    (trials * predicted + other.trials * other.predicted) / all);
        }
    }

    /** Over the people who did one block. */
    private record Mean(StreamingStatistics observed, StreamingStatistics predicted) {}

    private record Box(String label, String model, double chance, NavigableMap<Integer, Accuracy> curve) {}

    private static NavigableMap<Integer, Accuracy> curve(Course course) {
        NavigableMap<Integer, Accuracy> curve = new TreeMap<>();
        for (Learners.Step step : course.steps()) {
            History.Block block = step.block();
            if (block.trials() > 0) {
                curve.merge(
                        block.number(),
                        new Accuracy(block.trials(), block.observed(), block.predicted()),
                        Accuracy::and);
            }
        }
        return curve;
    }

    private static NavigableMap<Integer, Mean> means(Panel panel) {
        NavigableMap<Integer, Mean> means = new TreeMap<>();
        for (Course course : panel.courses()) {
            curve(course).forEach((block, own) -> {
                Mean mean = means.computeIfAbsent(
                        block, _ -> new Mean(new StreamingStatistics(), new StreamingStatistics()));
                mean.observed.addValue(own.observed);
                mean.predicted.addValue(own.predicted);
            });
        }
        return means;
    }

    List<Block> blocks() {
        Scope scope = learners.scope;
        List<Integer> models =
                scope.drawn().stream().limit(MOST_MODELS).sorted().toList();
        List<List<Panel>> byModel = models.stream()
                .map(model -> learners.under(model).stream()
                        .filter(panel -> panel.courses().stream()
                                .anyMatch(course -> !curve(course).isEmpty()))
                        .toList())
                .toList();
        if (byModel.getFirst().isEmpty()) {
            return List.of(
                    new Block.Paragraph("No scored trial has a correct category, so there are no learning curves."));
        }
        List<Block> blocks = new ArrayList<>(List.of(ofGroups(models, byModel)));
        if (byModel.getFirst().stream().anyMatch(panel -> panel.courses().size() > 1)) {
            blocks.addAll(ofPeople());
        }
        return blocks;
    }

    private Figure ofGroups(List<Integer> models, List<List<Panel>> byModel) {
        Scope scope = learners.scope;
        List<Panel> panels = Learners.first(byModel.getFirst());
        List<NavigableMap<Integer, Mean>> observed =
                panels.stream().map(LearningCurves::means).toList();
        boolean isOfMany = panels.stream().anyMatch(panel -> panel.courses().size() > 1);
        boolean someStop = observed.stream()
                .anyMatch(means -> means.values().stream()
                                .map(mean -> mean.observed.getN())
                                .distinct()
                                .count()
                        > 1);
        String caption = "Dots are the share of correct responses in each block"
                + when(isOfMany, ", as the mean over people with one standard error")
                + ". Lines are each fitted model's probability of the correct category, on the same trials."
                + when(
                        someStop,
                        " The grey bars give how many people did each block, and dots and lines alike are of those"
                                + " alone. Where people stop on reaching a criterion, those who are left are the slower"
                                + " learners, so a curve can fall although nobody gets worse.")
                + learners.joining()
                + when(models.size() < scope.drawn().size(), " curves.csv has the other models.")
                + Learners.omitting(byModel.getFirst().size());
        return new Figure(scope.name("learning-curves"), "Learning curves", caption, () -> {
            var lines = new Layer("line", "x", "y", PANEL, "color").with("size", 0.8);
            var lone =
                    new Layer("point", "x", "y", PANEL, "color").with("size", 3).with("show_legend", true);
            var dots = new Layer("point", "x", "y", PANEL)
                    .with("color", Palette.INK)
                    .with("size", 2.4);
            var errors = new Layer("segment", "x", "xend", "y", "yend", PANEL)
                    .with("color", Palette.INK)
                    .with("size", 0.4);
            double least = 0.5;
            for (int p = 0; p < panels.size(); p++) {
                for (int m = 0; m < models.size(); m++) {
                    NavigableMap<Integer, Mean> means = means(byModel.get(m).get(p));
                    for (Map.Entry<Integer, Mean> each : means.entrySet()) {
                        double y = each.getValue().predicted.getMean();
                        (means.size() == 1 ? lone : lines).row(each.getKey(), y, p, m);
                        least = Math.min(least, y);
                    }
                }
                for (Map.Entry<Integer, Mean> each : observed.get(p).entrySet()) {
                    StreamingStatistics own = each.getValue().observed;
                    double error = own.getStandardDeviation() / Math.sqrt((double) own.getN());
                    double y = own.getMean();
                    dots.row(each.getKey(), y, p);
                    errors.row(each.getKey(), each.getKey(), y - error, Math.min(1, y + error), p);
                    least = Math.min(least, y - error);
                }
            }
            int lowest = (int) Math.max(0, Math.floor(10 * least));
            double height = 1 - lowest / 10.0;
            int first = observed.stream().mapToInt(NavigableMap::firstKey).min().orElseThrow();
            int last = observed.stream().mapToInt(NavigableMap::lastKey).max().orElseThrow();
            Plot plot = Learners.plot(panels.stream().map(Panel::title).toList(), 3, 290, "fixed")
                    .add(errors, lines, lone, dots)
                    .key("model", scope.titles(models), scope.looks(models), "color")
                    .keyBelow()
                    .scale("x", "breaks", Learners.breaks(first, last), "format", "d")
                    .scale(
                            "y",
                            "breaks",
                            IntStream.rangeClosed(lowest, 10)
                                    .filter(tenth -> lowest > 2 || tenth % 2 == 0)
                                    .mapToObj(tenth -> tenth / 10.0)
                                    .toList(),
                            "limits",
                            List.of(1 - height * (someStop ? 1.27 : 1), 1))
                    .axes("block", "share correct");
            return someStop ? addPeopleLeft(plot, observed, 1 - 1.27 * height, 0.18 * height, last - first + 1) : plot;
        });
    }

    private static Plot addPeopleLeft(
            Plot plot, List<NavigableMap<Integer, Mean>> panels, double floor, double height, int blocks) {
        var bars = new Layer("rect", "xmin", "xmax", "ymax", PANEL)
                .with("ymin", floor)
                .with("fill", "#d4d4d4")
                .with("size", 0);
        var counts =
                new Layer("text", "x", "y", "label", PANEL).with("size", 4.5).with("vjust", 0);
        long most = panels.stream()
                .flatMap(means -> means.values().stream())
                .mapToLong(mean -> mean.observed.getN())
                .max()
                .orElseThrow();
        int every = Math.ceilDiv(blocks, MOST_COUNTS_WRITTEN);
        for (int p = 0; p < panels.size(); p++) {
            int first = panels.get(p).firstKey();
            for (Map.Entry<Integer, Mean> each : panels.get(p).entrySet()) {
                int block = each.getKey();
                long people = each.getValue().observed.getN();
                double top = floor + height * (double) people / (double) most;
                bars.row(block - 0.42, block + 0.42, top, p);
                if ((block - first) % every == 0) {
                    counts.row(block, top + 0.06 * height, Long.toString(people), p);
                }
            }
        }
        return plot.add(bars, counts);
    }

    private List<Block> ofPeople() {
        List<Box> all = new ArrayList<>();
        for (Panel panel : learners.underOwnBest()) {
            panel.courses().stream()
                    .filter(course -> !curve(course).isEmpty())
                    .forEach(course -> all.add(box(panel, course)));
        }
        all.sort(Comparator.comparing(Box::label, NaturalOrder.IDS));
        long marks =
                all.stream().mapToLong(box -> MARKS_OF_A_BOX + box.curve.size()).sum();
        List<Box> shown = Charts.sample(
                all, (int) Math.max(ACROSS, MOST_MARKS * learners.scope.share() * all.size() / (double) marks));
        List<Figure> sheets = new ArrayList<>();
        for (int from = 0, to; from < shown.size(); from = to) {
            to = Math.min(shown.size(), from + (from == 0 ? ON_FIRST_SHEET : ON_A_SHEET));
            sheets.add(sheet(shown.subList(from, to), sheets.size() + 1));
        }
        List<Block> blocks =
                Charts.firstOpen(sheets, "The other " + Prose.count(shown.size() - ON_FIRST_SHEET, "curve"));
        if (shown.size() < all.size()) {
            blocks.add(new Block.Paragraph(
                    "To keep this page small, " + shown.size() + " of the " + Prose.whole(all.size())
                            + " curves are drawn, spread evenly over the study. curves.csv has all."));
        }
        return blocks;
    }

    private Box box(Panel panel, Course course) {
        List<String> models = course.steps().stream()
                .map(step -> step.history().fit().model())
                .distinct()
                .map(spec -> learners.scope
                        .lineup()
                        .title(learners.scope.lineup().specs().indexOf(spec)))
                .toList();
        return new Box(
                Words.join(course.person(), panel.title()),
                models.size() == 1 ? models.getFirst() : "several models",
                1.0
                        / course.steps()
                                .getFirst()
                                .history()
                                .unit()
                                .set()
                                .categories()
                                .size(),
                curve(course));
    }

    /** The boxes are laid out in one panel, since hundreds of panels with axes of their own take seconds to draw. */
    private Figure sheet(List<Box> boxes, int number) {
        Scope scope = learners.scope;
        int first = boxes.stream().mapToInt(box -> box.curve.firstKey()).min().orElseThrow();
        int last = boxes.stream().mapToInt(box -> box.curve.lastKey()).max().orElseThrow();
        String caption =
                "A box for each person: in black their share correct in each block, and in orange the prediction"
                        + " of the model that is best for "
                        + (scope.isPooled() ? "the pool" : "them") + " by "
                        + scope.verdict().criterion().title()
                        + ", leaving guessing aside. The dashed line is chance." + learners.joining();
        String name = scope.name("people") + when(number > 1, "-sheet" + number);
        return new Figure(
                name,
                "Each person's learning curve, from “" + boxes.getFirst().label + "” to “" + boxes.getLast().label
                        + "”",
                caption,
                () -> {
                    var frames = new Layer("rect", "xmin", "xmax", "ymin", "ymax")
                            .with("fill", "#f5f5f5")
                            .with("size", 0);
                    var chance = new Layer("segment", "x", "xend", "y", "yend")
                            .with("color", Palette.GREY)
                            .with("linetype", "dashed")
                            .with("size", 0.3);
                    var observed = new Layer("path", "x", "y", "group")
                            .with("color", Palette.INK)
                            .with("size", 0.5);
                    var predicted = new Layer("path", "x", "y", "group")
                            .with("color", Palette.VERMILION)
                            .with("size", 0.8);
                    var labels = new Layer("text", "x", "y", "label")
                            .with("size", 5.5)
                            .with("hjust", 0)
                            .with("vjust", 0);
                    var models = new Layer("text", "x", "y", "label")
                            .with("color", Palette.VERMILION)
                            .with("size", 5)
                            .with("hjust", 1)
                            .with("vjust", 0);
                    int rows = Math.ceilDiv(boxes.size(), ACROSS);
                    var plot = new Plot(Plot.WIDE, 70 + 100 * rows);
                    List<String> whose =
                            plot.labels(boxes.stream().map(Box::label).toList(), 26);
                    List<String> titles =
                            boxes.stream().map(Box::model).distinct().toList();
                    List<String> shortTitles = plot.labels(titles, 27);
                    for (int b = 0; b < boxes.size(); b++) {
                        Box box = boxes.get(b);
                        int left = b % ACROSS;
                        int foot = -(b / ACROSS);
                        frames.row(left, left + BOX_WIDTH, foot, foot + BOX_HEIGHT);
                        double level = foot + BOX_HEIGHT * box.chance;
                        chance.row(left, left + BOX_WIDTH, level, level);
                        labels.row(left, foot + BOX_HEIGHT + 0.04, whose.get(b));
                        models.row(left + BOX_WIDTH - 0.02, foot + 0.03, shortTitles.get(titles.indexOf(box.model)));
                        for (Map.Entry<Integer, Accuracy> each : box.curve.entrySet()) {
                            // A curve of one block is a short level line.
                            for (double shift : box.curve.size() == 1 ? List.of(-0.3, 0.3) : List.of(0.0)) {
                                double x = left + across(each.getKey() + shift, first, last);
                                observed.row(x, foot + BOX_HEIGHT * each.getValue().observed, b);
                                predicted.row(x, foot + BOX_HEIGHT * each.getValue().predicted, b);
                            }
                        }
                    }
                    plot.add(frames, chance, predicted, observed, labels, models)
                            .theme("panel_grid", "blank")
                            .theme("panel_background", "blank")
                            .theme("panel_border", "blank")
                            .scale("x", "limits", List.of(-0.02, ACROSS), "expand", List.of(0, 0))
                            .scale("y", "limits", List.of(0.97 - rows, 0.95), "expand", List.of(0, 0))
                            .axes("block", "share correct");
                    ticks(
                            plot,
                            "x",
                            Math.min(ACROSS, boxes.size()),
                            1,
                            across(first, first, last),
                            across(last, first, last),
                            first,
                            last);
                    ticks(plot, "y", rows, -1, 0, BOX_HEIGHT, 0, 1);
                    return plot;
                });
    }

    private static double across(double block, int first, int last) {
        return BOX_WIDTH * (0.05 + 0.9 * (block - first + 0.5) / (last - first + 1));
    }

    /** Marks the two ends of every column or row of boxes. */
    private static void ticks(Plot plot, String axis, int boxes, int step, double from, double to, int low, int high) {
        Map<Double, String> ticks = new TreeMap<>();
        for (int b = 0; b < boxes; b++) {
            ticks.put(b * step + from, Integer.toString(low));
            ticks.put(b * step + to, Integer.toString(high));
        }
        plot.scale(axis, "breaks", List.copyOf(ticks.keySet()), "labels", List.copyOf(ticks.values()));
    }
}
