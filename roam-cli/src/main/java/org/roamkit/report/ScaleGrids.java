package org.roamkit.report;

import static org.roamkit.report.Words.number;
import static org.roamkit.report.Words.significant;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.roamkit.Prose;
import org.roamkit.report.Grid.Cell;
import org.roamkit.scaling.Choices;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SharedSpace;

/** The tables of a scaling's report, and the meaning of each column that they use. */
final class ScaleGrids {
    private record Measure(String heading, String meaning, Function<Solution, String> cell) {}

    private static final int MOST_ROWS = 300;
    private static final int MOST_WEIGHTS = 12;

    /** Looking at every pair of a larger space would take longer than it is worth. */
    private static final int MOST_SEARCHED = 500;

    private static final List<Measure> FIT = List.of(
            new Measure(
                    "stress-1",
                    "Kruskal's measure of how far the distances are from the judgements, as a share of their size. 0 is perfect.",
                    each -> number(each.embedding().shepard().stress1(), 3)),
            new Measure(
                    "stress",
                    "The sum of the squared differences between distances and dissimilarities, which the fit makes as small as it can.",
                    each -> significant(each.embedding().shepard().stress(), 5)),
            new Measure(
                    "predicted",
                    "The share of choices that were the space's likeliest answer.",
                    each -> accuracy(each.embedding().choices())),
            new Measure(
                    "−ln L",
                    "Minus the log likelihood of the choices, which the fit makes as small as it can.",
                    each -> number(
                            each.embedding().choices().map(Prediction::nll).orElse(Double.NaN), 1)),
            new Measure(
                    "held-out r",
                    "The rank correlation between pairs' dissimilarities and their distances in spaces that were fitted without them. 1 is perfect.",
                    each -> number(each.heldOut().map(HeldOut::correlation).orElse(Double.NaN), 3)),
            new Measure(
                    "held out",
                    "The share of choices predicted by spaces that were fitted without them.",
                    each -> accuracy(each.heldOut().flatMap(HeldOut::choices))),
            new Measure(
                    "held-out −ln L",
                    "Minus the log likelihood of those choices. Lower is better.",
                    each -> number(
                            each.heldOut()
                                    .flatMap(HeldOut::choices)
                                    .map(Prediction::nll)
                                    .orElse(Double.NaN),
                            1)),
            new Measure(
                    "test",
                    "The share of the separate test trials that the space predicts.",
                    each -> accuracy(each.test())),
            new Measure(
                    "rsd",
                    "The sum of squared distances from the target that remains when the space is laid over it, in the target's units.",
                    each -> significant(each.match().map(Match::rsd).orElse(Double.NaN), 4)),
            new Measure(
                    "p",
                    "The share of random sets of points that come as near to the target.",
                    each -> Words.p(each.match().map(Match::p).orElse(Double.NaN))));

    private static final Measure FLAGS = new Measure(
            "flags",
            "Reasons for doubt, each explained under “What deserves doubt”.",
            each -> each.embedding().flags().stream().map(Object::toString).collect(Collectors.joining(", ")));

    private final ScaleResult result;
    private final Map<String, String> used = new LinkedHashMap<>();

    ScaleGrids(ScaleResult result) {
        this.result = result;
    }

    private static String accuracy(Optional<Prediction> prediction) {
        return Words.percent(prediction.map(Prediction::accuracy).orElse(Double.NaN), 1);
    }

    /** A row for each number of dimensions that was tried. */
    Grid byDims(SharedSpace space, String title, String suffix) {
        List<Measure> measures = new ArrayList<>(FIT);
        measures.add(FLAGS);
        return grid(
                new Grid(
                        "fit" + suffix,
                        title + ": how well it fits",
                        when(
                                        space.solutions().size() > 1,
                                        "More dimensions always fit better"
                                                + when(
                                                        space.evidence().isPresent(),
                                                        ", so the number is chosen by the held-out judgements")
                                                + ". ")
                                + "The columns are defined under “Terms”."),
                "dimensions",
                space.solutions(),
                each -> Prose.count(each.embedding().dims(), "dimension")
                        + when(space.solutions().size() > 1 && each.embedding().dims() == space.dims(), " (chosen)"),
                measures);
    }

