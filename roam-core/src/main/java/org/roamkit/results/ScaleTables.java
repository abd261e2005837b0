package org.roamkit.results;

import static org.roamkit.results.Columns.SET;
import static org.roamkit.results.Columns.SIMULATED;
import static org.roamkit.results.Columns.SUBJECT;
import static org.roamkit.table.Column.integer;
import static org.roamkit.table.Column.number;
import static org.roamkit.table.Column.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.scaling.Agreement;
import org.roamkit.scaling.Coverage;
import org.roamkit.scaling.Embedding;
import org.roamkit.scaling.HeldOut;
import org.roamkit.scaling.Prediction;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScalePlan;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.Match;
import org.roamkit.scaling.ScaleResult.Solution;
import org.roamkit.scaling.SharedSpace;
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
            "space-odd-one-out.csv",
            "space-*d.csv",
            "group-space*.csv",
            "group-summary.csv",
            "weights.csv",
            "summary.csv",
            "agreement.csv",
            "t-test.csv");

    private static final Column DIMS = integer("dims", "the number of dimensions");
    private static final Column TASK = text("task", "the kind of judgement");
    private static final Column STRESS =
            number("stress", "the raw stress: how far the distances are from the judgements");
    private static final Column STRESS1 = number("stress1", "Kruskal's stress-1, which does not depend on the scale");
    private static final Column NLL = number("nll", "minus the log likelihood of the choices; missing for ratings");
    private static final Column ACCURACY = number("accuracy", "the share of choices that the space predicts");
    private static final Column RSD =
            number("rsd", "the squared distance to the target that remains after alignment; missing with no target");
    private static final Column P = number("p", "the share of random configurations that are as near to the target");
    private static final Column FLAGS = text("flags", "reasons for doubt, separated by spaces");
    private static final Column CHOSEN =
            Column.bool("chosen", "whether this is the number of dimensions that was chosen");

    private static final Schema SUMMARY = Schema.of(
            "summary",
            "one space: a task, subject, set and number of dimensions",
            SUBJECT,
            SET,
            DIMS,
            STRESS,
            STRESS1,
            NLL,
            RSD,
            number("chance_mean", "the mean rsd of random configurations"),
            P,
            TASK,
            text("method", "how it was scaled"),
            integer("stimuli", "the number of stimuli"),
            integer("trials", "the number of judgements"),
            integer("missed", "the trials that had no answer"),
            ACCURACY,
            number("cv_accuracy", "the same for choices held out of the fit"),
            number("cv_nll", "the nll of choices held out of the fit"),
            integer("test_trials", "the number of choices in the separate test"),
            number("test_accuracy", "the accuracy on those"),
            number("test_nll", "the nll of those"),
            integer("pairs", "how many pairs of stimuli there are"),
            integer("pairs_shown", "how many of them were compared"),
            integer("shown_min", "the fewest times that one of those was"),
            number("shown_median", "the median number of times"),
            integer("shown_max", "the most times"),
            integer("starts", "how many starts the search made"),
            FLAGS,
            SIMULATED,
            number("cv_correlation", "the rank correlation of held-out pairs' distances with their dissimilarities"),
            CHOSEN);

    private static final Schema GROUP_SUMMARY = Schema.of(
            "group-summary",
            "a group's space in one number of dimensions",
            TASK,
            SET,
            DIMS,
            integer("subjects", "how many subjects it stands for"),
            STRESS,
            STRESS1,
            NLL,
            ACCURACY,
            number(
                    "cv_error",
                    "the mean error of held-out judgements: nll for a choice, or 1 minus the rank correlation for pairs"),
            RSD,
            P,
            FLAGS,
            CHOSEN,
            SIMULATED);

    private static final Schema WEIGHTS = Schema.of(
            "weights",
            "how much one subject stretches one dimension of the group's space",
            SUBJECT,
            SET,
            TASK,
            text("dimension", "its column in group-space.csv"),
            number("weight", "its weight, for an axis whose standard deviation is 1"),
            number(
                    "relative",
                    "that over the group's typical weight: the factor that turns group-space.csv into the subject's space"),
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
        tables.add(new ResultTable(grouped(SUMMARY, result), table -> writeSummary(result, table)));
        if (result.hasGroupSpace()) {
            tables.add(new ResultTable(
                    result.plan().individual() ? GROUP_SUMMARY : grouped(GROUP_SUMMARY, result),
                    table -> writeGroupSummary(result, table)));
        }
        if (result.plan().individual()) {
            tables.add(new ResultTable(grouped(WEIGHTS, result), table -> writeWeights(result, table)));
        }
        if (!result.agreements().isEmpty()) {
            tables.add(new ResultTable(grouped(AGREEMENT, result), table -> writeAgreement(result, table)));
        }
        if (!result.comparisons().isEmpty()) {
            tables.add(new ResultTable(grouped(T_TEST, result), table -> writeComparison(result, table)));
        }
        return ResultTable.byName(tables);
    }

    private static Schema grouped(Schema own, ScaleResult result) {
        return new KeyColumns(false, result.study().groupColumns(), false).after(own);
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
        all.put("individual", plan.individual());
        all.put("reflection", plan.mayReflect());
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
        List<String> tasks = result.tasks();
        tables.add(space("space", result, result.chosen().stream(), tasks.getFirst()));
        for (String task : tasks) {
            for (int dims : result.plan().dims()) {
                String name = spaceName(result, task, dims);
                if (!name.equals("space")) {
                    tables.add(space(
                            name,
                            result,
                            result.solutions().stream()
                                    .filter(each -> each.embedding().dims() == dims),
                            task));
                }
            }
            if (result.hasGroupSpace()) {
                String name = "group-space" + (task.equals(tasks.getFirst()) ? "" : "-" + task);
                tables.add(space(name, result, result.shared().stream().map(SharedSpace::chosen), task));
            }
        }
        return tables;
    }

    private static ResultTable space(String name, ScaleResult result, Stream<Solution> solutions, String task) {
        List<Solution> own =
                solutions.filter(each -> each.unit().task().equals(task)).toList();
        return StimulusTables.space(
                name,
                own.stream().map(Solution::configuration).toList(),
                own.getFirst().unit().group().isEmpty()
                        ? List.of()
                        : result.study().groupColumns(),
                own.stream().map(each -> each.unit().group()).toList());
    }

    private static void writeSummary(ScaleResult result, TableWriter table) {
        Set<Solution> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        chosen.addAll(result.chosen());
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
                    List.of(
                            unit.judgements().stimuli().size(),
                            unit.judgements().trials(),
                            unit.missed()),
                    fit.choices().map(Prediction::accuracy),
                    each.heldOut().flatMap(HeldOut::choices).map(Prediction::accuracy),
                    each.heldOut().flatMap(HeldOut::choices).map(Prediction::nll),
                    each.test().map(Prediction::trials),
                    each.test().map(Prediction::accuracy),
                    each.test().map(Prediction::nll),
                    List.of(coverage.possible(), coverage.shown()),
                    List.of(coverage.fewest(), coverage.median(), coverage.most()),
                    fit.starts(),
                    flags(fit),
                    result.study().simulated(),
                    each.heldOut().map(HeldOut::correlation),
                    chosen.contains(each),
                    unit.group());
        }
    }

    private static String flags(Embedding fit) {
        return fit.flags().stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    private static void writeGroupSummary(ScaleResult result, TableWriter table) {
        for (SharedSpace shared : result.shared()) {
            for (Solution each : shared.solutions()) {
                Embedding fit = each.embedding();
                table.row(
                        List.of(each.unit().task(), each.unit().set(), fit.dims(), shared.subjects()),
                        List.of(fit.shepard().stress(), fit.shepard().stress1()),
                        fit.choices().map(Prediction::nll),
                        fit.choices().map(Prediction::accuracy),
                        each.heldOut().map(HeldOut::error),
                        each.match().map(Match::rsd),
                        each.match().map(Match::p),
                        List.of(
                                flags(fit),
                                fit.dims() == shared.dims(),
                                result.study().simulated()),
                        each.unit().group());
            }
        }
    }

    private static void writeWeights(ScaleResult result, TableWriter table) {
        for (SharedSpace shared : result.shared()) {
            double[] typical = shared.chosen().weights().orElseThrow();
            for (Solution each : result.chosen(shared)) {
                SimilarityStudy.JudgedSet unit = each.unit();
                double[] weights = each.weights().orElseThrow();
                for (int axis = 0; axis < weights.length; axis++) {
                    table.row(
                            List.of(unit.subject(), unit.set(), unit.task(), "dim" + (axis + 1)),
                            List.of(
                                    weights[axis],
                                    weights[axis] / typical[axis],
                                    result.study().simulated()),
                            unit.group());
                }
            }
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
                        result.study().simulated(),
                        each.group());
            }
        }
    }

    private static void writeComparison(ScaleResult result, TableWriter table) {
        for (ScaleResult.TaskComparison each : result.comparisons()) {
            RsdComparison test = each.test();
            table.row(
                    List.of(each.set(), each.dims(), test.subjects()),
                    List.of(test.meanPairs(), test.meanTriads(), test.t(), test.degreesOfFreedom(), test.p()),
                    result.study().simulated(),
                    each.group());
        }
    }
}
