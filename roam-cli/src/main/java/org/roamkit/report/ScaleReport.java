package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.inSet;
import static org.roamkit.report.Words.number;
import static org.roamkit.report.Words.significant;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.roamkit.Prose;
import org.roamkit.Wording;
import org.roamkit.inference.Ranking;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Quantile;
import org.roamkit.report.Block.Folded;
import org.roamkit.report.Block.Heading;
import org.roamkit.report.Block.Headline;
import org.roamkit.report.Block.Items;
import org.roamkit.report.Block.Paragraph;
import org.roamkit.report.Grid.Cell;
import org.roamkit.scaling.Chance;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.TriadMethod;

/** The report of {@code roam scale}: how well a space holds the judgements, and how near it comes to its target. */
public final class ScaleReport {
    private static final int MOST_ROWS_OPEN = 12;
    private static final int MOST_SETS_TOLD = 4;

    private final ScaleResult result;
    private final ScaleFigures figures;
    private final List<Solution> main;
    private final List<Match> matches;
    private final List<String> notes;

    private ScaleReport(ScaleResult result, Wording wording) {
        notes = wording.sentences(result.notes());
        this.result = result;
        figures = new ScaleFigures(result);
        main = figures.main();
        matches = main.stream().flatMap(each -> each.match().stream()).toList();
    }

    /** Writes report.html, figures/ and tables/, for the caller to commit. */
    public static void write(ScaleResult result, OutputFolder folder) {
        new ScaleReport(result, folder.wording()).page().write(folder);
    }

    private Page page() {
        List<Block> blocks = new ArrayList<>();
        result.tasks().forEach(task -> blocks.add(new Headline(verdict(task))));
        if (!result.overallAgreements().isEmpty()) {
            blocks.add(new Paragraph(betweenTasks()));
        }
        blocks.add(
                main.size() <= MOST_ROWS_OPEN
                        ? table()
                        : new Folded("Each of the " + main.size() + " spaces", List.of(table())));
        blocks.add(new Heading("What deserves doubt"));
        List<String> doubts = doubts();
        blocks.add(doubts.isEmpty() ? new Paragraph("No space was flagged.") : new Items(doubts));
        blocks.add(new Heading("The space"));
        blocks.addAll(figures.configurations());
        blocks.addAll(List.of(new Heading("How well it fits"), figures.shepard(), figures.scree()));
        if (!matches.isEmpty()) {
            blocks.add(figures.chance());
        }
        if (!result.overallAgreements().isEmpty()) {
            blocks.add(figures.agreement());
        }
        blocks.addAll(List.of(new Heading("Methods"), new Paragraph(methods())));
        String about = Words.join(
                stimuli() + " stimuli",
                count(
                        main.stream()
                                .mapToLong(each -> each.unit().judgements().trials())
                                .sum(),
                        "judgement"),
                count(main.size(), "space") + " of " + count(result.mainDims(), "dimension"));
        return new Page(
                Page.titled("Similarity scaling", result.study().inputs()),
                about,
                result.study().simulated(),
                blocks);
    }

    private String stimuli() {
        return Words.span(
                main.stream().mapToLong(each -> each.embedding().stimuli().size()));
    }

    private String verdict(String task) {
        List<Solution> own =
                main.stream().filter(each -> each.unit().task().equals(task)).toList();
        double stress =
                median(own, each -> Optional.of(each.embedding().shepard().stress1()));
        double accuracy = median(own, each -> each.embedding().choices().map(Prediction::accuracy));
        double heldOut = median(own, each -> each.heldOut().map(Prediction::accuracy));
        List<Match> tested = own.stream().flatMap(each -> each.match().stream()).toList();
        String fit = "In " + count(result.mainDims(), "dimension") + ", the " + when(own.size() > 1, "median ")
                + "space of the " + task + " "
                + (Double.isNaN(accuracy)
                        ? "has a stress-1 of " + number(stress, 3) + " (0 is perfect)"
                        : "predicts " + percent(accuracy) + " of the choices"
                                + when(!Double.isNaN(heldOut), " (" + percent(heldOut) + " of held-out ones)"))
                + ".";
        if (tested.isEmpty()) {
            return fit;
        }
        long nearer =
                tested.stream().filter(match -> match.p() < Ranking.SIGNIFICANT).count();
        return fit + " "
                + (tested.size() == 1
                        ? "It is " + when(nearer == 0, "not ")
                        : "Of the " + tested.size() + " spaces, " + nearer + (nearer == 1 ? " is " : " are "))
                + "nearer to the target than chance (p < 0.05): " + when(tested.size() > 1, "mean ") + "rsd "
                + significant(tested.stream().mapToDouble(Match::rsd).average().orElseThrow(), 4) + ", against "
                + significant(
                        tested.stream()
                                .mapToDouble(match -> match.chance().mean())
                                .average()
                                .orElseThrow(),
                        4) + " by chance.";
    }

    private static double median(List<Solution> solutions, Function<Solution, Optional<Double>> value) {
        return Quantile.median(solutions.stream()
                .flatMap(each -> value.apply(each).stream())
                .mapToDouble(each -> each)
                .toArray());
    }

    private static String percent(double share) {
        return Double.isNaN(share) ? Words.NONE : number(100 * share, 1) + "%";
    }

