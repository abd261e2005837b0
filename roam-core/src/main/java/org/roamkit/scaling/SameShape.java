package org.roamkit.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Eigen;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Seed;

/**
 * Tests whether observers all see a space in the same shape, or stretch it each in their own way.
 *
 * <p>Stretching a space a little, in any direction, changes a pair's distance d by a weighted sum of the terms
 * (x_j - y_j)(x_k - y_k) / d. So each observer's ranked dissimilarities are regressed on those terms: once with
 * coefficients of their own, and once with everyone's, times a factor of their own.
 *
 * <p>Comparing the weighted fit itself with an unweighted one would not do. That spends spare dimensions on one
 * observer's noise, and weights on how each uses the rating scale, and so finds differences in most groups that have none.
 */
final class SameShape {
    /** Stretches are looked for among this many of the widest axes, since the terms grow with the square of it. */
    private static final int MOST_AXES = 10;

    /** A combination of terms that varies less than this share of the most is rounding error. */
    private static final double FLAT = 1e-10;

    /** A few pairs can be in perfect order, or in none, by luck; so no observer counts for everything or for nothing. */
    private static final double MOST_R = 0.95;

    private static final double LEAST_R = 0.05;

    private final List<String> stimuli;
    private final List<Ranked> observers;
    private final double inflation;

    /** One observer's pairs, by their stimuli's places among everyone's; the ranks run from -0.5 to 0.5. */
    private record Ranked(int[] one, int[] other, double[] rank) {
        static Ranked of(Dissimilarities data, List<String> stimuli) {
            int[] places = Positions.of(data.stimuli(), stimuli);
            double[] rank = new NaturalRanking().rank(data.values());
            var ranked = new Ranked(new int[rank.length], new int[rank.length], rank);
            for (int i = 0, pair = 0; i < places.length; i++) {
                for (int j : data.partners[i]) {
                    ranked.one[pair] = places[i];
                    ranked.other[pair] = places[j];
                    rank[pair] = (rank[pair] - 0.5) / rank.length - 0.5;
                    pair++;
                }
            }
            return ranked;
        }
    }

    /** The stimuli are those of all the observers. */
    SameShape(List<String> stimuli, List<Scaling> observers) {
        this.stimuli = stimuli;
        // An odd-one-out trial gives three pairs but two independent numbers, which can raise chi-square by up to a
        // half.
        inflation = observers.getFirst().judgements() instanceof OddOneOut ? 1.5 : 1;
        this.observers = observers.stream()
                .map(Scaling::dissimilarities)
                .filter(own -> own.trials() > 0)
                .map(own -> Ranked.of(own, stimuli))
                .toList();
    }

    /**
     * The p of the likelihood-ratio test between the two regressions; 1 if there are too few judgements to make it.
     *
     * @param pooled the space of everyone's judgements together
     */
    double p(double[][] pooled, Seed seed) {
        int dims = pooled[0].length;
        // Where everyone counts alike, the space follows the noise of those who guess, and they seem to see it
        // otherwise.
        double[] reliability = reliability(regressions(pooled));
        var interval = new Scaling.Options(Transform.INTERVAL, TriadMethod.LIKELIHOOD, 0);
        List<Regression> all = regressions(new Scaling(consensus(reliability), interval).sketch(dims, seed));
        Regression.Best common = Regression.together(all, reliability).best();
        // The space was fitted to these same pairs, and so has used up a share of their degrees of freedom.
        double unspent = 1
                - (double) dims
                        * stimuli.size()
                        / all.stream().mapToLong(Regression::pairs).sum();
        double chi2 = 0;
        int df = 1 - common.terms;
        for (Regression own : all) {
            Regression.Best free = own.best();
            double spare = unspent * own.pairs - free.terms - 1;
            if (spare > 0 && free.terms > 1 && own.squares > 0) {
                chi2 += spare * Math.log(own.left(common.coefficients) / own.left(free.coefficients));
                df += free.terms - 1;
            }
        }
        return df > 0 && chi2 > 0 ? RegularizedGamma.Q.value(df / 2.0, chi2 / inflation / 2) : 1;
    }

    private List<Regression> regressions(double[][] points) {
        return observers.parallelStream().map(own -> Regression.of(own, points)).toList();
    }

    /** Each observer's signal over their noise's variance, r / (1 - r^2), where r is how well the space fits them. */
    private static double[] reliability(List<Regression> all) {
        return all.stream()
                .mapToDouble(Regression::correlation)
                .map(r -> r > LEAST_R ? Math.min(r, MOST_R) : LEAST_R)
                .map(r -> r / (1 - r * r))
                .toArray();
    }

