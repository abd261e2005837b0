package org.roamkit.bridge;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;
import org.roamkit.model.Sequence;
import org.roamkit.study.StimulusSet;
import org.roamkit.table.Csv;

/** Has the script run a user's function, for many values of its parameters in one message, and checks the answers. */
final class Evaluator {
    /** Single precision passes. */
    private static final double SUM_TOLERANCE = 1e-5;

    private final Pipe pipe;
    private final ProgressLine progress;
    private final SentFrames frames = new SentFrames();
    private final AtomicReference<@Nullable InputException> failure = new AtomicReference<>();

    Evaluator(Pipe pipe, ProgressLine progress) {
        this.pipe = pipe;
        this.progress = progress;
    }

    /** The values are each parameter's for every member. */
    Probabilities evaluate(Declared model, StimulusSet set, Map<String, double[]> values, Sequence trials) {
        List<String> names = model.names(set);
        int members =
                values.values().stream().mapToInt(each -> each.length).findAny().orElse(1);
        ByteBuffer bytes =
                ByteBuffer.allocate(Double.BYTES * members * names.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (String name : names) {
            for (double value : requireNonNull(values.get(name))) {
                bytes.putDouble(value);
            }
        }
        CompletableFuture<DoubleBuffer> answer;
        // The frames must reach the script in the order in which they were given their places.
        synchronized (this) {
            failure().ifPresent(earlier -> {
                throw earlier;
            });
            answer = pipe.ask(
                    "evaluate",
                    Map.of(
                            "model",
                            model.number(),
                            "members",
                            members,
                            "names",
                            names,
                            "values",
                            bytes.array(),
                            "exemplars",
                            frames.exemplars(set),
                            "trials",
                            frames.trials(set, trials)));
        }
        var found = new Probabilities(
                answer.join(), trials.length(), set.categories().size());
        progress.count(members);
        for (int member = 0; member < members; member++) {
            for (int trial = 0; trial < trials.length(); trial++) {
                String fault = fault(found, member, trial);
                if (!fault.isEmpty()) {
                    int m = member;
                    throw fail(model.error("with "
                            + listed(
                                    names,
                                    names.stream()
                                            .mapToDouble(name -> requireNonNull(values.get(name))[m])
                                            .toArray())
                            + " it gives the probabilities "
                            + listed(set.categories(), found.of(member, trial))
                            + " on a trial with " + listed(set.features(), trials.stimuli()[trial]) + ".\n" + fault));
                }
            }
        }
        return found;
    }

    private static String fault(Probabilities found, int member, int trial) {
        double sum = 0;
        for (int k = 0; k < found.categories(); k++) {
            double p = found.of(member, trial, k);
            if (Double.isNaN(p)) {
                return "They must not be NaN, which 0 / 0 gives when every similarity is too small for the computer. Narrow the parameters' ranges, or subtract the largest value before exp.";
            } else if (p < 0) {
                return "They must not be negative.";
            }
            sum += p;
        }
        return Math.abs(sum - 1) <= SUM_TOLERANCE ? "" : "They must sum to 1, and sum to " + Csv.format(sum) + ".";
    }

    /** With every digit, so that the user can call the function with them. */
    private static String listed(List<String> names, double[] values) {
        return names.isEmpty()
                ? "no parameters"
                : IntStream.range(0, names.size())
                        .mapToObj(at ->
                                names.get(at) + " = " + (Double.isNaN(values[at]) ? "NaN" : Csv.format(values[at])))
                        .collect(Collectors.joining(", "));
    }

    /** Stops all further evaluations. Returns the first failure, to be thrown. */
    synchronized InputException fail(InputException cause) {
        failure.compareAndSet(null, cause);
        return failure().orElseThrow();
    }

    Optional<InputException> failure() {
        return Optional.ofNullable(failure.get());
    }

    void forgetFailure() {
        failure.set(null);
    }
}
