package org.roamkit.scaling;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.numeric.Kernels;
import org.roamkit.numeric.Lbfgs;

/**
 * The likelihood of triads with a prior on the stimuli that were seldom an option. Choices about an anchor fix only the
 * differences of its distances, which hardly change as it moves far away, so noise can send it off without end. The
 * paper's design makes the central stimuli such anchors. The prior says that they are spread as the others are.
 *
 * @param isLoose for each stimulus, whether it was seldom an option
 * @param variance of the other stimuli along one axis
 */
record Tether(Loss likelihood, boolean[] isLoose, double variance) implements Loss {
    /** A stimulus is loose if it was offered less than this share as often as the average one. */
    private static final double SELDOM = 0.2;

    /** The tether for a maximum-likelihood configuration, if a loose stimulus has strayed beyond all the others. */
    static Optional<Tether> ifNeeded(Loss likelihood, Triads triads, double[][] points) {
        int[] offered = new int[points.length];
        IntStream.concat(Arrays.stream(triads.a()), Arrays.stream(triads.b())).forEach(stimulus -> offered[stimulus]++);
        boolean[] isLoose = new boolean[points.length];
        for (int i = 0; i < points.length; i++) {
            isLoose[i] = offered[i] < SELDOM * 2 * triads.a().length / points.length;
        }
        double[] centre = Kernels.mean(IntStream.range(0, points.length)
                .filter(i -> !isLoose[i])
                .mapToObj(i -> points[i])
                .toArray(double[][]::new));
        var firm = IntStream.range(0, points.length)
                .filter(i -> !isLoose[i])
                .mapToDouble(i -> Math.pow(MathArrays.distance(points[i], centre), 2))
                .summaryStatistics();
        boolean strays = firm.getMax() > 0
                && IntStream.range(0, points.length)
                        .anyMatch(i ->
                                isLoose[i] && Math.pow(MathArrays.distance(points[i], centre), 2) > firm.getMax());
        return strays
                ? Optional.of(new Tether(likelihood, isLoose, firm.getAverage() / centre.length))
                : Optional.empty();
    }

    @Override
    public Lbfgs.Function in(int dims, double blur) {
        Lbfgs.Function choices = likelihood.in(dims, blur);
        int size = isLoose.length;
        long firm = IntStream.range(0, size).filter(i -> !isLoose[i]).count();
        return (x, gradient) -> {
            double loss = choices.evaluate(x, gradient);
            for (int axis = 0; axis < dims; axis++) {
                double centre = 0;
                for (int i = 0; i < size; i++) {
                    centre += isLoose[i] ? 0 : x[axis * size + i] / firm;
                }
                double pull = 0;
                for (int i = 0; i < size; i++) {
                    double offset = isLoose[i] ? x[axis * size + i] - centre : 0;
                    loss += offset * offset / (2 * variance);
                    gradient[axis * size + i] += offset / variance;
                    pull += offset / variance;
                }
                for (int i = 0; i < size; i++) {
                    gradient[axis * size + i] -= isLoose[i] ? 0 : pull / firm;
                }
            }
            return loss;
        };
    }

    @Override
    public double[] stiffness() {
        return likelihood.stiffness();
    }

    @Override
    public long work() {
        return likelihood.work();
    }

    @Override
    public double spread() {
        return likelihood.spread();
    }

    @Override
    public double negligible() {
        return likelihood.negligible();
    }
}
