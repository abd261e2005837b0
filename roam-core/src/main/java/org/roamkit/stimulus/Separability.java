package org.roamkit.stimulus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.LinearObjectiveFunction;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.linear.SimplexSolver;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.roamkit.study.StimulusSet;

/** Whether a plane can divide categories. It can exactly if their convex hulls do not meet. */
public final class Separability {
    private Separability() {}

    /** The pairs of categories whose training exemplars no plane divides. */
    public static List<List<String>> inseparablePairs(StimulusSet set) {
        List<String> labels = set.categories();
        List<double[][]> exemplars = labels.stream().map(set::exemplars).toList();
        List<List<String>> pairs = new ArrayList<>();
        for (int a = 0; a < labels.size(); a++) {
            for (int b = a + 1; b < labels.size(); b++) {
                if (hullsMeet(exemplars.get(a), exemplars.get(b))) {
                    pairs.add(List.of(labels.get(a), labels.get(b)));
                }
            }
        }
        return pairs;
    }

    /**
     * Looks for two equal sums of points, one from each side, whose weights have equal totals of at most 1. The largest
     * such total is 1 if the hulls meet, and 0 if not.
     */
    private static boolean hullsMeet(double[][] one, double[][] other) {
        double[][] points = Stream.concat(Stream.of(one), Stream.of(other)).toArray(double[][]::new);
        double[] sides = new double[points.length];
        Arrays.setAll(sides, i -> i < one.length ? 1 : -1);
        double[] total = Arrays.stream(sides).map(side -> Math.max(side, 0)).toArray();
        List<LinearConstraint> constraints = new ArrayList<>();
        constraints.add(new LinearConstraint(total, Relationship.LEQ, 1));
        constraints.add(new LinearConstraint(sides, Relationship.EQ, 0));
        for (int feature = 0; feature < points[0].length; feature++) {
            double[] scaled = scaled(points, feature);
            Arrays.setAll(scaled, i -> sides[i] * scaled[i]);
            constraints.add(new LinearConstraint(scaled, Relationship.EQ, 0));
        }
        return new SimplexSolver(1e-9)
                        .optimize(
                                new MaxIter(100_000),
                                new LinearObjectiveFunction(total, 0),
                                GoalType.MAXIMIZE,
                                new LinearConstraintSet(constraints),
                                new NonNegativeConstraint(true))
                        .getValue()
                > 0.5;
    }

    /** A feature brought to run from 0 to 1, so that the solver's tolerance suits any unit. */
    private static double[] scaled(double[][] points, int feature) {
        double[] values =
                Arrays.stream(points).mapToDouble(point -> point[feature]).toArray();
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        double range = all.getMax() - all.getMin();
        return Arrays.stream(values)
                .map(value -> range == 0 ? 0 : (value - all.getMin()) / range)
                .toArray();
    }
}
