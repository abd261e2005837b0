package org.roamkit.model;

import java.util.List;
import java.util.Locale;

/** What can follow a model's name to choose a variant of it. */
public enum Option {
    RULE("how evidence becomes a choice; luce is the default with three or more categories", "probit", "luce"),
    R("the distance: 2 is Euclidean, 1 city-block", "2", "1"),
    P("similarity is exp(-c d^p): 1 is exponential, 2 Gaussian", "1", "2"),
    ATTENTION(
            "whether the weights alpha are fitted; equal is the default where features are many for the stimuli",
            "free",
            "equal"),
    BIAS("whether the biases beta of the Luce rule are fitted", "free", "equal"),
    GAMMA("the response scaling of the Luce rule; or any positive number", "1", "free"),
    REGION("where fitted exemplars may lie, around their category's training exemplars", "hull", "box"),
    DECAY("how evidence falls with the distance to a fitted exemplar", "linear", "exponential"),
    LAPSE("the share of trials that are uniform guesses; or any number below 1", "0", "free"),
    FEATURES("use only these features, as in features=size or features=size+angle"),
    SCALE("whether a learner's features are scaled to run from 0 to 1", "range", "none"),
    OVERSHOOT("whether one step of alcove's weights may pass its target", "prevent", "allow"),
    VARY("in a joint fit of any model, the parameters that each set or group has for itself, as in vary=c+alpha");

    private final String meaning;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> choices;

    Option(String meaning, String... choices) {
        this.meaning = meaning;
        this.choices = List.of(choices);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String meaning() {
        return meaning;
    }

    /** The values that it takes, the default first; empty if it takes any text. */
    public List<String> choices() {
        return choices;
    }
}
