package org.roamkit.bridge;

import static java.util.Objects.requireNonNull;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.roamkit.model.Categorizer;
import org.roamkit.model.Sequence;

/** One observer of a user's function that does not learn. It asks about all the stimuli that it foresees in one call. */
final class FunctionJudge implements Categorizer {
    private final Function<Sequence, Probabilities> function;
    private final Map<DoubleBuffer, double[]> known = new HashMap<>();

    FunctionJudge(Function<Sequence, Probabilities> function) {
        this.function = function;
    }

    @Override
    public void foresee(Sequence trials) {
        List<DoubleBuffer> unknown = Arrays.stream(trials.stimuli())
                .map(DoubleBuffer::wrap)
                .filter(each -> !known.containsKey(each))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            Probabilities found = function.apply(Sequence.withoutFeedback(
                    unknown.stream().map(DoubleBuffer::array).toArray(double[][]::new)));
            IntStream.range(0, unknown.size()).forEach(row -> known.put(unknown.get(row), found.logOf(row)));
        }
    }

    @Override
    public double[] logProbabilities(double[] stimulus) {
        foresee(Sequence.withoutFeedback(new double[][] {stimulus}));
        return requireNonNull(known.get(DoubleBuffer.wrap(stimulus)));
    }
}
