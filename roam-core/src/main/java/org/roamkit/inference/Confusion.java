package org.roamkit.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.fit.Estimate;
import org.roamkit.numeric.Correlation;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Quantile;

/** The tally of a recovery study at one number of trials: which model won when each was true, and how well each found its own parameters. */
public final class Confusion {
    /** So many simulations of each parameter are kept for figures and summaries; recovery.csv has them all. */
    public static final int MOST_KEPT = 2000;

    /** A model that wins this share of its own simulations is told apart well enough. */
    private static final double RELIABLE = 0.8;

    private final int trials;
    private final List<String> models;
    private final List<String> titles;
    private final double[][] winsByAic;
    private final double[][] winsByBic;
    private final List<Map<String, List<double[]>>> pairs = new ArrayList<>();

    /** The true and the recovered values of one parameter of one model. */
    public record Recovered(String model, String parameter, double[] truth, double[] recovered) {
        /** Spearman's, since a few estimates near infinity would decide Pearson's. NaN if either side is constant or short. */
        public double correlation() {
            return Correlation.ifEnoughPoints(Ranks.of(truth, Double.MIN_VALUE), Ranks.of(recovered, Double.MIN_VALUE));
        }

        public double medianError() {
            return Quantile.median(errors());
        }

        public double medianAbsoluteError() {
            return Quantile.median(Arrays.stream(errors()).map(Math::abs).toArray());
        }

        private double[] errors() {
            return IntStream.range(0, truth.length)
                    .mapToDouble(i -> recovered[i] - truth[i])
                    .toArray();
        }
    }

    public Confusion(int trials, List<String> models, List<String> titles) {
        this.trials = trials;
        this.models = List.copyOf(models);
        this.titles = List.copyOf(titles);
        winsByAic = new double[models.size()][models.size()];
        winsByBic = new double[models.size()][models.size()];
        models.forEach(_ -> pairs.add(new LinkedHashMap<>()));
    }

    public void add(int generating, RecoveryTrial trial) {
        Kernels.addScaled(
                winsByAic[generating],
                1,
                Ranking.winners(
                        trial.estimates().stream().mapToDouble(Estimate::aic).toArray()));
        Kernels.addScaled(
                winsByBic[generating],
                1,
                Ranking.winners(
                        trial.estimates().stream().mapToDouble(Estimate::bic).toArray()));
        trial.truth().values().forEach((name, value) -> {
            List<double[]> kept = pairs.get(generating).computeIfAbsent(name, _ -> new ArrayList<>());
            if (kept.size() < MOST_KEPT && trial.recovered().has(name)) {
                kept.add(new double[] {value, trial.recovered().get(name)});
            }
        });
    }

    /** The trials of each stimulus, or 0 where they are as in the study. */
    public int trials() {
        return trials;
    }

    public List<String> models() {
        return models;
    }

    /** The same models in words. */
    public List<String> titles() {
        return titles;
    }

    /** The share of one model's simulations that another won on AIC, ties shared. */
    public double share(int generating, int fitted) {
        return winsByAic[generating][fitted]
                / Arrays.stream(winsByAic[generating]).sum();
    }

    public double shareByBic(int generating, int fitted) {
        return winsByBic[generating][fitted]
                / Arrays.stream(winsByBic[generating]).sum();
    }

    /** The share of one model's wins on AIC in which another had generated the data; NaN if it never won. */
    public double inverse(int generating, int fitted) {
        return winsByAic[generating][fitted]
                / Arrays.stream(winsByAic).mapToDouble(row -> row[fitted]).sum();
    }

    public List<Recovered> parameters() {
        List<Recovered> all = new ArrayList<>();
        for (int m = 0; m < models.size(); m++) {
            String model = models.get(m);
            pairs.get(m).forEach((name, kept) -> {
                if (!kept.isEmpty()) {
                    double[] truth = kept.stream().mapToDouble(pair -> pair[0]).toArray();
                    all.add(new Recovered(
                            model,
                            name,
                            truth,
                            kept.stream().mapToDouble(pair -> pair[1]).toArray()));
                }
            });
        }
        return all;
    }

    /** The answer in one plain sentence. */
    public String verdict() {
        String opening = trials == 0
                ? "With the study's own trials, "
                : "With " + Prose.count(trials, "trial") + " a stimulus, ";
        if (models.size() == 1) {
            return opening + "only " + name(0) + " was simulated, so only its parameters are recovered.";
        }
        double mean = IntStream.range(0, models.size())
                .mapToDouble(m -> share(m, m))
                .average()
                .orElseThrow();
        int worst = IntStream.range(0, models.size())
                .reduce((a, b) -> share(b, b) < share(a, a) ? b : a)
                .orElseThrow();
        int rival = IntStream.range(0, models.size())
                .filter(m -> m != worst)
                .reduce((a, b) -> share(worst, b) > share(worst, a) ? b : a)
                .orElseThrow();
        return opening + "AIC picks the true model in " + percent(mean) + " of simulated subjects; "
                + (share(worst, worst) >= RELIABLE
                        ? "every model is found " + (share(worst, worst) < 1 ? "at least " : "")
                                + percent(share(worst, worst)) + " of the time."
                        : name(worst) + " is found least often (" + percent(share(worst, worst))
                                + "), and is most often taken for " + name(rival) + " ("
                                + percent(share(worst, rival)) + ").");
    }

    private String name(int model) {
        return '"' + titles.get(model) + '"';
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }
}
