package org.roamkit.fit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roamkit.model.Inputs;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;

/** Typical observers of any family, drawn from the ranges that it declares. Candidates are tried as a cohort. */
final class TypicalDraws {
    private static final int DRAWS = 100;

    /** The range of sharpness is cut into so many steps, and then the right step again. */
    private static final int STEPS = 15;

    /** A learner's accuracy is that of the last quarter of so many trials, in random order. */
    private static final int TRIALS = 200;

    /** An observer who is this near the wanted accuracy will do. */
    private static final double NEAR = 0.02;

    private final Model model;
    private final RandomGenerator random;
    private final StimulusSet set;
    private final Sequence training;
    private final Box box;

    TypicalDraws(Model model, StimulusSet given, RandomGenerator random) {
        this.model = model;
        this.random = random;
        model.requireCategories(given);
        set = new Inputs(model, given).set();
        var counted = new BitSet();
        counted.set(model.learns() ? TRIALS * 3 / 4 : 0, TRIALS);
        training = Sequence.of(set.points(), Trials.inRandomOrder(set, TRIALS, random), 0, TRIALS)
                .wanting(counted);
        box = new Box(model, set.features(), set.categories());
    }

    Parameters reaching(double wanted) {
        double[] point = candidate();
        // The first draw mostly does.
        if (box.sides() > 0 && sharpen(point, wanted) > NEAR) {
            List<double[]> others =
                    Stream.generate(this::candidate).limit(DRAWS).toList();
            double[] gaps = Arrays.stream(accuracies(others))
                    .map(accuracy -> box.sharpness() < 0 ? Math.abs(wanted - accuracy) : wanted - accuracy)
                    .map(gap -> Math.max(gap, NEAR))
                    .toArray();
            point = others.get(firstLeast(gaps));
            sharpen(point, wanted);
        }
        return box.publish(box.values(point));
    }

    /** Typical but for its sharpness, which is as high as can be. */
    private double[] candidate() {
        double[] point = box.drawTypical(random);
        return box.sharpness() < 0 ? point : withSharpness(point, 1);
    }

    private double[] withSharpness(double[] point, double sharpness) {
        double[] changed = point.clone();
        changed[box.sharpness()] = sharpness;
        return changed;
    }

    /** Gives the point the least sharpness that reaches the wanted accuracy, and returns by how much it misses. */
    private double sharpen(double[] point, double wanted) {
        if (box.sharpness() < 0) {
            return Math.abs(accuracies(List.of(point))[0] - wanted);
        }
        double reached = 0;
        for (double step : new double[] {1.0 / STEPS, 1.0 / STEPS / STEPS}) {
            double top = point[box.sharpness()];
            List<double[]> ladder = IntStream.rangeClosed(0, STEPS)
                    .mapToObj(rung -> withSharpness(point, Math.max(0, top - (STEPS - rung) * step)))
                    .toList();
            double[] accuracies = accuracies(ladder);
            int rung = IntStream.range(0, STEPS)
                    .filter(each -> accuracies[each] >= wanted)
                    .findFirst()
                    .orElse(STEPS);
            point[box.sharpness()] = ladder.get(rung)[box.sharpness()];
            reached = accuracies[rung];
        }
        return Math.abs(reached - wanted);
    }

    private static int firstLeast(double[] values) {
        return IntStream.range(0, values.length)
                .reduce((one, other) -> values[other] < values[one] ? other : one)
                .orElseThrow();
    }

    /** Each point's mean probability of the right answer; 0 where its model breaks down. */
    private double[] accuracies(List<double[]> points) {
        Map<String, double[]> values =
                box.byName(points.stream().map(box::values).toList());

        double[][] scores = new double[set.categories().size()][points.size()];

        double[] right = new double[points.size()];
        model.family()
                .follow(
                        model,
                        set,
                        values,
                        training,
                        scores,
                        trial -> addProbability(scores, training.taught()[trial], right));
        double[] lapse = values.getOrDefault(Parameter.LAPSE.name(), new double[right.length]);
        Arrays.setAll(
                right,
                m -> Double.isNaN(right[m])
                        ? 0
                        : (1 - lapse[m]) * right[m] / training.wanted().cardinality() + lapse[m] / scores.length);
        return right;
    }

    private static void addProbability(double[][] scores, int category, double[] sums) {
        for (int m = 0; m < sums.length; m++) {
            double odds = 1;
            for (int k = 0; k < scores.length; k++) {
                odds += k == category ? 0 : Math.exp(scores[k][m] - scores[category][m]);
            }
            sums[m] += 1 / odds;
        }
    }
}
