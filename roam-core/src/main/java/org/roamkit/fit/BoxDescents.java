package org.roamkit.fit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.roamkit.fit.BoxLoss.Point;
import org.roamkit.fit.BoxLoss.Slope;
import org.roamkit.numeric.BoundedStep;
import org.roamkit.numeric.Kernels;

/** Levenberg-Marquardt descents from many starts, in step with one another so that they share each run of the trials. */
final class BoxDescents {
    private static final double FIRST_DAMPING = 10;

    /** No step moves further than this along a side. */
    private static final double REACH = 0.3;

    /** A descent is given up if at its pace it would need more steps than this to catch the best. */
    private static final double HORIZON = 20;

    private static final int MOST_FAILURES = 5;

    private final class Descent {
        Slope here;
        double damping = FIRST_DAMPING;
        double expected;
        int slow;
        int failures;

        Descent(Slope start) {
            here = start;
        }

        /** Where its next step leads. A side at its bound stays there while the slope presses on it. */
        double[] propose() {
            double[] at = here.point().at();
            double[] step = new double[at.length];
            double[] scale = new double[at.length];
            solver.clearLimits();
            for (int s = 0; s < at.length; s++) {
                boolean isPressed = here.gradient()[s] > 0 ? at[s] <= 1e-6 : at[s] == 1;
                scale[s] = isPressed ? 1e30 : 1 + 1e-7 * here.matrix()[s][s];
                solver.limit(s, s + 1, Math.max(-REACH, -at[s]), Math.min(REACH, 1 - at[s]));
            }
            if (solver.factor(here.matrix(), damping, scale, at.length)) {
                solver.solve(here.gradient(), step);
            }
            expected = -Kernels.dot(here.gradient(), step);
            for (int s = 0; s < at.length; s++) {
                expected -= step[s] * (Kernels.dot(here.matrix()[s], step, 0, s) + here.matrix()[s][s] * step[s] / 2);
            }
            double[] next = at.clone();
            Kernels.addScaled(next, Double.isFinite(expected) ? 1 : 0, Double.isFinite(expected) ? step : at);
            return loss.box.confine(next);
        }

        /** Takes the step if it was good, and says whether to go on. */
        boolean take(Slope there, double tolerance, double best) {
            double gain = here.point().loss() - there.point().loss();
            double enough = Math.max(tolerance, (here.point().loss() - best) / HORIZON);
            if (!(gain > 0)) {
                damping = Math.max(damping, 0.3) * 4 * ++failures;
                return failures < MOST_FAILURES && !(expected >= 0 && expected < enough);
            }
            here = there;
            failures = 0;
            damping *= gain > 0.7 * expected ? 0.15 : gain < 0.3 * expected ? 3 : 0.8;
            slow = gain < enough ? slow + 1 : 0;
            return slow < 2;
        }
    }

    private final BoxLoss loss;
    private final BoundedStep solver;

    BoxDescents(BoxLoss loss) {
        this.loss = loss;
        solver = new BoundedStep(loss.box.sides());
    }

    /** Where each descent ends, best first. One ends when two steps in a row gain less than the tolerance. */
    List<Point> from(List<double[]> starts, double tolerance, int mostSteps) {
        List<Descent> all = loss.slopes(starts).stream().map(Descent::new).toList();
        List<Descent> going = all;
        for (int step = 0; step < mostSteps && !going.isEmpty(); step++) {
            double best = all.stream()
                    .mapToDouble(each -> each.here.point().loss())
                    .min()
                    .orElseThrow();
            Iterator<Slope> next =
                    loss.slopes(going.stream().map(Descent::propose).toList()).iterator();
            List<Descent> still = new ArrayList<>();
            for (Descent each : going) {
                if (each.take(next.next(), tolerance, best)) {
                    still.add(each);
                }
            }
            going = still;
        }
        return all.stream()
                .map(each -> each.here.point())
                .sorted(Point.BEST_FIRST)
                .toList();
    }
}
