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
    private static final double FIRST_DAMPING = 30;

    /** No step moves further than this along a side. Bolder ones leave a narrow basin for a broad one. */
    private static final double REACH = 0.15;

    /** A descent is given up if at its pace it would need more steps than this to catch the best. */
    private static final double HORIZON = 8;

    /** A descent ends when two steps in a row gain less than this; the best of them is taken further. */
    private static final double ROUGH = 0.008;

    private static final double FINE = 1e-4;
    private static final int MOST_FAILURES = 5;
    private static final int MOST_STEPS = 80;

    private final BoxLoss loss;
    private final BoundedStep solver;

    BoxDescents(BoxLoss loss) {
        this.loss = loss;
        solver = new BoundedStep(loss.box.sides());
    }

    /** Where each descent ends, best first. As soon as one ends another takes its place, so that the cohort stays full. */
    List<Point> from(List<double[]> starts) {
        Iterator<double[]> waiting = starts.iterator();
        List<Point> ends = new ArrayList<>();
        List<Descent> going = new ArrayList<>();
        double best = Double.POSITIVE_INFINITY;
        while (waiting.hasNext() || !going.isEmpty()) {
            List<double[]> points =
                    new ArrayList<>(going.stream().map(Descent::propose).toList());
            while (waiting.hasNext() && points.size() < loss.slopesAtOnce()) {
                points.add(waiting.next());
            }
            List<Slope> slopes = loss.slopes(points);
            List<Descent> still = new ArrayList<>();
            for (int m = 0; m < slopes.size(); m++) {
                boolean isNew = m >= going.size();
                Descent own = isNew ? new Descent(slopes.get(m)) : going.get(m);
                if (isNew || own.take(slopes.get(m), best)) {
                    still.add(own);
                } else {
                    ends.add(own.here.point());
                }
                best = Math.min(best, own.here.point().loss());
            }
            going = still;
        }
        ends.sort(Point.BEST_FIRST);
        return ends;
    }

    private final class Descent {
        Slope here;
        double damping = FIRST_DAMPING;
        double expected;
        int steps;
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
                boolean isPressed = here.gradient()[s] > 0 ? at[s] <= Box.LEAST_ROOT : at[s] == 1;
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
            if (Double.isFinite(expected)) {
                Kernels.addScaled(next, 1, step);
            }
            return loss.box.confine(next);
        }

        /** Takes the step if it was good, and says whether to go on. */
        boolean take(Slope there, double best) {
            double behind = here.point().loss() - best;
            double gain = here.point().loss() - there.point().loss();
            double enough = behind > 0 ? Math.max(ROUGH, behind / HORIZON) : FINE;
            if (!(gain > 0)) {
                damping = Math.max(damping, 0.3) * 4 * ++failures;
                return failures < MOST_FAILURES && !(expected >= 0 && expected < enough);
            }
            here = there;
            failures = 0;
            damping *= gain > 0.7 * expected ? 0.15 : gain < 0.3 * expected ? 3 : 0.8;
            slow = gain < enough ? slow + 1 : 0;
            return slow < 2 && ++steps < MOST_STEPS;
        }
    }
}
