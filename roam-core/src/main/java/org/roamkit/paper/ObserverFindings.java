package org.roamkit.paper;

import static org.roamkit.paper.Finding.fixed;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.fit.Search.Counting;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking;
import org.roamkit.inference.Ranking.ModelRank;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.inference.Wilcoxon;
import org.roamkit.paper.PaperTables.Row;
import org.roamkit.scaling.RsdComparison;
import org.roamkit.scaling.ScaleResult;
import org.roamkit.scaling.ScaleResult.TaskAgreement;
import org.roamkit.scaling.SimilarityStudy;
import org.roamkit.study.Space;
import org.roamkit.workflow.FitStudy;

/**
 * The paper's claims about its subjects, put to other observers. These agree or differ in pattern: no two groups give the
 * same numbers. A claim that rests on a test is left out where there are too few subjects for it to decide.
 */
final class ObserverFindings {
    /** Table 1's models less wcvm, which in a scaled space only looks up its training labels. */
    private static final List<String> ACROSS_SPACES = List.of("gcm", "pbi", "wpsm");

    private final List<Finding> findings = new ArrayList<>();

    List<Finding> all() {
        return List.copyOf(findings);
    }

    private void add(String claim, String published, String ours, String criterion, boolean agrees) {
        findings.add(new Finding(claim, published, ours, criterion, agrees));
    }

    void ofExperiment1(List<Row> table1) {
        List<Row> tested = table1.stream()
                .filter(row ->
                        row.ours().measure() == Measure.NLL && row.ours().values().length >= Verdict.FEWEST_TO_TEST)
                .toList();
        int gcm = Published.TABLE1_MODELS.indexOf("gcm");
        long worse = tested.stream()
                .filter(row -> row.ours().standings().get(gcm).isWorse())
                .count();
        if (!tested.isEmpty()) {
            add(
                    "Sets in which gcm is worse than the best",
                    "0 of 5",
                    worse + " of " + tested.size(),
                    "none at p < 0.05",
                    worse == 0);
        }
    }

    void ofScaling(ScaleResult scaling) {
        List<String> sets = scaling.study().units().stream()
                .map(SimilarityStudy.JudgedSet::set)
                .distinct()
                .toList();
        UnaryOperator<String> suffix = set -> sets.size() > 1 ? " (" + set + ")" : "";
        for (String set : sets) {
            rsd(scaling, set, "pairs", Published.PAIRS_RSD, suffix.apply(set));
            rsd(scaling, set, "triads", Published.TRIADS_RSD, suffix.apply(set));
        }
        for (ScaleResult.TaskComparison each : scaling.comparisons()) {
            String set = suffix.apply(each.set());
            RsdComparison test = each.test();
            if (!Double.isNaN(test.p())) {
                add(
                        "The task with the lower rsd" + set,
                        "pairs",
                        (test.t() < 0 ? "pairs, " : "triads, ") + Prose.p(test.p()),
                        "pairs, p < 0.05",
                        test.t() < 0 && test.p() < Ranking.SIGNIFICANT);
            }
            agreement(
                    scaling.agreements().stream()
                            .filter(own -> own.set().equals(each.set()))
                            .toList(),
                    set);
        }
    }

    private void rsd(ScaleResult scaling, String set, String task, double published, String suffix) {
        List<ScaleResult.Match> matches = scaling.solutions().stream()
                .filter(each ->
                        each.unit().set().equals(set) && each.unit().task().equals(task))
                .flatMap(each -> each.match().stream())
                .toList();
        if (matches.isEmpty()) {
            return;
        }
        double mean =
                matches.stream().mapToDouble(ScaleResult.Match::rsd).average().orElseThrow();
        long near = matches.stream().filter(match -> match.p() < 0.005).count();
        add(
                "Mean rsd from " + task + "; below chance" + suffix,
                fixed(published, 4) + "; all",
                fixed(mean, 4) + "; " + near + " of " + matches.size(),
                "all, at p < 0.005",
                near == matches.size());
    }

