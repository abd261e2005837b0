package org.roamkit.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.hipparchus.util.MathArrays;
import org.roamkit.fit.BoxLoss.Point;

/**
 * The search for any model, which needs only its likelihood. It samples the whole box evenly, and descends from the best
 * points that lie apart. On a rugged likelihood, evolution comes between the two.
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
    private static final Budget SMOOTH = new Budget(1536, 60, 0.35);
    private static final Budget RUGGED = new Budget(512, 4, 0.1);

    /**
     * A smooth likelihood owes its narrow optima to single trials. So the search is longer than usual with fewer trials
     * than these, and shorter with more, within limits.
     */
    private static final double USUAL_TRIALS = 150;

    private static final double LEAST_SHARE = 0.25;
    private static final double MOST_SHARE = 3;

    /** With this many pairs of a trial and a stimulus a run is costly, and a rugged search is half as long. */
    private static final long MANY_PAIRS = 200_000;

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
        double effort = wanted * (isRugged && loss.pairs() > MANY_PAIRS ? 0.5 : 1);
        Budget budget = isRugged
                ? RUGGED.times(effort)
                : isExhaustive(box)
                        ? ALONG_A_LINE.times(Math.max(1, effort))
                        : SMOOTH.times(
                                effort * Math.clamp(USUAL_TRIALS / Math.max(1, loss.rows()), LEAST_SHARE, MOST_SHARE));
        List<Point> points = new ArrayList<>(loss.sharpened(spread(budget.samples)));
        points.sort(Point.BEST_FIRST);
        if (isRugged) {
            points = new Evolution(loss, random).improve(points, effort);
        }
        List<double[]> starts = new ArrayList<>(specialCases);
        starts.addAll(apart(points, budget));
        return new BoxDescents(loss).from(starts);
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
