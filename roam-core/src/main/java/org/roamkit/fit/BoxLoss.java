package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    private static final int MOST_MEMBERS = 128;

    /** A very long record has smaller cohorts, so that their odds take no more numbers than this. */
    private static final int MOST_ODDS = 8_000_000;

    private static final double NUDGE = 1e-7;

    /** No step toward the best sharpness changes it by more than this factor. */
    private static final double MOST_SHARPENING = 5;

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

    List<Point> at(List<double[]> points) {
        return sharpened(points, 0, false);
    }

    /**
     * The same, with each point's sharpness moved by so many steps toward its best, which needs no new run through the
     * trials. If that is to be afresh, the steps begin from a sharpness of zero.
     */
    List<Point> sharpened(List<double[]> points, int steps, boolean afresh) {
        int side = box.sharpness();
        List<Point> found = new ArrayList<>();
        for (List<double[]> cohort : split(points, members)) {
            Odds odds = run(cohort);
            double[] factor = ones(cohort.size());
            List<double[]> moved = cohort.stream().map(double[]::clone).toList();
            for (int step = 0; step < steps && side >= 0; step++) {
                boolean fromZero = afresh && step == 0;
                double[] change = odds.newtonStep(fromZero ? new double[factor.length] : factor);
                for (int m = 0; m < factor.length; m++) {
                    // From below, Newton's steps fall short.
                    double wanted = fromZero
                            ? Math.max(1.3 * change[m], 1e-100)
                            : factor[m]
                                    * Math.clamp(
                                            1 + change[m] / factor[m] * (change[m] > 0 ? 1.3 : 1),
                                            1 / MOST_SHARPENING,
                                            MOST_SHARPENING);
                    double from = cohort.get(m)[side];
                    moved.get(m)[side] = Double.isNaN(wanted)
                            ? from
                            : Math.clamp(from + Math.log(wanted) / box.logSpan(side), 0.0, 1.0);
                    factor[m] = Math.exp((moved.get(m)[side] - from) * box.logSpan(side));
                }
            }
            double[] losses = odds.losses(factor);
            IntStream.range(0, losses.length).forEach(m -> found.add(new Point(moved.get(m), losses[m])));
        }
        return found;
    }

    /** The derivatives are finite differences, whose nudged points go through the trials beside the point itself. */
    List<Slope> slopes(List<double[]> points) {
        int sides = box.sides();
        List<Slope> slopes = new ArrayList<>();
        for (List<double[]> some : split(points, Math.max(1, members / (sides + 1)))) {
            List<double[]> cohort = new ArrayList<>();
            for (double[] point : some) {
                cohort.add(point);
                double[] nudges = nudges(point);
                for (int s = 0; s < sides; s++) {
                    cohort.add(point.clone());
                    cohort.getLast()[s] += nudges[s];
                }
            }
            Odds odds = run(cohort);
            double[] losses = odds.losses(ones(cohort.size()));
            for (int member = 0; member < cohort.size(); member += sides + 1) {
                var slope = new Slope(
                        new Point(cohort.get(member), losses[member]), new double[sides], new double[sides][sides]);
                odds.differentiate(member, nudges(cohort.get(member)), slope.gradient, slope.matrix);
                slopes.add(slope);
            }
        }
        return slopes;
    }

    private static double[] nudges(double[] point) {
        double[] nudges = new double[point.length];
        Arrays.setAll(nudges, s -> point[s] < 0.5 ? NUDGE : -NUDGE);
        return nudges;
    }

    private Odds run(List<double[]> cohort) {
        Odds odds = reused != null && reused.members == cohort.size()
                ? reused
                : new Odds(counts, categories, cohort.size());
        reused = odds;
        odds.clear();
        Map<String, double[]> values = box.byName(cohort);
        courses.forEach(course -> course.run(values, odds));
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
