package org.roamkit.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Sequence;
import org.roamkit.study.Trials;

/**
 * One observer of a user's function that learns. The function keeps nothing between calls, so each call takes it through
 * all the trials so far. Answers that were worked out in advance hold for as long as the trials are those foreseen.
 */
final class FunctionLearner implements Categorizer {
    private final Function<Sequence, Probabilities> function;
    private final List<double[]> stimuli = new ArrayList<>();
    private final List<Integer> taught = new ArrayList<>();
    private Sequence foreseen = Sequence.withoutFeedback(new double[0][]);
    private @Nullable Probabilities answers;

    FunctionLearner(Function<Sequence, Probabilities> function) {
        this.function = function;
    }

    @Override
    public void foresee(Sequence trials) {
        foreseen = Sequence.of(
                Stream.concat(stimuli.stream(), Arrays.stream(trials.stimuli())).toArray(double[][]::new),
                IntStream.concat(taught.stream().mapToInt(each -> each), Arrays.stream(trials.taught()))
                        .toArray());
        answers = null;
    }

    @Override
    public double[] logProbabilities(double[] stimulus) {
        int trial = stimuli.size();
        boolean isForeseen = trial < foreseen.length()
                && Arrays.equals(foreseen.stimuli()[trial], stimulus)
                && (trial == 0 || foreseen.taught()[trial - 1] == taught.getLast());
        if (!isForeseen) {
            foresee(Sequence.withoutFeedback(new double[][] {stimulus}));
        }
        if (answers == null) {
            answers = function.apply(foreseen);
        }
        stimuli.add(stimulus);
        taught.add(Trials.NONE);
        return answers.logOf(trial);
    }

    @Override
    public void learn(double[] stimulus, int category) {
        taught.set(taught.size() - 1, category);
    }
}
