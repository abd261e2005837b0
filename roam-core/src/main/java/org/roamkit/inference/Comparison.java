package org.roamkit.inference;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.numeric.Kernels;

/**
 * The models against each other in one condition of a study: the verdict, and the figures that describe it. A model is
 * its position in the {@link Lineup}.
 *
 * @param rankings of the models that were named, in the form of the paper's tables; the verdict does not use them
 * @param weights the Akaike weights, averaged over subjects, of the {@link Lineup#accounts}
 * @param randomEffects among the same, by the verdict's criterion
 */
public record Comparison(
        Verdict decision, Map<Measure, Ranking> rankings, double[] weights, RandomEffects randomEffects) {

    static Comparison of(Verdict verdict, List<Measure> measures) {
        Map<Measure, Ranking> rankings = new EnumMap<>(Measure.class);
        for (Measure measure : measures) {
            double[][] named = Arrays.stream(verdict.values(measure))
                    .map(subject -> Arrays.copyOf(subject, verdict.lineup().named()))
                    .toArray(double[][]::new);
            rankings.put(measure, Ranking.of(measure, named));
        }
        double[] weights = Kernels.mean(Arrays.stream(logEvidence(verdict, Criterion.AIC))
                .map(RandomEffects::shares)
                .toArray(double[][]::new));
        return new Comparison(verdict, rankings, weights, RandomEffects.of(logEvidence(verdict, verdict.criterion())));
    }

    /** Subjects by accounts. A subject with too few trials for any AICc is evidence for none. */
    private static double[][] logEvidence(Verdict verdict, Criterion criterion) {
        List<Integer> accounts = verdict.lineup().accounts();
        return Arrays.stream(verdict.values(criterion.measure()))
                .map(subject -> accounts.stream()
                        .mapToDouble(m -> criterion.logEvidence(verdict.lineup().valueOf(m, each -> subject[each])))
                        .toArray())
                .map(subject ->
                        Arrays.stream(subject).anyMatch(Double::isFinite) ? subject : new double[subject.length])
                .toArray(double[][]::new);
    }

    public String space() {
        return decision.condition().space();
    }

    public List<String> group() {
        return decision.condition().group();
    }

    /** The set's name; empty for all sets, where a subject's sets are summed and their variance is averaged. */
    public String set() {
        return decision.condition().set();
    }

    /** The specs that were named, in the order of every ranking's standings. */
    public List<String> models() {
        return decision.lineup().specs().subList(0, decision.lineup().named());
    }

    public List<String> subjects() {
        return decision.subjects();
    }

    public Ranking by(Measure measure) {
        return Objects.requireNonNull(rankings.get(measure), "no cross-validation was run");
    }

    /** The specs of the models with the best mean rank by a measure; usually one. */
    public List<String> best(Measure measure) {
        return by(measure).best().stream().map(models()::get).toList();
    }

    public double akaikeWeight(int model) {
        return ofModel(weights, model);
    }

    /** The model's estimated share of the population. */
    public double frequency(int model) {
        return ofModel(randomEffects.frequency(), model);
    }

    public double exceedance(int model) {
        return ofModel(randomEffects.exceedance(), model);
    }

    public double protectedExceedance(int model) {
        return ofModel(randomEffects.protectedExceedance(), model);
    }

    /** A second spec of a model has no share of its own, and gets NaN. */
    private double ofModel(double[] byAccount, int model) {
        int account = decision.lineup().accounts().indexOf(model);
        return account < 0 ? Double.NaN : byAccount[account];
    }

    /** The answer in plain sentences: a line for the whole, and one for each condition within it. */
    public String verdict() {
        return Stream.concat(
                        Stream.of(decision.sentences()),
                        Verdicts.worthTelling(decision).stream()
                                .map(part -> "In " + part.condition().label() + ": " + part.sentences()))
                .collect(Collectors.joining("\n"));
    }
}
