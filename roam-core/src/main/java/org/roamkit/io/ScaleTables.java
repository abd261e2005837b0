package org.roamkit.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import org.roamkit.table.TableWriter;

/** The files that hold what scaling found. */
public final class ScaleTables {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES = List.of(
            "space.csv",
            "space-pairs.csv",
            "space-triads.csv",
            "space-*d.csv",
            "summary.csv",
            "agreement.csv",
            "t-test.csv");

    private ScaleTables() {}

    public static void write(ScaleResult result, OutputFolder folder) {
        writeSpaces(result, folder);
        writeSummary(result, folder);
        if (!result.agreements().isEmpty()) {
            writeAgreement(result, folder);
        }
        if (!result.comparisons().isEmpty()) {
            writeComparison(result, folder);
        }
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
        return "space" + (result.tasks().size() > 1 ? "-" + task : "")
                + (result.plan().dims().size() > 1 ? "-" + dims + "d" : "") + ".csv";
    }

    /** A file gives each subject one space, as fitting needs; so each task and number of dimensions has its own. */
    private static void writeSpaces(ScaleResult result, OutputFolder folder) {
        SpaceFile.write(folder, result.space(result.tasks().getFirst(), result.mainDims()));
        for (String task : result.tasks()) {
            for (int dims : result.plan().dims()) {
                String name = spaceFile(result, task, dims);
                if (!name.equals("space.csv")) {
                    SpaceFile.write(folder, name, result.space(task, dims));
                }
            }
        }
    }

    private static void writeSummary(ScaleResult result, OutputFolder folder) {
        String columns = "subject set dims stress stress1 nll rsd chance_mean p task method stimuli trials missed"
                + " accuracy cv_accuracy cv_nll test_trials test_accuracy test_nll"
                + " pairs pairs_shown shown_min shown_median shown_max starts flags simulated";
        try (TableWriter table = folder.table("summary.csv", List.of(columns.split(" ")))) {
            for (Solution each : result.solutions()) {
                SimilarityStudy.JudgedSet unit = each.unit();
                Embedding fit = each.embedding();
                Coverage coverage = each.coverage();
                table.row(
                        List.of(unit.subject(), unit.set(), fit.dims()),
                        List.of(fit.shepard().stress(), fit.shepard().stress1()),
                        cell(fit.choices().map(Prediction::nll)),
                        cell(each.match().map(Match::rsd)),
                        cell(each.match().map(match -> match.chance().mean())),
                        cell(each.match().map(Match::p)),
                        List.of(unit.task(), result.plan().options().describe(unit.judgements())),
                        List.of(fit.stimuli().size(), unit.judgements().trials(), unit.missed()),
                        cell(fit.choices().map(Prediction::accuracy)),
                        cell(each.heldOut().map(Prediction::accuracy)),
                        cell(each.heldOut().map(Prediction::nll)),
                        cell(each.test().map(Prediction::trials)),
                        cell(each.test().map(Prediction::accuracy)),
                        cell(each.test().map(Prediction::nll)),
                        List.of(coverage.possible(), coverage.shown()),
                        List.of(coverage.fewest(), coverage.median(), coverage.most()),
                        fit.starts(),
                        fit.flags().stream().map(Object::toString).collect(Collectors.joining(" ")),
                        result.study().simulated());
            }
        }
    }

    private static Object cell(Optional<?> value) {
        return value.isPresent() ? value.get() : "";
    }

    private static void writeAgreement(ScaleResult result, OutputFolder folder) {
        List<String> columns =
                List.of("subject", "set", "difference", "trials", "chose_b", "share_b", "correlation", "simulated");
        try (TableWriter table = folder.table("agreement.csv", columns)) {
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
    }

    private static void writeComparison(ScaleResult result, OutputFolder folder) {
        List<String> columns =
                List.of("set", "dims", "subjects", "mean_rsd_pairs", "mean_rsd_triads", "t", "df", "p", "simulated");
        try (TableWriter table = folder.table("t-test.csv", columns)) {
            for (ScaleResult.TaskComparison each : result.comparisons()) {
                RsdComparison test = each.test();
                table.row(
                        List.of(each.set(), each.dims(), test.subjects()),
                        List.of(test.meanPairs(), test.meanTriads(), test.t(), test.degreesOfFreedom(), test.p()),
                        result.study().simulated());
            }
        }
    }
}
