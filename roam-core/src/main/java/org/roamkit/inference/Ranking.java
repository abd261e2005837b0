package org.roamkit.inference;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Quantile;

/**
 * The models by one measure, for tables in the paper's form. The best is the one with the best mean rank over subjects,
 * not the best median: a model can have the lower median and still lose for most people. A mean rank depends on which
 * other models were fitted, so the {@link Verdict} does not go by it.
 *
 * @param values subjects by models
 * @param standings one for each model
 */
public record Ranking(Measure measure, double[][] values, List<ModelRank> standings) {
    public static final double SIGNIFICANT = 0.05;

    /**
     * One model's place.
     *
     * @param isBest whether no model has a better mean rank
     * @param p of the Wilcoxon test against the best; NaN for the best itself, and with one subject
     * @param holm p, adjusted for the number of models that were tested
     * @param isWorse whether p is below 0.05 and the signed ranks point its way
     */
    public record ModelRank(double median, double meanRank, boolean isBest, double p, double holm, boolean isWorse) {}

    static Ranking of(Measure measure, double[][] values) {
        int models = values[0].length;
        double[] rankSum = new double[models];
        for (double[] subject : values) {
            double[] costs =
                    Arrays.stream(subject).map(value -> measure.sign() * value).toArray();
            double[] ranks = Ranks.of(costs, Wilcoxon.NO_DIFFERENCE);
            Kernels.addScaled(rankSum, 1, ranks);
        }
        double least = Arrays.stream(rankSum).min().orElseThrow();
        // Between equal mean ranks the total decides, so that the order in which models were named does not.
        int best = IntStream.range(0, models)
                .filter(m -> rankSum[m] == least)
                .reduce((one, other) -> measure.sign() * (total(values, one) - total(values, other)) > 0 ? other : one)
                .orElseThrow();
        List<Wilcoxon> tests = IntStream.range(0, models)
                .mapToObj(m -> m == best || values.length < 2
                        ? new Wilcoxon(Double.NaN, false)
                        : Wilcoxon.test(Arrays.stream(values)
                                .mapToDouble(subject -> measure.sign() * (subject[m] - subject[best]))
                                .toArray()))
                .toList();
        double[] holm = Wilcoxon.holm(tests.stream().mapToDouble(Wilcoxon::p).toArray());
        return new Ranking(
                measure,
                values,
                IntStream.range(0, models)
                        .mapToObj(m -> {
                            boolean isWorse = tests.get(m).p() < SIGNIFICANT
                                    && tests.get(m).isPositive();
                            return new ModelRank(
                                    Quantile.median(column(values, m)),
                                    rankSum[m] / values.length,
                                    rankSum[m] == least && !isWorse,
                                    tests.get(m).p(),
                                    holm[m],
                                    isWorse);
                        })
                        .toList());
    }

    /** Each model's share of one win: equal among those within rounding of the lowest cost. */
    static double[] winners(double[] costs) {
        double least = Arrays.stream(costs).min().orElseThrow();
        double[] won = Arrays.stream(costs)
                .map(cost -> cost - least >= Wilcoxon.NO_DIFFERENCE ? 0 : 1)
                .toArray();
        double tied = Arrays.stream(won).sum();
        return Arrays.stream(won).map(each -> each / tied).toArray();
    }

    private static double total(double[][] values, int model) {
        return Arrays.stream(column(values, model)).sum();
    }

    private static double[] column(double[][] values, int model) {
        return Arrays.stream(values).mapToDouble(subject -> subject[model]).toArray();
    }

    /** The positions of the models that are best. */
    public List<Integer> best() {
        return IntStream.range(0, standings.size())
                .filter(m -> standings.get(m).isBest())
                .boxed()
                .toList();
    }
}
