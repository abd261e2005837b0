package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.roamkit.fit.BoxLoss.Point;

/**
 * The search for any model, which needs only its likelihood. It samples the whole box evenly, and descends from the best
 * points that lie apart. On a rugged likelihood, evolution comes between the two; on a smooth one, a second round
 * follows, whose points keep some parameters of the best optima.
 */
final class BoxSearch {
    /** Two descents whose losses are this close found the same optimum. */
    static final double SAME = 0.02;

    /**
     * @param apart how far from one another the starts lie in the cube
     */
    private record Budget(int samples, int starts, double apart) {
        Budget times(double share) {
            return new Budget((int) Math.ceil(share * samples), (int) Math.ceil(share * starts), apart);
        }
    }

    private static final Budget ALONG_A_LINE = new Budget(32, 3, 0.2);
    private static final Budget SMOOTH = new Budget(1000, 40, 0.35);
    private static final Budget RUGGED = new Budget(512, 4, 0.1);

    /**
     * A smooth likelihood owes its narrow optima to single trials. So the search is longer than usual with fewer trials
     * than these, and shorter with more, within limits.
     */
    private static final double USUAL_TRIALS = 150;

    private static final double LEAST_SHARE = 0.8;
    private static final double MOST_SHARE = 3;

    /** With this many pairs of a trial and a stimulus a run is costly, and the search is half as long. */
    private static final long MANY_PAIRS = 200_000;

    /** The second round is this share of the first. It varies so many optima, and keeps this share of their sides. */
    private static final double SECOND_ROUND = 0.5;

    private static final Budget VARIED = new Budget(0, 4, 0.2);
    private static final double KEPT = 0.65;

    /** There is no second round if this share of the descents reached the best optimum. */
    private static final double CONSENSUS = 0.5;

    /** Optima often lie on a face of the cube, so the sample reaches this far beyond each, and is put back on it. */
    private static final double MARGIN = 0.1;

    private final BoxLoss loss;
    private final Box box;
    private final RandomGenerator random;

    BoxSearch(BoxLoss loss, RandomGenerator random) {
        this.loss = loss;
        this.random = random;
        box = loss.box;
    }

    /** Whether there is only a line to search, which the sample covers. */
    static boolean isExhaustive(Box box) {
        return box.freedom() - (box.sharpness() < 0 ? 0 : 1) <= 1;
    }

    /** The optima that it found, best first. The effort is 1 for the usual amount of work. */
    List<Point> search(List<double[]> specialCases, boolean isRugged, double wanted) {
        double effort = wanted * (loss.pairs() > MANY_PAIRS ? 0.5 : 1);
        if (isRugged) {
            Budget budget = RUGGED.times(effort);
            List<Point> sample = bestFirst(spread(budget.samples));
            return descend(specialCases, new Evolution(loss, random).improve(sample, effort), budget);
        }
        if (isExhaustive(box)) {
            Budget budget = ALONG_A_LINE.times(Math.max(1, effort));
            return descend(specialCases, bestFirst(spread(budget.samples)), budget);
        }
        Budget first =
                SMOOTH.times(effort * Math.clamp(USUAL_TRIALS / Math.max(1, loss.rows()), LEAST_SHARE, MOST_SHARE));
        List<Point> ends = descend(specialCases, bestFirst(spread(first.samples)), first);
        if (ends.get((int) (CONSENSUS * ends.size())).loss() < ends.getFirst().loss() + SAME) {
            return ends;
        }
        Budget second = first.times(SECOND_ROUND);
        ends.addAll(descend(List.of(), variations(apart(ends, VARIED), second.samples), second));
        ends.sort(Point.BEST_FIRST);
        return ends;
    }

    private List<Point> bestFirst(List<double[]> points) {
        return loss.sharpened(points).stream().sorted(Point.BEST_FIRST).toList();
    }

    private List<Point> descend(List<double[]> specialCases, List<Point> sample, Budget budget) {
        return new BoxDescents(loss)
                .from(Stream.concat(specialCases.stream(), apart(sample, budget).stream())
                        .toList());
    }

    /** Points that share some sides with one of these optima, but lie near none. The weights are kept or drawn as one. */
    private List<Point> variations(List<double[]> optima, int count) {
        List<double[]> points = spread(count);
        for (double[] point : points) {
            double[] optimum = optima.get(random.nextInt(optima.size()));
            boolean keepsWeights = random.nextBoolean();
            Arrays.setAll(
                    point, s -> (box.isWeight(s) ? keepsWeights : random.nextDouble() < KEPT) ? optimum[s] : point[s]);
        }
        return bestFirst(points).stream()
                .filter(point ->
                        optima.stream().allMatch(optimum -> MathArrays.distance(optimum, point.at()) > VARIED.apart))
                .toList();
    }

    /** Points that fill the cube evenly, by steps of a fixed stride along each side. */
    private List<double[]> spread(int count) {
        int sides = box.sides();
        // The root of x^(sides + 1) = x + 1. Its powers are strides that never fall into step with one another.
        double ratio = 2;
        for (int round = 0; round < 30; round++) {
            ratio = Math.pow(1 + ratio, 1.0 / (sides + 1));
        }
        double[] place = random.doubles(sides).toArray();
        List<double[]> points = new ArrayList<>();
        for (int n = 0; n < count; n++) {
            double[] point = new double[sides];
            double stride = 1;
            for (int s = 0; s < sides; s++) {
                stride /= ratio;
                place[s] += stride - Math.floor(place[s] + stride);
                double u = Math.clamp((1 + 2 * MARGIN) * place[s] - MARGIN, 0.0, 1.0);
                // People's attention is more uneven than an even sample would make it.
                point[s] = box.isWeight(s) ? u * Math.sqrt(u) : u;
            }
            points.add(box.confine(point));
        }
        return points;
    }

    private static List<double[]> apart(List<Point> bestFirst, Budget budget) {
        List<double[]> chosen = new ArrayList<>();
        for (int i = 0; i < bestFirst.size() && chosen.size() < budget.starts; i++) {
            double[] next = bestFirst.get(i).at();
            if (chosen.stream().allMatch(other -> MathArrays.distance(next, other) > budget.apart)) {
                chosen.add(next);
            }
        }
        return chosen;
    }
}
