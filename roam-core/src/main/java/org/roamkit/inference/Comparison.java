package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The models against each other, paired by subject, within one space and group.
 *
 * @param set the set's name; empty for all sets, where a subject's sets are summed and their variance is averaged
 * @param models their specs, in the order of every ranking's standings
 * @param akaikeWeights each model's Akaike weight, averaged over subjects
 * @param randomEffects with -AIC / 2 for the log evidence
 */
public record Comparison(
        String space,
        List<String> group,
        String set,
        List<String> models,
        List<String> subjects,
        Map<Measure, Ranking> rankings,
        double[] akaikeWeights,
        RandomEffects randomEffects) {

    /** Compares results of one space and group, in which every subject has every model. */
    static Comparison of(String set, List<Result> results) {
        List<String> models = results.stream().map(Result::model).distinct().toList();
        Map<String, List<Result>> bySubject = new LinkedHashMap<>();
        results.forEach(result -> bySubject
                .computeIfAbsent(result.subject(), _ -> new ArrayList<>())
                .add(result));
        Result first = results.getFirst();
        Map<Measure, Ranking> rankings = new EnumMap<>(Measure.class);
        for (Measure measure : Measure.values()) {
            if (!Double.isNaN(measure.of(first))) {
                double[][] values = bySubject.values().stream()
                        .map(own -> combine(measure, models, own))
                        .toArray(double[][]::new);
                rankings.put(measure, Ranking.of(measure, values));
            }
        }
        double[][] logEvidence = Arrays.stream(
                        Objects.requireNonNull(rankings.get(Measure.AIC)).values())
                .map(aic -> Arrays.stream(aic).map(each -> -each / 2).toArray())
                .toArray(double[][]::new);
        double[] weights = new double[models.size()];
        for (double[] subject : logEvidence) {
            double total = RandomEffects.logSum(subject, new double[subject.length]);
            Arrays.setAll(weights, m -> weights[m] + Math.exp(subject[m] - total) / logEvidence.length);
        }
        return new Comparison(
                first.space(),
                first.group(),
                set,
                models,
                List.copyOf(bySubject.keySet()),
                rankings,
                weights,
                RandomEffects.of(logEvidence));
    }

    /** One subject's value for each model, over all of their sets. */
    private static double[] combine(Measure measure, List<String> models, List<Result> own) {
        double sets = (double) own.size() / models.size();
        double[] values = new double[models.size()];
        for (Result result : own) {
            values[models.indexOf(result.model())] += measure.of(result) / (measure == Measure.VARIANCE ? sets : 1);
        }
        return values;
    }

    public Ranking by(Measure measure) {
        return Objects.requireNonNull(rankings.get(measure), "no cross-validation was run");
    }

    /** The specs of the models that are best by a measure; usually one. */
    public List<String> best(Measure measure) {
        return by(measure).best().stream().map(models::get).toList();
    }

    /** The answer in one plain sentence. */
    public String verdict() {
        return new Verdict(this).sentence();
    }
}
