package org.roamkit.results;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Coverage;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.table.Column;
import org.roamkit.table.ResultTable;
import org.roamkit.table.Schema;
import org.roamkit.table.TableSink;
import org.roamkit.table.TableWriter;

/** The files that hold what scaling found. */
public final class ScaleTables {
    /** Every file that it may write, for an output folder to reserve. */
    public static final List<String> FILES = List.of(
            "space.csv",
            "space-pairs.csv",
            "space-triads.csv",
            "space-*d.csv",
            "summary.csv",
            "agreement.csv",
            "t-test.csv");

    private static final Column DIMS = integer("dims", "the number of dimensions");
    private static final Schema SUMMARY = Schema.of(
            "summary",
            "one space: a task, subject, set and number of dimensions",
            SUBJECT,
            SET,
            DIMS,
            number("stress", "the raw stress: how far the distances are from the judgements"),
            number("stress1", "Kruskal's stress-1, which does not depend on the scale"),
            number("nll", "minus the log likelihood of the choices; missing for ratings"),
            number("rsd", "the squared distance to the target that remains after alignment; missing with no target"),
            number("chance_mean", "the mean rsd of random configurations"),
            number("p", "the share of random configurations that are as near to the target"),
            text("task", "the kind of judgement"),
            text("method", "how it was scaled"),
            integer("stimuli", "the number of stimuli"),
            integer("trials", "the number of judgements"),
            integer("missed", "the trials that had no answer"),
            number("accuracy", "the share of triads in which the nearer option was chosen"),
            number("cv_accuracy", "the same for triads held out of the fit"),
            number("cv_nll", "the nll of triads held out of the fit"),
            integer("test_trials", "the number of triads in the separate test"),
            number("test_accuracy", "the accuracy on those"),
            number("test_nll", "the nll of those"),
            integer("pairs", "how many pairs of stimuli there are"),
            integer("pairs_shown", "how many of them were compared"),
            integer("shown_min", "the fewest times that one of those was"),
            number("shown_median", "the median number of times"),
            integer("shown_max", "the most times"),
            integer("starts", "how many starts the search made"),
            text("flags", "reasons for doubt, separated by spaces"),
            SIMULATED);
    private static final Schema AGREEMENT = Schema.of(
            "agreement",
            "the triads for which a subject's ratings differ by about the same",
            SUBJECT,
            SET,
            number("difference", "the rating of the anchor with b, minus that with a"),
            integer("trials", "the number of such triads"),
            integer("chose_b", "those in which b was chosen"),
            number("share_b", "their share"),
            number("correlation", "of share_b with difference, over the subject's rows; missing for fewer than five"),
            SIMULATED);
    private static final Schema T_TEST = Schema.of(
            "t-test",
            "pairs against triads, in one set and number of dimensions",
            SET,
            DIMS,
            integer("subjects", "those who did both tasks"),
            number("mean_rsd_pairs", "their mean rsd from pairs"),
            number("mean_rsd_triads", "their mean rsd from triads"),
            number("t", "the paired t statistic"),
            integer("df", "its degrees of freedom"),
            number("p", "its two-sided p"),
            SIMULATED);

    private ScaleTables() {}

    /** The tables by name, such as "space" and "summary". */
    public static Map<String, ResultTable> of(ScaleResult result) {
        List<ResultTable> tables = spaces(result);
        tables.add(new ResultTable(SUMMARY, table -> writeSummary(result, table)));
        if (!result.agreements().isEmpty()) {
            tables.add(new ResultTable(AGREEMENT, table -> writeAgreement(result, table)));
        }
        if (!result.comparisons().isEmpty()) {
            tables.add(new ResultTable(T_TEST, table -> writeComparison(result, table)));
        }
        return ResultTable.byName(tables);
    }

    public static void write(ScaleResult result, TableSink sink) {
        of(result).values().forEach(table -> table.writeTo(sink));
    }

