package org.roamkit.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.fit.Estimate;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.Bootstrap.Interval;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Comparison;
import org.roamkit.inference.Condition;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.HeadToHead;
import org.roamkit.inference.Lineup;
import org.roamkit.inference.Measure;
import org.roamkit.inference.Ranking.Place;
import org.roamkit.inference.SpaceContrast;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.inference.Verdict;
import org.roamkit.model.Flag;
import org.roamkit.study.Unit;
import org.roamkit.table.TableWriter;

/** The tables of {@code roam fit}. */
public final class FitTables {
    /** Every file that it may write, for {@link OutputFolder#reserve}. */
    public static final List<String> FILES = List.of(
            "fits.csv",
            "parameters.csv",
            "predictions.csv",
            "comparison.csv",
            "head-to-head.csv",
            "subjects.csv",
            "spaces.csv",
            "fits.json");

    private final StudyFits fits;
    private final OutputFolder folder;
    private final KeyColumns keys;
    private final boolean hasFolds;
    private final boolean hasBootstrap;

    private FitTables(StudyFits fits, OutputFolder folder) {
        this.fits = fits;
        this.folder = folder;
        keys = new KeyColumns(
                fits.hasSeveralSpaces(),
                fits.study().groupColumns(),
                fits.study().simulated());
        hasFolds = fits.plan().crossValidatesAll();
        hasBootstrap = fits.plan().bootstrap() > 0;
    }

    public static void write(StudyFits fits, OutputFolder folder) {
        var tables = new FitTables(fits, folder);
        List.<Runnable>of(
                        tables::writePredictions,
                        tables::writeFits,
                        tables::writeParameters,
                        tables::writeComparison,
                        tables::writeHeadToHead,
                        tables::writeSubjects,
                        tables::writeSpaces,
                        () -> SavedFits.of(fits).write(folder))
                .parallelStream()
                .forEach(Runnable::run);
    }

    /** What to commit the folder with. The other inputs are any files besides the study's, such as spaces. */
    public static Provenance provenance(StudyFits fits, List<Path> otherInputs) {
        FitPlan plan = fits.plan();
        Map<String, Object> settings = plan.search()
                .settingsAnd(Map.of(
                        "joint",
                        plan.joint(),
                        "criterion",
                        plan.criterion(),
                        "cross_validate",
                        plan.folds(),
                        "bootstrap",
                        plan.bootstrap(),
                        "models",
                        fits.results().stream()
                                .map(CheckedFit::model)
                                .distinct()
                                .toList(),
                        "spaces",
                        fits.spaces(),
                        "by",
                        fits.study().groupColumns(),
                        "simulated",
                        fits.study().simulated(),
                        "notes",
                        fits.notes()));
        List<Path> inputs = Stream.concat(fits.study().inputs().stream(), otherInputs.stream())
                .toList();
        return new Provenance(
                fits.study().isSequence() ? "learn" : "fit", plan.search().seed(), settings, inputs);
    }

    private List<String> header(String columns, String... optional) {
        List<String> names = new ArrayList<>(List.of(columns.split(" ")));
        Arrays.stream(optional).filter(name -> !name.isEmpty()).forEach(names::add);
        return keys.header(names);
    }

    private List<Object> keysOf(CheckedFit result) {
        return keys.cells(result.space(), result.group());
    }

    private static List<Object> when(boolean holds, Object... cells) {
        return holds ? List.of(cells) : List.of();
    }

    private void writeFits() {
        List<String> header = header(
                "subject set model k trials nll aic aicc bic variance_explained flags",
                hasFolds ? "cv_nll" : "",
                hasBootstrap ? "p_fit" : "");
        try (TableWriter table = folder.table("fits.csv", header)) {
            for (CheckedFit result : fits.results()) {
                Estimate estimate = result.fit().estimate();
                table.row(
                        List.of(result.subject(), result.set(), result.model(), estimate.k(), estimate.trials()),
                        new double[] {estimate.nll(), estimate.aic(), finite(estimate.aicc()), estimate.bic()},
                        estimate.varianceExplained(),
                        flags(result),
                        when(hasFolds, result.heldOutNll()),
                        result.bootstrap().map(Bootstrap::p).stream().toList(),
                        keysOf(result));
            }
        }
    }

    private static String flags(CheckedFit result) {
        return result.flags().stream().map(Flag::toString).collect(Collectors.joining(";"));
    }

