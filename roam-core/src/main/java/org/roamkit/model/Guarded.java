package org.roamkit.model;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Supplier;
import org.roamkit.InputException;
import org.roamkit.study.StimulusSet;

/**
 * A categorizer from outside Roam, held to the contract, so that a slip in it ends in a message and not in a wrong
 * number. It gets copies of the stimuli, since a learner that keeps one is likely to move it.
 */
record Guarded(Model model, StimulusSet set, Categorizer inner) implements Categorizer {
    private static final ClassValue<Boolean> TAKES_FEEDBACK = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods())
                    .anyMatch(method ->
                            method.getName().equals("learn") && method.getDeclaringClass() != Categorizer.class);
        }
    };

    /** The family's categorizer, guarded unless it is one of Roam's own. */
    static Categorizer of(Family family, Model model, StimulusSet set, Parameters parameters) {
        if (Families.isBuiltIn(family)) {
            return family.categorizer(model, set, parameters);
        }
        Categorizer inner =
                call(model, () -> requireNonNull(family.categorizer(model, set, parameters), "no categorizer"));
        if (!family.learns() && TAKES_FEEDBACK.get(inner.getClass())) {
            throw model.error("its categorizer has a method learn, which is never called unless learns() returns true");
        }
        return new Guarded(model, set, inner);
    }

    @Override
    public double[] logProbabilities(double[] stimulus) {
        double[] scores = call(model, () -> requireNonNull(inner.logProbabilities(stimulus.clone()), "no ln P"));
        if (scores.length != set.categories().size()) {
            throw model.error("it must give one ln P for each of the "
                    + set.categories().size() + " categories, and gives " + scores.length);
        }
        return scores;
    }

    @Override
    public void learn(double[] stimulus, int category) {
        try {
            inner.learn(stimulus.clone(), category);
        } catch (RuntimeException e) {
            throw failure(model, e);
        }
    }

    @Override
    public void foresee(Sequence trials) {
        inner.foresee(trials);
    }

    @Override
    public State state() {
        State state = call(model, () -> requireNonNull(inner.state(), "no state"));
        int features = set.features().size();
        if ((state.attention().length != 0 && state.attention().length != features)
                || state.places().stream().anyMatch(place -> place.at().length != features)) {
            throw model.error("the attention and places in its state must have a value for each of the " + features
                    + " features");
        }
        if (state.places().stream()
                .anyMatch(place -> place.category() < 0
                        || place.category() >= set.categories().size())) {
            throw model.error("a place in its state has a category outside 0 to "
                    + (set.categories().size() - 1));
        }
        // The learner may go on changing its own array.
        return new State(state.attention().clone(), state.places());
    }

    private static <T> T call(Model model, Supplier<T> code) {
        try {
            return code.get();
        } catch (RuntimeException e) {
            throw failure(model, e);
        }
    }

    private static InputException failure(Model model, RuntimeException cause) {
        String where = Arrays.stream(cause.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|org\\.roamkit)\\..*"))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + " line " + frame.getLineNumber())
                .orElse("");
        InputException error = model.error(
                "its code failed" + where + ": " + (cause instanceof InputException ? cause.getMessage() : cause));
        error.initCause(cause);
        return error;
    }
}
