package org.roamkit.bridge;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.roamkit.model.Parameter;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;

/**
 * A few calls of a user's function on made-up trials, before it is trusted. They find what would otherwise give wrong
 * numbers without a sign: a learner that is fitted as if it did not learn, and one that sees the answer in advance.
 */
final class TryOut {
    private static final int TRIALS = 120;
    private static final int MOST_STIMULI = 12;

    /** The places in each parameter's range that are tried. */
    private static final double[] PLACES = {0.35, 0.5, 0.65};

    private static final double SAME = 1e-6;

    private final Declared model;
    private final Evaluator evaluator;
    private final StimulusSet set;
    private final Map<String, double[]> values = new HashMap<>();
    private final Sequence trials;
    private final Probabilities first;
    private final int cycle;

    TryOut(Declared model, Evaluator evaluator, Map<String, Double> fixed, StimulusSet set) {
        this.model = model;
        this.evaluator = evaluator;
        this.set = set;
        for (Parameter parameter : model.parameters()) {
            List<String> names = parameter.names(set.features(), set.categories());
            names.forEach(name -> values.put(
                    name,
                    Arrays.stream(PLACES)
                            .map(place -> fixed.getOrDefault(name, value(parameter, place, names.size())))
                            .toArray()));
        }
        cycle = Math.min(set.size(), MOST_STIMULI);
        double[][] points = set.points();
        trials = Sequence.of(
                IntStream.range(0, TRIALS)
                        .mapToObj(trial -> points[trial % cycle * set.size() / cycle])
                        .toArray(double[][]::new),
                IntStream.range(0, TRIALS)
                        .map(trial -> trial % cycle % set.categories().size())
                        .toArray());
        first = evaluator.evaluate(model, set, values, trials);
        if (differ(evaluator.evaluate(model, set, values, trials), TRIALS, trial -> trial)) {
            throw evaluator.fail(
                    model.error(
                            "called twice with the same arguments, it gave two answers.\nIt must draw no random numbers, and must not change trials or exemplars."));
        }
    }

    private static double value(Parameter parameter, double place, int sharing) {
        double least = parameter.searched().least();
        double most = parameter.searched().most();
        return switch (parameter.kind()) {
            case ATTENTION, BIAS -> 1.0 / sharing;
            case SCALE -> least * Math.pow(most / least, place);
            default -> least + place * (most - least);
        };
    }

    /** Whether a stimulus ever gets another answer than it got at first. */
    boolean learns() {
        return differ(first, TRIALS, trial -> trial % cycle);
    }

    /** Changes the feedback from an early trial on, when there is still much to learn, which must change nothing up to it. */
    void refuseForesight() {
        int[] taught = trials.taught().clone();
        for (int trial = cycle; trial < TRIALS; trial++) {
            taught[trial] = (taught[trial] + 1) % set.categories().size();
        }
        if (differ(
                evaluator.evaluate(model, set, values, Sequence.of(trials.stimuli(), taught)),
                cycle + 1,
                trial -> trial)) {
            throw evaluator.fail(
                    model.error(
                            "its probabilities on a trial depend on the feedback of that trial or a later one, which the person had not yet seen.\nWork out each trial's probabilities before learning from its feedback."));
        }
    }

    /** Compares so many trials of these answers, each with a trial of the first answers. */
    private boolean differ(Probabilities other, int count, IntUnaryOperator beside) {
        int members = values.isEmpty() ? 1 : PLACES.length;
        return IntStream.range(0, members)
                .anyMatch(member -> IntStream.range(0, count)
                        .anyMatch(trial -> MathArrays.distanceInf(
                                        other.of(member, trial), first.of(member, beside.applyAsInt(trial)))
                                > SAME));
    }
}
