package org.roamkit.model;

import org.roamkit.numeric.Categorical;
import org.roamkit.study.StimulusSet;

/** A family's categorizer as the rest of Roam meets it: in the user's units, with lapses, and with P that sum to 1. */
record Observing(Inputs inputs, Categorizer inner, double lapse) implements Categorizer {
    static Observing of(Model model, StimulusSet set, Parameters parameters) {
        var inputs = new Inputs(model, set);
        return new Observing(
                inputs,
                model.family().categorizer(model, inputs.set(), parameters),
                parameters.values().getOrDefault(Parameter.LAPSE.name(), 0.0));
    }

    @Override
    public double[] logProbabilities(double[] stimulus) {
        double[] logP = Categorical.normalised(inner.logProbabilities(inputs.of(stimulus)));
        return lapse == 0 ? logP : Categorical.withGuessing(logP, lapse);
    }

    @Override
    public void learn(double[] stimulus, int category) {
        inner.learn(inputs.of(stimulus), category);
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