    private void agreement(List<TaskAgreement> agreements, String set) {
        double pooled = agreements.getLast().agreement().correlation();
        if (Double.isNaN(pooled)) {
            return;
        }
        add(
                "Ratings foretell choices: r" + set,
                fixed(Published.TASK_CORRELATION, 4),
                fixed(pooled, 4),
                "over 0.98",
                pooled > 0.98);
        List<TaskAgreement> subjects = agreements.stream()
                .filter(own -> !own.subject().equals(Space.POOLED))
                .toList();
        long high = subjects.stream()
                .filter(own -> own.agreement().correlation() > 0.98)
                .count();
        if (subjects.size() > 1) {
            add(
                    "Subjects with that r over 0.98" + set,
                    "9 of 10",
                    high + " of " + subjects.size(),
                    "9 in 10 or more",
                    10 * high >= 9L * subjects.size());
        }
    }

    void ofScaledSpaces(StudyFits all) {
        StudyFits fits = PaperTables.among(all, ACROSS_SPACES);
        StudyFits scaled = PaperTables.compare(
                fits,
                fits.units().stream()
                        .filter(unit -> !unit.space().equals(FitStudy.PHYSICAL.source()))
                        .toList());
        contrast(fits, "pairs")
                .ifPresent(pairs -> loss("Variance lost in the pairs space", Published.LOSS_IN_PAIRS, pairs));
        contrast(scaled, "triads")
                .ifPresent(
                        triads -> loss("Further loss in the triads space", Published.FURTHER_LOSS_IN_TRIADS, triads));
        double least = Stream.concat(fits.contrasts().stream(), scaled.contrasts().stream())
                .filter(each -> each.model().isEmpty())
                .mapToDouble(SpaceContrast::correlation)
                .min()
                .orElseThrow();
        if (!Double.isNaN(least)) {
            add("Least r of the fits between two spaces", "over 0.90", fixed(least, 2), "over 0.90", least > 0.9);
        }
    }

    private void loss(String claim, double published, SpaceContrast contrast) {
        add(
                claim,
                fixed(published, 1) + " points",
                fixed(contrast.varianceLoss(), 1) + " points",
                "a loss",
                contrast.varianceLoss() > 0);
    }

    private static Optional<SpaceContrast> contrast(StudyFits fits, String space) {
        return fits.contrasts().stream()
                .filter(each -> each.space().equals(space) && each.model().isEmpty())
                .findFirst();
    }

    void ofExperiment2(StudyFits fits, List<Row> table2) {
        for (Row row : table2) {
            if (row.counting().equals(Optional.of(Counting.PAPER))) {
                bestByAic(row);
            }
        }
        Comparison recounted = PaperTables.countedAsInPaper(
                        PaperTables.among(fits, List.of("rxm1", "pbi", "rxm10", "spc10")))
                .overall()
                .getFirst();
        Ranking aic = recounted.by(Measure.AIC);
        boolean canTest = recounted.subjects().size() >= Verdict.FEWEST_TO_TEST;
        if (canTest) {
            double p = Wilcoxon.test(Stream.of(aic.values())
                            .mapToDouble(own -> own[0] - own[1])
                            .toArray())
                    .p();
            add(
                    "rxm1 against pbi on AIC",
                    "p = " + fixed(Published.P_RXM1_AGAINST_PBI, 2),
                    Prose.p(p),
                    "not significant",
                    p >= Ranking.SIGNIFICANT);
        }
        List<ModelRank> standings = aic.standings();
        add(
                "AIC of rxm10 and spc10",
                fixed(Published.AIC_RXM10, 2) + ", " + fixed(Published.AIC_SPC10, 2),
                fixed(standings.get(2).median(), 2) + ", "
                        + fixed(standings.get(3).median(), 2),
                "both above rxm1's",
                Math.min(standings.get(2).median(), standings.get(3).median())
                        > standings.getFirst().median());
        contrast(PaperTables.among(fits, Published.TABLE2_MODELS), Reproduce.HMAX)
                .filter(_ -> canTest)
                .ifPresent(hmax -> add(
                        "Fits in the HMAX space",
                        "worse",
                        "loss " + fixed(hmax.varianceLoss(), 1) + ", " + Prose.p(hmax.p()),
                        "worse, p < 0.05",
                        hmax.isWorse()));
    }

    private void bestByAic(Row row) {
        List<String> models = Published.TABLE2_MODELS;
        int published = IntStream.range(0, models.size())
                .reduce((one, other) -> row.published().get(one).value()
                                < row.published().get(other).value()
                        ? one
                        : other)
                .orElseThrow();
        List<Integer> best = row.ours().best();
        add(
                "Best model by AIC, " + row.part() + " space",
                models.get(published),
                best.stream().map(models::get).collect(Collectors.joining(", ")),
                "the same",
                best.contains(published));
    }
}
