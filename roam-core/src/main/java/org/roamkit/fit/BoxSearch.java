package org.roamkit.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.hipparchus.util.MathArrays;
import org.roamkit.fit.BoxLoss.Point;

/**
 * The search for any model, which needs only its likelihood. It samples the whole box evenly and descends from the best
 * few points that lie apart. On a rugged likelihood, differential evolution comes between the two.
 */
final class BoxSearch {
    private static final int SAMPLES = 256;
    private static final int STARTS = 10;
    private static final int RSAMPLES = 768;
    private static final int RSTARTS = 6;
    private static final int POPULATION = 128;
    private static final int GENERATIONS = 12;
    private static final double APART = 0.25;
    private static final double RAPART = 0.1;
    private static final double ELITE = 0.2;
    private static final double MARGIN = 0.1;
    private static final double TOL = 0.003;
    private static final double CR = 0.9;
    private static final double F = 0.5;
    private static final int SHARP = 3;
    private static final double SAME = 0.02;

    private final BoxLoss loss;
    private final Box box;
    private final RandomGenerator random;

    BoxSearch(BoxLoss loss, RandomGenerator random) {
        this.loss = loss;
        this.random = random;
        box = loss.box;
    }

    /** The optima that it found, best first. */
    List<Point> search(List<double[]> specialCases, boolean isRugged, int effort) {
        int dims = box.freedom() - (box.sharpness() < 0 ? 0 : 1);
        int samples = dims <= 1 ? 32 : isRugged ? RSAMPLES : SAMPLES;
        List<Point> points = new ArrayList<>(loss.sharpened(spread(samples * effort), SHARP, true));
        points.sort(Point.BEST_FIRST);
        if (isRugged) {
            points = evolve(
                    new ArrayList<>(points.subList(0, Math.min(points.size(), POPULATION * effort))),
                    GENERATIONS * (effort > 1 ? 3 : 1));
        }
        List<double[]> starts = new ArrayList<>(specialCases);
        starts.addAll(apart(points, (dims <= 1 ? 3 : isRugged ? RSTARTS : STARTS) * effort, isRugged ? RAPART : APART));
        var descents = new BoxDescents(loss);
        List<Point> ends = new ArrayList<>(descents.from(starts, TOL, 40));
        ends.set(0, descents.from(List.of(ends.getFirst().at()), 1e-5, 60).getFirst());
        return ends;
    }

    /** Points that fill the cube evenly, by an additive recurrence. Optima often lie on a face, so some points do. */
    private List<double[]> spread(int count) {
        int sides = box.sides();
        // The generalised golden ratio, whose powers are the strides that fill a cube most evenly (Roberts 2018).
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
                point[s] = (1 + 2 * MARGIN) * place[s] - MARGIN;
            }
            points.add(box.confine(point));
        }
        return points;
    }

    private List<Point> evolve(List<Point> population, int generations) {
        int size = population.size();
        for (int generation = 0; generation < generations; generation++) {
            List<double[]> children = new ArrayList<>();
            for (Point parent : population) {
                double[] leader = population
                        .get(random.nextInt((int) Math.ceil(ELITE * size)))
                        .at();
                double[] one = population.get(random.nextInt(size)).at();
                double[] other = population.get(random.nextInt(size)).at();
                double weight = F * random.nextDouble(0.4, 1.6);
                double[] child = parent.at().clone();
                for (int s = 0; s < child.length; s++) {
                    if (random.nextDouble() < CR) {
                        child[s] += weight * (leader[s] - child[s] + one[s] - other[s]);
                    }
                }
                children.add(box.confine(child));
            }
            List<Point> scored = loss.sharpened(children, SHARP, true);
            for (int m = 0; m < size; m++) {
                if (scored.get(m).loss() < population.get(m).loss()) {
                    population.set(m, scored.get(m));
                }
            }
            population.sort(Point.BEST_FIRST);
        }
        return population;
    }

    /** The first so many points that lie at least this far apart. */
    private List<double[]> apart(List<Point> points, int count, double distance) {
        List<double[]> chosen = new ArrayList<>();
        for (Point point : points) {
            if (chosen.size() < count
                    && chosen.stream().allMatch(other -> MathArrays.distance(point.at(), other) > distance)) {
                chosen.add(point.at());
            }
        }
        return chosen;
    }

    static boolean isConfirmed(List<Point> ends) {
        return ends.size() < 2 || ends.get(1).loss() < ends.getFirst().loss() + SAME;
    }
}
