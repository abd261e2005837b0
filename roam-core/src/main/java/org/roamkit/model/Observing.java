package org.roamkit.model;

import java.util.Arrays;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.StimulusSet;

/** A family's categorizer as the rest of Roam meets it: in the user's units, with lapses, and with P that sum to 1. */
record Observing(Model model, Inputs inputs, Categorizer inner, double lapse) implements Categorizer {
    static Observing of(Model model, StimulusSet set, Parameters parameters) {
        var inputs = new Inputs(model, set);
        return new Observing(
                model,
                inputs,
                Guarded.of(model.family(), model, inputs.set(), parameters),
                parameters.values().getOrDefault(Parameter.LAPSE.name(), 0.0));
    }

    @Override
    public double[] logProbabilities(double[] stimulus) {
        double[] scores = inner.logProbabilities(inputs.of(stimulus));
        double[] logP = Categorical.normalised(scores);
        if (inner instanceof Guarded && Double.isNaN(logP[0])) {
            throw model.error("it gives ln P = " + Arrays.toString(scores) + " for the stimulus at "
                    + Arrays.toString(stimulus) + "; each must be a number or -Infinity, and one a number");
        }
        return lapse == 0 ? logP : Categorical.withGuessing(logP, lapse);
    }

    @Override
    public void learn(double[] stimulus, int category) {
        inner.learn(inputs.of(stimulus), category);
    }

    @Override
    public void foresee(Sequence trials) {
        // None of Roam's own has a use for it.
        if (inner instanceof Guarded) {
            double[][] stimuli = Arrays.stream(trials.stimuli()).map(inputs::of).toArray(double[][]::new);
            inner.foresee(new Sequence(stimuli, trials.taught(), trials.wanted()));
        }
    }

    @Override
    public State state() {
        State own = inner.state();
        return new State(
                own.attention(),
                own.places().stream()
                        .map(place ->
                                new State.Place(place.category(), inputs.inUsersUnits(place.at()), place.strength()))
                        .toList());
    }
}