    /** Each pair's mean rank, weighted by how reliable its observers are. */
    private Dissimilarities consensus(double[] reliability) {
        Dissimilarities weighted = means(reliability, rank -> rank + 0.5);
        Dissimilarities weights = means(reliability, _ -> 1);
        double[][] ranks = new double[stimuli.size()][];
        Arrays.setAll(ranks, i -> MathArrays.ebeDivide(weighted.delta[i], weights.delta[i]));
        return new Dissimilarities(stimuli, weighted.partners, ranks, weighted.coverage());
    }

    private Dissimilarities means(double[] reliability, DoubleUnaryOperator ofRank) {
        int[] one =
                observers.stream().flatMapToInt(own -> Arrays.stream(own.one)).toArray();
        int[] other =
                observers.stream().flatMapToInt(own -> Arrays.stream(own.other)).toArray();
        double[] value = IntStream.range(0, observers.size())
                .boxed()
                .flatMapToDouble(at ->
                        Arrays.stream(observers.get(at).rank).map(rank -> reliability[at] * ofRank.applyAsDouble(rank)))
                .toArray();
        return PairMeans.of(stimuli, value.length, at -> one[at], at -> other[at], at -> value[at], 1 / (1 - MOST_R));
    }

    /**
     * Sums over pairs, all taken about the observer's means.
     *
     * @param products of each term with each
     * @param withRank of each term with the pair's rank
     * @param squares of the ranks
     */
    private record Regression(double[][] products, double[] withRank, double squares, long pairs) {
        /** The least-squares coefficients, and how many of the terms are independent. */
        record Best(double[] coefficients, int terms) {}

        static Regression of(Ranked data, double[][] points) {
            double[] ranks = data.rank;
            int axes = Math.min(points[0].length, MOST_AXES);
            double[] terms = new double[1 + axes * (axes + 1) / 2];
            double[] sums = new double[terms.length];
            double[] withRank = new double[terms.length];
            double[][] products = new double[terms.length][terms.length];
            for (int pair = 0; pair < ranks.length; pair++) {
                fillTerms(points[data.one[pair]], points[data.other[pair]], axes, terms);
                Kernels.addScaled(sums, 1, terms);
                Kernels.addScaled(withRank, ranks[pair], terms);
                for (int term = 0; term < terms.length; term++) {
                    Kernels.addScaled(products[term], terms[term], terms);
                }
            }
            for (int term = 0; term < terms.length; term++) {
                Kernels.addScaled(products[term], -sums[term] / ranks.length, sums);
            }
            return new Regression(products, withRank, Kernels.dot(ranks, ranks), ranks.length);
        }

        /** The distance itself comes first, to stand for any axes beyond the widest. */
        private static void fillTerms(double[] x, double[] y, int axes, double[] terms) {
            double distance = MathArrays.distance(x, y);
            terms[0] = distance;
            for (int j = 0, term = 1; j < axes; j++) {
                for (int k = 0; k <= j; k++) {
                    terms[term++] = distance > 0 ? (x[j] - y[j]) * (x[k] - y[k]) / distance : 0;
                }
            }
        }

        /** Everyone's pairs as one observer's, each observer counting for as much as they are reliable. */
        static Regression together(List<Regression> all, double[] reliability) {
            int terms = all.getFirst().withRank.length;
            var sum = new Regression(new double[terms][terms], new double[terms], 0, 0);
            for (int at = 0; at < all.size(); at++) {
                Regression own = all.get(at);
                Kernels.addScaled(sum.withRank, reliability[at], own.withRank);
                for (int term = 0; term < terms; term++) {
                    Kernels.addScaled(sum.products[term], reliability[at], own.products[term]);
                }
            }
            return sum;
        }

        /** Of the ranks with their best fit, adjusted for the number of terms; NaN if that leaves nothing. */
        double correlation() {
            Best free = best();
            return Math.sqrt(1 - left(free.coefficients) / squares * (pairs - 1) / Math.max(0, pairs - free.terms - 1));
        }

        Best best() {
            List<Eigen> all = Eigen.of(new DMatrixRMaj(products));
            List<Eigen> varying = all.stream()
                    .filter(each ->
                            each.value() > FLAT * Math.abs(all.getFirst().value()))
                    .toList();
            double[] coefficients = new double[withRank.length];
            for (Eigen each : varying) {
                Kernels.addScaled(
                        coefficients, Kernels.dot(each.direction(), withRank) / each.value(), each.direction());
            }
            return new Best(coefficients, varying.size());
        }

        /** The sum of squares that is left by these coefficients, at their best common factor. */
        double left(double[] coefficients) {
            double spread = 0;
            for (int term = 0; term < coefficients.length; term++) {
                spread += coefficients[term] * Kernels.dot(products[term], coefficients);
            }
            double explained = spread > 0 ? Math.pow(Kernels.dot(coefficients, withRank), 2) / spread : 0;
            return Math.max(squares - explained, FLAT * squares);
        }
    }
}
