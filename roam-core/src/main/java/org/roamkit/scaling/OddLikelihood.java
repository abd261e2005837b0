package org.roamkit.scaling;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Lbfgs;

/** The negative log likelihood of odd-one-out trials, where the pair that is left has P proportional to exp(-d). */
final class OddLikelihood implements ChoiceLikelihood {
    /** Beyond this, exp(-d) would round to 0. Capping it there can only overstate the loss of a wild step. */
    private static final double FARTHEST = 700;

    /** A logarithm and a division take about as long as this many steps. */
    private static final int TRIPLE_WORK = 4;

    private final Dissimilarities pairs;
    private final int[] firstPair;

    /** The three pairs of each distinct triple of stimuli, in a fixed order, as positions among all pairs. */
    private final int[][] sides = new int[3][];

    /** How often each of those pairs was the one left. */
    private final int[][] left = new int[3][];

    OddLikelihood(OddOneOut trials) {
        pairs = trials.dissimilarities();
        firstPair = pairs.firstPairs();
        long size = trials.stimuli().size();
        long[] answers = IntStream.range(0, trials.odd().length)
                .mapToLong(trial -> answer(trials, trial))
                .sorted()
                .toArray();
        int triples = (int) IntStream.range(0, answers.length)
                .filter(at -> at == 0 || answers[at] / 3 != answers[at - 1] / 3)
                .count();
        Arrays.setAll(sides, _ -> new int[triples]);
        Arrays.setAll(left, _ -> new int[triples]);
        for (int at = 0, triple = -1; at < answers.length; at++) {
            long shown = answers[at] / 3;
            if (at == 0 || shown != answers[at - 1] / 3) {
                int low = (int) (shown % size);
                int middle = (int) (shown / size % size);
                int high = (int) (shown / size / size);
                sides[0][++triple] = position(high, middle);
                sides[1][triple] = position(high, low);
                sides[2][triple] = position(middle, low);
            }
            left[(int) (answers[at] % 3)][triple]++;
        }
    }

    /** One number for the three stimuli, whatever their order, and for which of them was odd. */
    private static long answer(OddOneOut trials, int trial) {
        long size = trials.stimuli().size();
        int[] shown = {trials.a()[trial], trials.b()[trial], trials.odd()[trial]};
        Arrays.sort(shown);
        return 3 * ((shown[2] * size + shown[1]) * size + shown[0]) + Arrays.binarySearch(shown, trials.odd()[trial]);
    }

    private int position(int later, int earlier) {
        return firstPair[later] + Arrays.binarySearch(pairs.partners[later], earlier);
    }

    @Override
    public Lbfgs.Function in(int dims, double blur) {
        int[][] partners = pairs.partners;
        var sum = new DistanceSum(partners, dims, blur, i -> partners[i].length);
        double[] likeness = new double[firstPair[partners.length]];
        double[] pulls = new double[likeness.length];
        double[] timesLeft = timesLeft();
        // -ln P is the distance of the pair left, plus the logarithm of the three pairs' summed likeness.
        return (x, gradient) -> {
            sum.measure(x, (i, distances) -> {
                for (int at = 0; at < partners[i].length; at++) {
                    likeness[firstPair[i] + at] = Math.exp(-Math.min(distances[at], FARTHEST));
                }
            });
            double nll = logSums(likeness, pulls);
            nll += sum.evaluate(x, gradient, (i, distances, slopes) -> {
                int from = firstPair[i];
                System.arraycopy(timesLeft, from, slopes, 0, partners[i].length);
                double ofPairsLeft = Kernels.dot(slopes, distances, 0, partners[i].length);
                for (int at = 0; at < partners[i].length; at++) {
                    slopes[at] -= pulls[from + at];
                }
                return ofPairsLeft;
            });
            return nll + ChoiceLikelihood.ridge(x, gradient);
        };
    }

    private double[] timesLeft() {
        double[] times = new double[firstPair[pairs.partners.length]];
        for (int side = 0; side < 3; side++) {
            for (int triple = 0; triple < sides[side].length; triple++) {
                times[sides[side][triple]] += left[side][triple];
            }
        }
        return times;
    }

    /** Sums those logarithms over trials, and overwrites how often each pair is expected to be left. */
    private double logSums(double[] likeness, double[] expected) {
        Arrays.fill(expected, 0);
        double logs = 0;
        for (int triple = 0; triple < sides[0].length; triple++) {
            double all = likeness[sides[0][triple]] + likeness[sides[1][triple]] + likeness[sides[2][triple]];
            int shown = timesShown(triple);
            logs += shown * Math.log(all);
            double each = shown / all;
            for (int[] side : sides) {
                expected[side[triple]] += each * likeness[side[triple]];
            }
        }
        return logs;
    }

    private int timesShown(int triple) {
        return left[0][triple] + left[1][triple] + left[2][triple];
    }

    @Override
    public Prediction assess(double[][] points) {
        double[] distances = pairs.distances(points);
        long trials = 0;
        double correct = 0;
        double nll = 0;
        for (int triple = 0; triple < sides[0].length; triple++) {
            double[] three = {distances[sides[0][triple]], distances[sides[1][triple]], distances[sides[2][triple]]};
            double nearest = Math.min(three[0], Math.min(three[1], three[2]));
            double all = 0;
            double tied = 0;
            double leftNearest = 0;
            for (int side = 0; side < 3; side++) {
                double beyond = three[side] - nearest;
                all += Math.exp(-beyond);
                nll += left[side][triple] * beyond;
                tied += beyond > 0 ? 0 : 1;
                leftNearest += beyond > 0 ? 0 : left[side][triple];
            }
            trials += timesShown(triple);
            correct += leftNearest / tied;
            nll += timesShown(triple) * Math.log(all);
        }
        return new Prediction(trials, correct, nll);
    }

    @Override
    public double[] stiffness() {
        double[] shown = new double[firstPair[pairs.partners.length]];
        for (int[] side : sides) {
            for (int triple = 0; triple < side.length; triple++) {
                shown[side[triple]] += timesShown(triple);
            }
        }
        double[] stiffness = new double[pairs.partners.length];
        for (int i = 0; i < stiffness.length; i++) {
            for (int at = 0; at < pairs.partners[i].length; at++) {
                // A trial bends the loss by P(1 - P), at most a quarter, and only along the line between the pair.
                double bend = shown[firstPair[i] + at] / 8;
                stiffness[i] += bend;
                stiffness[pairs.partners[i][at]] += bend;
            }
        }
        return stiffness;
    }

    @Override
    public long work() {
        return TRIPLE_WORK * (long) sides[0].length + pairs.trials();
    }
}