    private String betweenTasks() {
        List<String> sentences = new ArrayList<>();
        result.overallAgreements().stream()
                .limit(MOST_SETS_TOLD)
                .forEach(each -> sentences.add("Differences in ratings and choices in triads" + inSet(each.set())
                        + (Double.isNaN(each.agreement().correlation())
                                ? " vary too little to be correlated."
                                : " correlate at r = " + number(each.agreement().correlation(), 4) + ".")));
        result.comparisons().stream()
                .filter(each -> each.dims() == result.mainDims()
                        && Double.isFinite(each.test().t()))
                .limit(MOST_SETS_TOLD)
                .forEach(each -> {
                    RsdComparison test = each.test();
                    sentences.add("Mean rsd" + inSet(each.set()) + " is " + significant(test.meanPairs(), 4)
                            + " from pairs and "
                            + significant(test.meanTriads(), 4) + " from triads: paired t(" + test.degreesOfFreedom()
                            + ") = "
                            + number(test.t(), 2) + ", p " + when(test.p() >= 0.001, "= ") + Words.p(test.p()) + ".");
                });
        return String.join(" ", sentences);
    }

    /** Columns with nothing in them are left out. */
    private Grid table() {
        Map<String, Function<Solution, String>> columns = new LinkedHashMap<>();
        columns.put("stress", each -> significant(each.embedding().shepard().stress(), 5));
        columns.put("stress-1", each -> number(each.embedding().shepard().stress1(), 4));
        columns.put(
                "−ln L",
                each -> number(each.embedding().choices().map(Prediction::nll).orElse(Double.NaN), 2));
        columns.put("predicted", each -> accuracy(each.embedding().choices()));
        columns.put("held out", each -> accuracy(each.heldOut()));
        columns.put("test", each -> accuracy(each.test()));
        columns.put("rsd", each -> significant(each.match().map(Match::rsd).orElse(Double.NaN), 4));
        columns.put("p", each -> Words.p(each.match().map(Match::p).orElse(Double.NaN)));
        columns.values().removeIf(column -> main.stream().map(column).allMatch(Words.NONE::equals));
        var grid = new Grid(
                        "scaling",
                        "The spaces in " + count(result.mainDims(), "dimension"),
                        "Lower is better, except for the shares of choices predicted."
                                + when(
                                        !matches.isEmpty(),
                                        " rsd is the sum of squared distances from the target, and p the chance of coming as near."))
                .header("", List.copyOf(columns.keySet()));
        main.forEach(each -> grid.row(
                figures.title(each),
                columns.values().stream()
                        .map(column -> Cell.number(column.apply(each)))
                        .toList()));
        return grid;
    }

    private static String accuracy(Optional<Prediction> prediction) {
        return percent(prediction.map(Prediction::accuracy).orElse(Double.NaN));
    }

    private List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        for (Flag flag : Embedding.FLAGS) {
            List<String> whose = result.solutions().stream()
                    .filter(each -> each.embedding().flags().contains(flag))
                    .map(each -> figures.title(each).replace(", ", "/")
                            + when(
                                    result.plan().dims().size() > 1,
                                    " in " + each.embedding().dims() + "-D"))
                    .toList();
            if (!whose.isEmpty()) {
                doubts.add("For " + Prose.list(whose) + ", " + flag.meaning() + " (" + flag + ").");
            }
        }
        doubts.addAll(notes);
        return doubts;
    }

    private String methods() {
        List<String> tasks = result.tasks();
        var options = result.plan().options();
        boolean byLikelihood = tasks.contains("triads") && options.method() == TriadMethod.LIKELIHOOD;
        List<String> dims = result.plan().dims().stream().map(Object::toString).toList();
        return "We scaled " + when(result.study().simulated(), "simulated ") + "similarity judgements of " + stimuli()
                + " stimuli in " + Prose.listAll(dims)
                + " Euclidean dimension" + when(!dims.equals(List.of("1")), "s")
                + when(main.size() > 1, ", as " + main.size() + " separate spaces") + "."
                + when(
                        tasks.contains("pairs"),
                        " A pair's dissimilarity was the distance of its mean rating, over both orders, from the most similar end of the scale.")
                + when(
                        byLikelihood,
                        " Triads were scaled by maximum likelihood, an option being chosen with a probability that is the standard normal distribution function of how much nearer it lies to the anchor.")
                + when(
                        tasks.contains("triads") && !byLikelihood,
                        " In triads, a pair's dissimilarity was the share of its trials on which it was not chosen.")
                + when(
                        !byLikelihood || tasks.size() > 1,
                        " Dissimilarities were scaled by minimising stress, the sum of squared misfits of the distances, at the "
                                + options.transform() + " level.")
                + " Each search began from classical scaling"
                + when(options.starts() != 1, " and from random configurations") + " (starts: "
                + Words.span(result.solutions().stream()
                        .mapToLong(each -> each.embedding().starts())) + ")."
                + when(
                        main.stream().anyMatch(each -> each.heldOut().isPresent()),
                        " Triads were cross-validated in " + result.plan().folds()
                                + " folds, with a triad's repeats held out together.")
                + when(
                        !matches.isEmpty(),
                        " Each configuration was aligned with the target by translation, one scale factor and an orthogonal map, reflection allowed. The remaining sum of squared distances (rsd) was compared with that of "
                                + Prose.whole(Chance.DRAWS)
                                + " uniformly random configurations, aligned in the same way (" + Methods.PAPER + ").")
                + when(
                        !result.overallAgreements().isEmpty(),
                        " To compare the tasks, triads were binned by the difference between the same subject's ratings of their two pairs, and that difference was correlated with the share of choices over the bins.")
                + " " + Methods.software(result.plan().seed().value());
    }
}
