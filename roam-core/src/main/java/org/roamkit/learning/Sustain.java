package org.roamkit.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.roamkit.model.Cohort;
import org.roamkit.model.Family;
import org.roamkit.model.Parameter;
import org.roamkit.model.State;
import org.roamkit.numeric.Kernels;
import org.roamkit.study.StimulusSet;

/**
 * Supervised SUSTAIN (Love, Medin and Gureckis 2004), with clusters y_i, and lambda_j = 1 at first.
 *
 * <pre>
 * H_i = sum_j lambda_j^r exp(-lambda_j mu_ij) / sum_j lambda_j^r      mu_ij = |x_j - y_ij|
 * out = H_m^(beta + 1) / sum_i H_i^beta      O_k = w_mk out      P = softmax(d O)
 * </pre>
 *
 * The winner m is the oldest cluster with the greatest H. Unless the taught category's O is strictly the greatest, a
 * cluster is recruited at x and wins instead. Then
 *
 * <pre>
 * lambda_j += eta exp(-lambda_j mu_mj) (1 - lambda_j mu_mj)      y_m += eta (x - y_m)
 * w_mk += eta (T_k - O_k) out      T_k = max(1, O_k) for the taught category, else min(0, O_k)
 * </pre>
 */
final class Sustain implements Cohort {
    static final Learner FAMILY = new Learner(
            "sustain",
            "clusters",
            "SUSTAIN: like stimuli share a cluster, and a surprise starts a new one",
            "SUSTAIN is the supervised model of Love, Medin and Gureckis (2004), whose distances are taken on each feature by itself.",
            Family.Storage.OTHER,
            true,
            List.of(
                    Parameter.positive("r", 0.01, 20, "how much the most sharply tuned features dominate")
                            .allowing(Parameter.Range.of(0, 50))
                            .typically(1, 10),
                    Parameter.positive("beta", 0.01, 20, "how little the other clusters inhibit the winner")
                            .typically(1, 8),
                    Parameter.sharpness("d", 0.01, 100, "how deterministic the responses are"),
                    Learner.rate("eta", 1e-3, "the rate of all its learning").typically(0.03, 0.3)),
            Learner.optionsAnd(),
            (_, set, values) -> new Sustain(set, values));

    /** The cluster of one age, in each member who has that many. */
    private static final class Cluster {
        /** 1 for the members who have it, and 0 for the others. */
        final double[] exists;

        final double[][] place;
        final double[][] weight;
        final int[] recruitedFor;
        final double[] activation;

        Cluster(int features, int categories, int members) {
            exists = new double[members];
            place = new double[features][members];
            weight = new double[categories][members];
            recruitedFor = new int[members];
            activation = new double[members];
        }
    }

    private final double[] r;
    private final double[] beta;
    private final double[] d;
    private final double[] eta;
    private final List<Cluster> clusters = new ArrayList<>();
    private final int[] clusterCount;

    /** Lambda, features by members; and lambda^r, made to sum to 1. */
    private final double[][] tuning;

    private final double[][] share;
    private final double[][] output;
    private final int[] winner;
    private final double[] out;

    /** The winner's ln H, and the sum over clusters of (H_i / H_m)^beta. */
    private final double[] logWinner;

    private final double[] rivalry;
    private final double[][] gap;
    private final double[] term;
    private final double[] scratch;

    private Sustain(StimulusSet set, Function<String, double[]> values) {
        r = values.apply("r");
        beta = values.apply("beta");
        d = values.apply("d");
        eta = values.apply("eta");
        int members = r.length;
        clusterCount = new int[members];
        tuning = new double[set.features().size()][members];
        for (double[] own : tuning) {
            Arrays.fill(own, 1);
        }
        share = new double[tuning.length][members];
        output = new double[set.categories().size()][members];
        winner = new int[members];
        out = new double[members];
        logWinner = new double[members];
        rivalry = new double[members];
        gap = new double[tuning.length][members];
        term = new double[members];
        scratch = new double[members];
    }

    @Override
    public void score(double[] stimulus, double[][] scores) {
        if (!clusters.isEmpty()) {
            setShares();
            clusters.forEach(cluster -> activate(cluster, stimulus));
            compete();
        }
        for (int k = 0; k < output.length; k++) {
            Kernels.multiply(scores[k], d, output[k]);
        }
    }

    private void setShares() {
        double[] total = term;
        Arrays.fill(total, 0);
        for (int j = 0; j < share.length; j++) {
            Kernels.log(tuning[j], share[j], scratch);
            Kernels.multiply(share[j], r, share[j]);
            Kernels.quickExp(1, share[j], share[j]);
            Kernels.addScaled(total, 1, share[j]);
        }
        for (double[] own : share) {
            Kernels.divide(own, own, total);
        }
    }

    private void activate(Cluster cluster, double[] stimulus) {
        Arrays.fill(cluster.activation, 0);
        for (int j = 0; j < stimulus.length; j++) {
            setGap(stimulus[j], cluster.place[j], tuning[j], term);
            Kernels.quickExp(-1, term, term);
            Kernels.addProduct(cluster.activation, share[j], term);
        }
        Kernels.multiply(cluster.activation, cluster.exists, cluster.activation);
    }

    private static void setGap(double x, double[] y, double[] lambda, double[] result) {
        for (int m = 0; m < result.length; m++) {
            result[m] = lambda[m] * Math.abs(x - y[m]);
        }
    }

