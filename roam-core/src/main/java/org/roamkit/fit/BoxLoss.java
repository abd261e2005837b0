package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The loss at many points of a box at once, and its derivatives. An instance serves one thread. */
final class BoxLoss {
    record Point(double[] at, double loss) {
        static final Comparator<Point> BEST_FIRST = Comparator.comparingDouble(Point::loss);
    }

    /** A point with its gradient, and the lower triangle of its Gauss-Newton matrix. */
    record Slope(Point point, double[] gradient, double[][] matrix) {}

    /** Enough members to fill the vector loops, and few enough that a cohort stays in the cache. */
    private static final int MOST_MEMBERS = 256;

    /** A very long record has smaller cohorts, so that their odds take no more numbers than this. */
    private static final int MOST_ODDS = 8_000_000;

    private static final double NUDGE = 1e-6;

    /** No step toward the best sharpness changes it by more than this factor. */
    private static final double MOST_SHARPENING = 5;

    private static final int SHARPENING_STEPS = 2;

    /** A factor that flattens all odds but those of a category that is ruled out. */
    private static final double NEARLY_ZERO = 1e-7;

    /** From below, Newton's steps fall short, so they are stretched. */
    private static final double STRETCH = 1.3;

    final Box box;
    private final List<Course> courses;
    private final double[] counts;
    private final int categories;
    private final int members;
    private @Nullable Odds reused;

    BoxLoss(Box box, List<Course> courses) {
        this.box = box;
        this.courses = courses;
        counts = courses.stream().flatMapToDouble(Course::counts).toArray();
        categories = courses.stream()
                .mapToInt(each -> each.set().categories().size())
                .max()
                .orElseThrow();
        members = Math.clamp(MOST_ODDS / ((long) Math.max(1, counts.length) * categories), 8, MOST_MEMBERS);
    }

    /** How many scored responses there are. */
    int rows() {
        return counts.length;
    }

    /** How many pairs of a trial and a stimulus there are, which is what a run costs a model that stores them all. */
    long pairs() {
        return courses.stream().mapToLong(Course::pairs).sum();
    }

    Point at(double[] point) {
        return new Point(point, ofValues(box.values(point)));
    }

    /** The loss at these values of all the parameters, which need not lie in the box. */
    double ofValues(double[] values) {
        return ofValues(List.<double[]>of(values))[0];
    }

    double[] ofValues(List<double[]> all) {
        return split(all, members).stream()
                .flatMapToDouble(cohort -> Arrays.stream(run(cohort, 0).losses(ones(cohort.size()))))
                .toArray();
    }

    /** Each point with its sharpness moved to near its best, which needs no new run through the trials. */
    List<Point> sharpened(List<double[]> points) {
        List<Point> found = new ArrayList<>();
        for (List<double[]> cohort : split(points, members)) {
            Odds odds = run(cohort.stream().map(box::values).toList(), 0);
            List<double[]> moved = cohort.stream().map(double[]::clone).toList();
            double[] losses = odds.losses(box.sharpness() < 0 ? ones(cohort.size()) : sharpen(odds, moved));
            IntStream.range(0, losses.length).forEach(m -> found.add(new Point(moved.get(m), losses[m])));
        }
        return found;
    }

    /** Takes Newton's steps up from a sharpness of zero. Moves the points, and returns the factor on each one's odds. */
    private double[] sharpen(Odds odds, List<double[]> points) {
        int side = box.sharpness();
        double span = box.logSpan(side);
        double[] from = points.stream().mapToDouble(point -> point[side]).toArray();
        double[] factor = new double[from.length];
        Arrays.fill(factor, NEARLY_ZERO);
        for (int step = 0; step < SHARPENING_STEPS; step++) {
            double[] change = odds.newtonStep(factor);
            for (int m = 0; m < factor.length; m++) {
                double wanted = factor[m] + change[m] * (change[m] > 0 ? STRETCH : 1);
                double allowed = step == 0
                        ? Math.max(wanted, 0)
                        : Math.min(Math.max(wanted, factor[m] / MOST_SHARPENING), factor[m] * MOST_SHARPENING);
                points.get(m)[side] =
                        Double.isNaN(allowed) ? from[m] : Math.clamp(from[m] + Math.log(allowed) / span, 0.0, 1.0);
                factor[m] = Math.exp((points.get(m)[side] - from[m]) * span);
            }
        }
        return factor;
    }

    /** How many points' slopes one cohort gives. */
    int slopesAtOnce() {
        return Math.max(1, members / (1 + box.freedom() - (box.sharpness() < 0 ? 0 : 1)));
    }

    /**
     * The derivatives are finite differences, whose nudged points go through the trials beside the point itself. A
     * sharpness needs no nudge, since the log odds are proportional to it.
     */
    List<Slope> slopes(List<double[]> points) {
        List<int[]> moving = points.stream().map(box::sidesToNudge).toList();
        int groups = moving.getFirst().length;
        List<double[]> cohort = new ArrayList<>(points);
        for (int group = 0; group < groups; group++) {
            for (int m = 0; m < points.size(); m++) {
                int side = moving.get(m)[group];
                cohort.add(points.get(m).clone());
                cohort.getLast()[side] += nudge(points.get(m)[side]);
            }
        }
        Odds odds = run(cohort.stream().map(box::values).toList(), groups);
        double[] losses = odds.losses(ones(points.size()));
        Odds.Derivatives derivatives = odds.derivatives();
        return IntStream.range(0, points.size())
                .mapToObj(m -> slope(new Point(points.get(m), losses[m]), moving.get(m), derivatives, m))
                .toList();
    }

    private Slope slope(Point point, int[] nudged, Odds.Derivatives derivatives, int member) {
        int sharpness = box.sharpness();
        int[] side = Arrays.copyOf(nudged, nudged.length + (sharpness < 0 ? 0 : 1));
        double[] perSide = new double[side.length];
        for (int a = 0; a < side.length; a++) {
            side[a] = a < nudged.length ? side[a] : sharpness;
            perSide[a] = a < nudged.length ? 1 / nudge(point.at[side[a]]) : box.logSpan(sharpness);
        }
        var slope = new Slope(point, new double[box.sides()], new double[box.sides()][box.sides()]);
        for (int a = 0; a < side.length; a++) {
            slope.gradient[side[a]] = perSide[a] * derivatives.gradient()[a][member];
            for (int b = 0; b <= a; b++) {
                slope.matrix[Math.max(side[a], side[b])][Math.min(side[a], side[b])] =
                        perSide[a] * perSide[b] * derivatives.matrix()[a][b][member];
            }
        }
        return slope;
    }

    private static double nudge(double place) {
        return place < 0.5 ? NUDGE : -NUDGE;
    }

    /** The cohort is given as each member's values. */
    private Odds run(List<double[]> cohort, int groups) {
        int size = cohort.size() / (1 + groups);
        Odds odds = reused != null && reused.suits(size, groups) ? reused : new Odds(counts, categories, size, groups);
        reused = odds;
        odds.clear();
        for (int unit = 0; unit < courses.size(); unit++) {
            courses.get(unit).run(box.byName(cohort, unit), odds);
        }
        return odds;
    }

    private static double[] ones(int size) {
        double[] ones = new double[size];
        Arrays.fill(ones, 1);
        return ones;
    }

    /** Into parts of even size, none larger than the most. */
    private static List<List<double[]>> split(List<double[]> points, int most) {
        int parts = Math.ceilDiv(points.size(), most);
        return IntStream.range(0, parts)
                .mapToObj(part -> points.subList(part * points.size() / parts, (part + 1) * points.size() / parts))
                .toList();
    }
}
