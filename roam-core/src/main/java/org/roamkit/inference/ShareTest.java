package org.roamkit.inference;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.numeric.Seed;

/**
 * A test of whether the shares of people who use each strategy differ. Strategies and conditions are numbers from 0. The
 * p comes from permutations, since most tables of strategies have cells too small for the chi-square distribution.
 *
 * @param whole of all the strategies together
 * @param each of one strategy against the rest
 */
public record ShareTest(Outcome whole, List<Outcome> each) {
    public static final int PERMUTATIONS = 9999;

    /** Statistics that are equal in theory may differ by this much in a computer. */
    private static final double ROUNDING = 1e-9;

    /** With no degrees of freedom, as for a strategy that nobody uses, there was nothing to test. */
    public record Outcome(double chi2, int df, double p) {}

    /** The p of each strategy, with Holm's correction for the number that were tested; NaN for the others. */
    public double[] corrected() {
        double[] p = each.stream()
                .mapToDouble(own -> own.df > 0 ? own.p : Double.NaN)
                .toArray();
        // Where there are two, whoever does not use one uses the other, and the two tests are one.
        return each.stream().filter(own -> own.df > 0).count() == 2 ? p : Wilcoxon.holm(p);
    }

    /**
     * Pearson's chi-square between conditions, summed over the occasions. People change conditions whole, with all their
     * occasions, so that each counts once however often they were seen.
     *
     * @param used occasions by people
     * @param condition of each person
     */
    static ShareTest between(int[][] used, int[] condition, int strategies, int permutations, Seed seed) {
        int[] shuffled = condition.clone();
        int[][] counts = new int[Arrays.stream(condition).max().orElseThrow() + 1][strategies];
        int[] df = new int[strategies + 1];
        for (int[] occasion : used) {
            int[] inUse = Arrays.stream(occasion).distinct().toArray();
            df[strategies] += (counts.length - 1) * (inUse.length - 1);
            Arrays.stream(inUse).forEach(s -> df[s] += inUse.length > 1 ? counts.length - 1 : 0);
        }
        RandomGenerator random = seed.random();
        return permuting(df, permutations, pearson(used, condition, counts), () -> {
            for (int i = shuffled.length - 1; i > 0; i--) {
                int other = random.nextInt(i + 1);
                int held = shuffled[i];
                shuffled[i] = shuffled[other];
                shuffled[other] = held;
            }
            return pearson(used, shuffled, counts);
        });
    }

    /** For each strategy against the rest, and last for the whole table. The counts are room to work in. */
    private static double[] pearson(int[][] used, int[] condition, int[][] counts) {
        int strategies = counts[0].length;
        double[] chi2 = new double[strategies + 1];
        for (int[] occasion : used) {
            int[] sizes = new int[counts.length];
            int[] users = new int[strategies];
            for (int[] row : counts) {
                Arrays.fill(row, 0);
            }
            for (int i = 0; i < occasion.length; i++) {
                counts[condition[i]][occasion[i]]++;
                sizes[condition[i]]++;
                users[occasion[i]]++;
            }
            for (int s = 0; s < strategies; s++) {
                double share = (double) users[s] / occasion.length;
                for (int c = 0; c < counts.length && 0 < share && share < 1; c++) {
                    double expected = sizes[c] * share;
                    double term = (counts[c][s] - expected) * (counts[c][s] - expected) / expected;
                    chi2[strategies] += term;
                    chi2[s] += term / (1 - share);
                }
            }
        }
        return chi2;
    }

    /**
     * McNemar's chi-square for each strategy, between two occasions of the same people; and for the whole, their sum
     * times (k - 1) / k, for the k strategies that anybody took up or gave up. Each person's two strategies are swapped at
     * random. Stuart and Maxwell's statistic is better known, but inverts a covariance that few people pin down: where
     * they go round the strategies in a circle, it rejects equal shares 10% of the time.
     */
    static ShareTest paired(int[] before, int[] after, int strategies, int permutations, Seed seed) {
        int[] movers = IntStream.range(0, before.length)
                .filter(i -> before[i] != after[i])
                .toArray();
        int[] moves = new int[strategies];
        for (int i : movers) {
            moves[before[i]]++;
            moves[after[i]]++;
        }
        int k = (int) Arrays.stream(moves).filter(count -> count > 0).count();
        int[] df = new int[strategies + 1];
        Arrays.setAll(df, s -> s == strategies ? Math.max(0, k - 1) : Math.min(1, moves[s]));
        Function<BooleanSupplier, double[]> mcNemar = isSwapped -> {
            double[] gain = new double[strategies];
            for (int i : movers) {
                int way = isSwapped.getAsBoolean() ? -1 : 1;
                gain[after[i]] += way;
                gain[before[i]] -= way;
            }
            double[] chi2 = new double[strategies + 1];
            for (int s = 0; s < strategies; s++) {
                if (moves[s] > 0) {
                    chi2[s] = gain[s] * gain[s] / moves[s];
                    chi2[strategies] += chi2[s] * (k - 1) / k;
                }
            }
            return chi2;
        };
        RandomGenerator random = seed.random();
        return permuting(df, permutations, mcNemar.apply(() -> false), () -> mcNemar.apply(random::nextBoolean));
    }

    /** The data count as one of the permutations, which keeps p honest however few those are. */
    private static ShareTest permuting(int[] df, int permutations, double[] observed, Supplier<double[]> permuted) {
        int[] reached = new int[df.length];
        for (int done = 0; done < permutations; done++) {
            double[] chi2 = permuted.get();
            for (int s = 0; s < df.length; s++) {
                reached[s] += chi2[s] >= observed[s] - ROUNDING ? 1 : 0;
            }
        }
        List<Outcome> all = IntStream.range(0, df.length)
                .mapToObj(s -> new Outcome(observed[s], df[s], (1.0 + reached[s]) / (1 + permutations)))
                .toList();
        return new ShareTest(all.getLast(), all.subList(0, df.length - 1));
    }
}