    /** Finds each member's winner, and sets its out and O. */
    private void compete() {
        double[] greatest = term;
        Arrays.fill(greatest, 0);
        clusters.forEach(cluster -> keepGreater(greatest, cluster.activation));
        double[] seniority = scratch;
        Arrays.fill(seniority, 0);
        for (int i = 0; i < clusters.size(); i++) {
            keepOldest(clusters.size() - i, clusters.get(i).activation, greatest, seniority);
        }
        for (int m = 0; m < winner.length; m++) {
            winner[m] = clusters.size() - Math.max(1, (int) seniority[m]);
            out[m] = clusters.get(winner[m]).activation[m];
        }
        Kernels.log(out, logWinner, scratch);
        Arrays.fill(rivalry, 0);
        for (Cluster cluster : clusters) {
            Kernels.log(cluster.activation, term, scratch);
            setExponent(term);
            Kernels.quickExp(1, term, term);
            Kernels.addProduct(rivalry, cluster.exists, term);
        }
        Kernels.divide(out, out, rivalry);
        for (int m = 0; m < winner.length; m++) {
            setOutput(m);
        }
    }

    private static void keepGreater(double[] greatest, double[] activation) {
        for (int m = 0; m < greatest.length; m++) {
            greatest[m] = Math.max(greatest[m], activation[m]);
        }
    }

    /** Arithmetic stands in for a comparison, which would not vectorise: the product is huge wherever H ties or wins. */
    private static void keepOldest(double age, double[] activation, double[] greatest, double[] seniority) {
        for (int m = 0; m < seniority.length; m++) {
            seniority[m] = Math.max(seniority[m], Math.min(age, (activation[m] - greatest[m] + Learner.TIE) * 1e100));
        }
    }

    private void setExponent(double[] logActivation) {
        for (int m = 0; m < logActivation.length; m++) {
            logActivation[m] = beta[m] * (logActivation[m] - logWinner[m]);
        }
    }

    private void setOutput(int m) {
        double[][] weight = clusters.get(winner[m]).weight;
        for (int k = 0; k < output.length; k++) {
            output[k][m] = weight[k][m] * out[m];
        }
    }

    @Override
    public void learn(double[] stimulus, int category) {
        // The sum of H_i^beta, for those who will recruit.
        Kernels.multiply(term, beta, logWinner);
        Kernels.quickExp(1, term, term);
        Kernels.multiply(term, rivalry, term);
        for (int m = 0; m < winner.length; m++) {
            if (isSurprised(m, category)) {
                recruit(m, stimulus, category, term[m]);
            }
            teachWinner(m, stimulus, category);
        }
        for (int j = 0; j < tuning.length; j++) {
            Kernels.quickExp(-1, gap[j], term);
            tune(tuning[j], gap[j], term);
        }
    }

    private boolean isSurprised(int m, int category) {
        for (int k = 0; k < output.length; k++) {
            if (k != category && output[k][m] >= output[category][m]) {
                return true;
            }
        }
        return false;
    }

    /** One that was recruited for this category, and still lies at x, is used again. Either way its H is 1. */
    private void recruit(int m, double[] stimulus, int category, double sumOfPowers) {
        int own = 0;
        while (own < clusterCount[m] && !liesAt(clusters.get(own), m, stimulus, category)) {
            own++;
        }
        boolean isNew = own == clusterCount[m];
        if (isNew) {
            if (clusterCount[m]++ == clusters.size()) {
                clusters.add(new Cluster(stimulus.length, output.length, winner.length));
            }
            Cluster cluster = clusters.get(own);
            cluster.exists[m] = 1;
            cluster.recruitedFor[m] = category;
            for (int j = 0; j < stimulus.length; j++) {
                cluster.place[j][m] = stimulus[j];
            }
        }
        winner[m] = own;
        out[m] = 1 / (sumOfPowers + (isNew ? 1 : 0));
        setOutput(m);
    }

    private static boolean liesAt(Cluster cluster, int m, double[] stimulus, int category) {
        for (int j = 0; j < stimulus.length; j++) {
            if (cluster.place[j][m] != stimulus[j]) {
                return false;
            }
        }
        return cluster.recruitedFor[m] == category;
    }

    private void teachWinner(int m, double[] stimulus, int category) {
        Cluster cluster = clusters.get(winner[m]);
        for (int j = 0; j < stimulus.length; j++) {
            double toward = stimulus[j] - cluster.place[j][m];
            gap[j][m] = tuning[j][m] * Math.abs(toward);
            cluster.place[j][m] += eta[m] * toward;
        }
        for (int k = 0; k < output.length; k++) {
            double own = output[k][m];
            double target = k == category ? Math.max(1, own) : Math.min(0, own);
            cluster.weight[k][m] += eta[m] * (target - own) * out[m];
        }
    }

    /** On unscaled features a step could take lambda below 0, where it has no power r. */
    private void tune(double[] lambda, double[] ownGap, double[] similarity) {
        for (int m = 0; m < lambda.length; m++) {
            lambda[m] = Math.max(1e-100, lambda[m] + eta[m] * similarity[m] * (1 - ownGap[m]));
        }
    }

    @Override
    public State state(int member) {
        return new State(
                Learner.of(member, tuning),
                clusters.stream()
                        .limit(clusterCount[member])
                        .map(each -> new State.Place(
                                each.recruitedFor[member],
                                Learner.of(member, each.place),
                                each.weight[each.recruitedFor[member]][member]))
                        .toList());
    }
}