    /** AICc does not exist where there are too few trials, and is then left blank. */
    private static double finite(double value) {
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private void writeParameters() {
        List<String> header = header("subject set model parameter value" + (hasBootstrap ? " lower upper" : ""));
        var none = new Interval(Double.NaN, Double.NaN);
        try (TableWriter table = folder.table("parameters.csv", header)) {
            for (CheckedFit result : fits.results()) {
                result.fit().parameters().values().forEach((name, value) -> {
                    Interval interval = result.bootstrap()
                            .map(done -> done.intervals().get(name))
                            .orElse(none);
                    table.row(
                            List.of(result.subject(), result.set(), result.model(), name, value),
                            when(hasBootstrap, interval.lower(), interval.upper()),
                            keysOf(result));
                });
            }
        }
    }

    private void writePredictions() {
        List<String> header = header("subject set model stimulus category count trials predicted");
        try (TableWriter table = folder.table("predictions.csv", header)) {
            for (CheckedFit result : fits.results()) {
                List<double[][]> predicted = result.fit().predicted();
                for (int u = 0; u < predicted.size(); u++) {
                    writePredictions(table, result, result.fit().units().get(u), predicted.get(u));
                }
            }
        }
    }

    /** The set is named even in a joint fit, since an id may stand for different stimuli in two sets. */
    private void writePredictions(TableWriter table, CheckedFit result, Unit unit, double[][] predicted) {
        List<String> whose = List.of(result.subject(), unit.set().name(), result.model());
        List<Object> keyCells = keysOf(result);
        Unit.Cells cells = unit.cells();
        int[] answered = cells.stimulus();
        double[][] counts = cells.counts();
        for (int i = 0; i < answered.length; i++) {
            String id = unit.set().stimuli().get(answered[i]).id();
            double trials = Arrays.stream(counts[i]).sum();
            for (int k = 0; k < counts[i].length; k++) {
                table.row(whose, id, unit.set().categories().get(k), counts[i][k], trials, predicted[i][k], keyCells);
            }
        }
    }

    private void writeComparison() {
        List<Measure> measures = fits.plan().measures();
        List<String> header = new ArrayList<>(List.of("set", "model", "subjects", "wins"));
        for (Measure measure : measures) {
            String name = measure == Measure.VARIANCE ? "variance" : measure.column();
            header.addAll(List.of(
                    "median_" + measure.column(),
                    "mean_rank_" + name,
                    "p_" + name,
                    "p_holm_" + name,
                    "standing_" + name));
        }
        header.addAll(List.of("akaike_weight", "frequency", "exceedance", "protected_exceedance"));
        header.addAll(List.of("standing", "title", "guessing", "frequency_guessing"));
        try (TableWriter table = folder.table("comparison.csv", keys.header(header))) {
            for (Comparison comparison : fits.comparisons()) {
                for (int m = 0; m < comparison.models().size(); m++) {
                    table.row(cells(comparison, measures, m), keys.cells(comparison.space(), comparison.group()));
                }
            }
        }
    }

    private static List<Object> cells(Comparison comparison, List<Measure> measures, int m) {
        Verdict verdict = comparison.decision();
        Lineup lineup = verdict.lineup();
        List<Object> cells = new ArrayList<>(List.of(
                comparison.set(),
                lineup.spec(m),
                comparison.subjects().size(),
                lineup.firsts().get(m) == m ? verdict.wins(m) : Double.NaN));
        for (Measure measure : measures) {
            Place own = comparison.by(measure).standings().get(m);
            String standing = own.isBest() ? "best" : own.isWorse() ? "worse" : "";
            cells.addAll(List.of(finite(own.median()), own.meanRank(), own.p(), own.holm(), standing));
        }
        cells.addAll(List.of(
                comparison.akaikeWeight(m),
                comparison.frequency(m),
                comparison.exceedance(m),
                comparison.protectedExceedance(m),
                verdict.standing(m).map(Object::toString).orElse(""),
                lineup.title(m),
                verdict.guessers(),
                comparison.frequency(lineup.guess())));
        return cells;
    }

    private void writeHeadToHead() {
        List<String> header = header("set model rival subjects better worse p p_cv outcome outcome_cv reversed");
        List<Integer> rivals = fits.lineup().rivals();
        try (TableWriter table = folder.table("head-to-head.csv", header)) {
            for (Verdict verdict : fits.verdicts().all()) {
                for (int model : rivals) {
                    rivals.stream()
                            .filter(rival -> rival != model)
                            .forEach(rival -> writeHeadToHead(table, verdict, verdict.pair(model, rival)));
                }
            }
        }
    }

    private void writeHeadToHead(TableWriter table, Verdict verdict, HeadToHead pair) {
        Condition condition = verdict.condition();
        Optional<HeadToHead> heldOut = verdict.heldOut(pair.model(), pair.rival());
        table.row(
                List.of(
                        condition.set(),
                        fits.lineup().spec(pair.model()),
                        fits.lineup().spec(pair.rival())),
                List.of(pair.subjects(), pair.better(), pair.worse(), pair.p()),
                heldOut.map(HeadToHead::p).orElse(Double.NaN),
                pair.outcome().toString(),
                heldOut.map(test -> test.outcome().toString()).orElse(""),
                verdict.isReversed(pair.model(), pair.rival()),
                keys.cells(
                        condition.space(),
                        condition.isAcrossGroups()
                                ? Collections.nCopies(condition.groupColumns().size(), "")
                                : condition.group()));
    }

    private void writeSubjects() {
        Criterion criterion = fits.plan().criterion();
        try (TableWriter table =
                folder.table("subjects.csv", header("subject set best runner_up margin accuracy trials flags"))) {
            for (UnitFits unit : fits.units()) {
                List<CheckedFit> ranked = unit.ranked(fits.lineup(), criterion).stream()
                        .map(unit::of)
                        .toList();
                CheckedFit best = ranked.getFirst();
                Optional<CheckedFit> next = ranked.stream().skip(1).findFirst();
                table.row(
                        List.of(best.subject(), best.set(), best.model()),
                        next.map(CheckedFit::model).orElse(""),
                        finite(next.map(criterion.measure()::of).orElse(Double.NaN)
                                - criterion.measure().of(best)),
                        List.of(best.accuracy(), best.trials(), flags(best)),
                        keysOf(best));
            }
        }
    }

    private void writeSpaces() {
        if (!fits.hasSeveralSpaces()) {
            return;
        }
        var label = new KeyColumns(false, List.of(), fits.study().simulated());
        List<String> header = List.of("space", "reference", "model", "correlation", "variance_loss", "p_nll", "worse");
        try (TableWriter table = folder.table("spaces.csv", label.header(header))) {
            for (SpaceContrast each : fits.contrasts()) {
                table.row(
                        List.of(each.space(), each.reference(), each.model()),
                        new double[] {each.correlation(), each.varianceLoss(), each.p()},
                        each.isWorse(),
                        label.cells("", List.of()));
            }
        }
    }
}
