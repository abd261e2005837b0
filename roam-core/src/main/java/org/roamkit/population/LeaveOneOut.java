package org.roamkit.population;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.LeftOut;

/**
 * How well one model predicts each trial from all the others (PSIS-LOO), and how that compares with the best of
 * several. Trials with the same stimulus and response have the same score, which counts once for each of them.
 *
 * @param elpd the sum over trials of ln P; higher is better
 * @param effectiveParameters how much better the model does on the trials that it has seen
 * @param difference its elpd less the best model's
 * @param differenceSe from the spread of that difference over trials
 * @param differenceSeBySubject from its spread over subjects, which allows for people who differ in their best model
 * @param unreliable the number of trials whose Pareto k is above {@link #MOST_K}
 */
public record LeaveOneOut(
        double elpd,
        double se,
        double effectiveParameters,
        double difference,
        double differenceSe,
        double differenceSeBySubject,
        long trials,
        long unreliable,
        double greatestK) {
    /** Above it, a few draws carry so much of a trial's weight that its score cannot be trusted. */
    public static final double MOST_K = 0.7;

    /** So many trials of one subject that were alike. */
    public record Alike(int subject, double count, LeftOut.Score score) {}

    /** One unit's trials, in an order that is the same for every model. */
    public static List<Alike> ofUnit(Posterior posterior, int unit) {
        double[][] counts = posterior.participants().units().get(unit).cells().counts();
        int categories = counts[0].length;
        int[] given = IntStream.range(0, counts.length * categories)
                .filter(at -> counts[at / categories][at % categories] > 0)
                .toArray();
        double[][] points = posterior.points(unit);
        var scores = new LeftOut[given.length];
        Arrays.setAll(scores, _ -> new LeftOut(points.length));
        FreeModel.OnUnit model = posterior.free().on(unit);
        for (double[] point : points) {
            double[][] logP = model.logProbabilities(point);
            for (int i = 0; i < given.length; i++) {
                scores[i].add(Math.exp(logP[given[i] / categories][given[i] % categories]));
            }
        }
        int subject = posterior.participants().subjectOf()[unit];
        return IntStream.range(0, given.length)
                .mapToObj(i ->
                        new Alike(subject, counts[given[i] / categories][given[i] % categories], scores[i].score()))
                .toList();
    }

    /** One for each model, given all the trials of each. */
    public static List<LeaveOneOut> compare(List<List<Alike>> models) {
        List<Alike> best = models.stream()
                .max(Comparator.comparingDouble(trials -> trials.stream()
                        .mapToDouble(each -> each.count * each.score.elpd())
                        .sum()))
                .orElseThrow();
        return models.stream().map(own -> against(own, best)).toList();
    }

    private static LeaveOneOut against(List<Alike> own, List<Alike> best) {
        double[] counts = own.stream().mapToDouble(Alike::count).toArray();
        double[] elpd = own.stream().mapToDouble(each -> each.score.elpd()).toArray();
        double[] differences = new double[elpd.length];
        double[] bySubject =
                new double[1 + own.stream().mapToInt(Alike::subject).max().orElseThrow()];
        double effective = 0;
        double unreliable = 0;
        double greatestK = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < elpd.length; i++) {
            LeftOut.Score score = own.get(i).score;
            differences[i] = elpd[i] - best.get(i).score.elpd();
            bySubject[own.get(i).subject] += counts[i] * differences[i];
            effective += counts[i] * (score.lpd() - score.elpd());
            unreliable += score.k() <= MOST_K ? 0 : counts[i];
            greatestK = Math.max(greatestK, score.k());
        }
        double[] once = new double[bySubject.length];
        Arrays.fill(once, 1);
        return new LeaveOneOut(
                Kernels.dot(counts, elpd),
                errorOfSum(elpd, counts),
                effective,
                Kernels.dot(counts, differences),
                errorOfSum(differences, counts),
                errorOfSum(bySubject, once),
                (long) Arrays.stream(counts).sum(),
                (long) unreliable,
                greatestK);
    }

    /** sqrt(n var), where each value occurs so many times. */
    private static double errorOfSum(double[] values, double[] counts) {
        double n = Arrays.stream(counts).sum();
        double mean = Kernels.dot(counts, values) / n;
        double squares = 0;
        for (int i = 0; i < values.length; i++) {
            squares += counts[i] * (values[i] - mean) * (values[i] - mean);
        }
        return Math.sqrt(n * squares / (n - 1));
    }

    /** The greater of the two, so that a claim holds for other trials and for other people. */
    public double cautiousSe() {
        return Math.max(differenceSe, differenceSeBySubject);
    }

    /** Whether it lies more than two of those standard errors below the best. */
    public boolean isBeaten() {
        return -difference > 2 * cautiousSe();
    }
}