    /**
     * What to commit the folder with.
     *
     * @param reading how the tables were read
     * @param otherInputs files besides the judgements, such as the target's
     */
    public static Provenance provenance(ScaleResult result, Map<String, ?> reading, List<Path> otherInputs) {
        ScalePlan plan = result.plan();
        Map<String, Object> all = new HashMap<>(reading);
        all.put("dims", plan.dims());
        all.put("type", plan.options().transform());
        all.put("method", plan.options().method());
        all.put("starts", plan.options().starts() > 0 ? plan.options().starts() : "as needed");
        all.put("folds", plan.folds());
        all.put("simulated", result.study().simulated());
        all.put("space.csv", Map.of("task", result.tasks().getFirst(), "dims", result.mainDims()));
        all.put("notes", result.notes());
        List<Path> inputs = new ArrayList<>(result.study().inputs());
        plan.test().ifPresent(test -> inputs.addAll(test.inputs()));
        inputs.addAll(otherInputs);
        return new Provenance("scale", plan.seed(), all, inputs);
    }

    /** The name of the file that holds one task's space in one number of dimensions, such as space-triads-3d.csv. */
    public static String spaceFile(ScaleResult result, String task, int dims) {
        return spaceName(result, task, dims) + ".csv";
    }

    private static String spaceName(ScaleResult result, String task, int dims) {
        return "space" + (result.tasks().size() > 1 ? "-" + task : "")
                + (result.plan().dims().size() > 1 ? "-" + dims + "d" : "");
    }

    /** A file gives each subject one space, as fitting needs; so each task and number of dimensions has its own. */
    private static List<ResultTable> spaces(ScaleResult result) {
        List<ResultTable> tables = new ArrayList<>();
        tables.add(StimulusTables.space("space", result.space(result.tasks().getFirst(), result.mainDims())));
        for (String task : result.tasks()) {
            for (int dims : result.plan().dims()) {
                String name = spaceName(result, task, dims);
                if (!name.equals("space")) {
                    tables.add(StimulusTables.space(name, result.space(task, dims)));
                }
            }
        }
        return tables;
    }

    private static void writeSummary(ScaleResult result, TableWriter table) {
        for (Solution each : result.solutions()) {
            SimilarityStudy.JudgedSet unit = each.unit();
            Embedding fit = each.embedding();
            Coverage coverage = each.coverage();
            table.row(
                    List.of(unit.subject(), unit.set(), fit.dims()),
                    List.of(fit.shepard().stress(), fit.shepard().stress1()),
                    fit.choices().map(Prediction::nll),
                    each.match().map(Match::rsd),
                    each.match().map(match -> match.chance().mean()),
                    each.match().map(Match::p),
                    List.of(unit.task(), result.plan().options().describe(unit.judgements())),
                    List.of(fit.stimuli().size(), unit.judgements().trials(), unit.missed()),
                    fit.choices().map(Prediction::accuracy),
                    each.heldOut().map(Prediction::accuracy),
                    each.heldOut().map(Prediction::nll),
                    each.test().map(Prediction::trials),
                    each.test().map(Prediction::accuracy),
                    each.test().map(Prediction::nll),
                    List.of(coverage.possible(), coverage.shown()),
                    List.of(coverage.fewest(), coverage.median(), coverage.most()),
                    fit.starts(),
                    fit.flags().stream().map(Object::toString).collect(Collectors.joining(" ")),
                    result.study().simulated());
        }
    }

    private static void writeAgreement(ScaleResult result, TableWriter table) {
        for (ScaleResult.TaskAgreement each : result.agreements()) {
            double correlation = each.agreement().correlation();
            for (Agreement.Bin bin : each.agreement().bins()) {
                table.row(
                        List.of(each.subject(), each.set()),
                        List.of(bin.difference(), bin.trials(), bin.choseB(), bin.share()),
                        correlation,
                        result.study().simulated());
            }
        }
    }

    private static void writeComparison(ScaleResult result, TableWriter table) {
        for (ScaleResult.TaskComparison each : result.comparisons()) {
            RsdComparison test = each.test();
            table.row(
                    List.of(each.set(), each.dims(), test.subjects()),
                    List.of(test.meanPairs(), test.meanTriads(), test.t(), test.degreesOfFreedom(), test.p()),
                    result.study().simulated());
        }
    }
}
