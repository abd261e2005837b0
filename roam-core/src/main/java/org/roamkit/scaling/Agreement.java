package org.roamkit.scaling;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.numeric.Correlation;

/**
 * Whether ratings foretell choices. Each triad has D = rating(anchor, b) - rating(anchor, a), from the mean ratings and
 * signed so that a positive D favours b; triads are binned by D.
 *
 * @param bins those that hold a trial, by rising D
 * @param unrated how many trials offered a pair that has no rating, and so are in no bin
 */
public record Agreement(List<Bin> bins, long unrated) {
    /** The trials whose D is nearest to this difference. */
    public record Bin(double difference, long trials, long choseB) {
        /** F, the share choosing b. */
        public double share() {
            return (double) choseB / trials;
        }

        private Bin plus(Bin other) {
            return new Bin(difference, trials + other.trials, choseB + other.choseB);
        }
    }

    /** Bins are one step of a nine-point scale wide, whatever the scale. */
    private static final int STEPS = 8;

    /** A D midway between two bins goes to the outer one, even if rounding has left it just short. */
    private static final double NUDGE = 1e-9;

    public static Agreement of(Ratings ratings, Triads triads) {
        Dissimilarities rated = ratings.dissimilarities();
        int[] asRated = Positions.of(triads.stimuli(), ratings.stimuli());
        double width = ratings.scale().range() / STEPS;
        long[] trials = new long[2 * STEPS + 1];
        long[] choseB = new long[trials.length];
        long unrated = 0;
        for (int trial = 0; trial < triads.anchor().length; trial++) {
            int anchor = asRated[triads.anchor()[trial]];
            int a = asRated[triads.a()[trial]];
            int b = asRated[triads.b()[trial]];
            double steps = (rated.between(anchor, a) - rated.between(anchor, b)) / width;
            if (Double.isNaN(steps)) {
                unrated++;
            } else {
                int bin = STEPS + (int) Math.copySign(Math.floor(Math.abs(steps) + 0.5 + NUDGE), steps);
                trials[bin]++;
                choseB[bin] += triads.choseB()[trial] ? 1 : 0;
            }
        }
        List<Bin> bins = IntStream.range(0, trials.length)
                .filter(bin -> trials[bin] > 0)
                .mapToObj(bin -> new Bin((bin - STEPS) * width, trials[bin], choseB[bin]))
                .toList();
        return new Agreement(bins, unrated);
    }

    /** Two observers' trials together, each still binned by their own ratings. */
    public Agreement plus(Agreement other) {
        Map<Double, Bin> merged = new TreeMap<>();
        Stream.concat(bins.stream(), other.bins.stream())
                .forEach(bin -> merged.merge(bin.difference(), bin, Bin::plus));
        return new Agreement(List.copyOf(merged.values()), unrated + other.unrated);
    }

    public long trials() {
        return bins.stream().mapToLong(Bin::trials).sum();
    }

    /** Pearson's r of D and F, each bin counting once; NaN for fewer than five bins. */
    public double correlation() {
        return Correlation.ifEnoughPoints(
                bins.stream().mapToDouble(Bin::difference).toArray(),
                bins.stream().mapToDouble(Bin::share).toArray());
    }
}