    /** A row for each member. */
    Grid subjects(SharedSpace space, String title, String suffix) {
        List<Solution> all = result.chosen(space);
        boolean areChoices = space.unit().judgements() instanceof Choices;
        boolean isWeighted = result.plan().individual();
        List<Measure> measures = new ArrayList<>(List.of(
                new Measure(
                        "judgements",
                        "How many ratings or choices the subject gave, or how many pairs their matrix holds.",
                        each -> Prose.whole(each.unit().judgements().trials())),
                areChoices
                        ? new Measure(
                                "by the group",
                                "The share of the subject's choices that the group's space predicts. They helped to make that space.",
                                each -> Words.percent(space.agreement(each.unit()), 1))
                        : new Measure(
                                "r with the group",
                                "The correlation of the subject's dissimilarities with the distances in the group's space, which they helped to make.",
                                each -> number(space.agreement(each.unit()), 2))));
        for (int axis = 0; isWeighted && axis < Math.min(space.dims(), MOST_WEIGHTS); axis++) {
            int own = axis;
            measures.add(new Measure(
                    "weight " + (axis + 1), "", each -> number(each.weights().orElseThrow()[own], 2)));
            used.put(
                    "weight 1, weight 2, …",
                    "How much that dimension counts in the subject's judgements: the standard deviation of the stimuli along it, in their own space. 0 means that they ignore it. Compare a subject's weights with one another: their common size only reflects how they used the scale, or how consistent they were.");
        }
        measures.addAll(FIT);
        measures.removeIf(each -> each.heading().equals("held-out −ln L"));
        if (!isWeighted) {
            measures.add(new Measure(
                    "closest pair",
                    "The two stimuli that are nearest in the subject's own space.",
                    ScaleGrids::closestPair));
        }
        measures.add(FLAGS);
        String caption = "Fit is that of the subject's own space"
                + (isWeighted
                        ? ", which is the group's stretched by their weights."
                        : " of " + Prose.count(space.memberDims(), "dimension")
                                + ", scaled from their judgements alone.")
                + (all.size() > MOST_ROWS
                        ? " These are the first " + MOST_ROWS + " of " + Prose.whole(all.size())
                                + "; summary.csv has all."
                        : " There are " + all.size() + " rows.");
        return grid(
                new Grid("scaling" + suffix, title, caption),
                "subject",
                all.subList(0, Math.min(all.size(), MOST_ROWS)),
                each -> Words.join(
                        ScaleFindings.subject(each.unit()),
                        result.study().describe(each.unit().group())),
                measures);
    }

    private static String closestPair(Solution solution) {
        double[][] points = solution.embedding().points();
        List<String> ids = solution.embedding().stimuli();
        String closest = "";
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.length && points.length <= MOST_SEARCHED; i++) {
            for (int j = 0; j < i; j++) {
                double distance = MathArrays.distance(points[i], points[j]);
                if (distance < least) {
                    least = distance;
                    closest = ids.get(j) + ", " + ids.get(i);
                }
            }
        }
        return closest;
    }

    /** Columns with nothing in them are left out. */
    private Grid grid(
            Grid empty, String corner, List<Solution> rows, Function<Solution, String> label, List<Measure> measures) {
        List<List<Cell>> columns = new ArrayList<>();
        for (Measure measure : measures) {
            List<String> cells = rows.stream().map(measure.cell()).toList();
            if (!cells.stream().allMatch(cell -> cell.isEmpty() || cell.equals(Words.NONE))) {
                boolean isText = List.of("flags", "closest pair").contains(measure.heading());
                columns.add(Stream.concat(Stream.of(measure.heading()), cells.stream())
                        .map(text -> isText ? Cell.text(text) : Cell.number(text))
                        .toList());
                used.put(measure.heading(), measure.meaning());
            }
        }
        for (int row = 0; row <= rows.size(); row++) {
            int at = row;
            empty.row(
                    row == 0 ? corner : label.apply(rows.get(row - 1)),
                    columns.stream().map(column -> column.get(at)).toList());
        }
        return empty.records();
    }

    /** Of the tables made so far. */
    Block terms() {
        return new Block.Definitions(used.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(each -> new Block.Definition(each.getKey(), each.getValue()))
                .toList());
    }
}
