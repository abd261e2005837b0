package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.roamkit.InputException;
import org.roamkit.study.StimulusSet;

/**
 * A model as a user names it, such as {@code gcm}, {@code rxm2:region=box} or {@code gcm:rule=luce:c=2.5}.
 *
 * @param spec the text as it was typed
 * @param name the family's name
 * @param stored the number of fitted exemplars in each category, or 0
 * @param options the options that are not at their default
 * @param fixed the parameters that are given instead of fitted
 */
public record Model(String spec, String name, int stored, Map<Option, String> options, Map<String, Double> fixed)
        implements Serializable {
    /** Picking each category at a fixed rate, which a model must do better than to explain anything. */
    public static final Model GUESSING = new Model("guess", "guess", 0, Map.of(), Map.of());

    public Model {
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        fixed = Collections.unmodifiableMap(new TreeMap<>(fixed));
    }

    public static Model parse(String spec) {
        return new SpecParser(spec.strip()).parse();
    }

    public Family family() {
        return Family.all().stream()
                .filter(family -> family.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** One spelling for all specs that mean the same model. With one exemplar the nearest is the mean: spc1 is rxm1. */
    public String canonical() {
        List<String> parts = new ArrayList<>();
        parts.add(stored == 0 ? name : name.equals("spc") && stored == 1 ? "rxm1" : name + stored);
        options.forEach((option, value) -> parts.add(option.key() + "=" + value));
        fixed.forEach((parameter, value) -> parts.add(parameter + "=" + value));
        return String.join(":", parts);
    }

    /** A few words that say what it is, such as "exemplar, ratio rule". */
    public String title() {
        return Titles.of(this);
    }

    public boolean isGuessing() {
        return canonical().equals(GUESSING.canonical());
    }

    /**
     * What the spec comes to on these sets, so that its {@link #title} is true of them, and specs that are one model
     * there have one {@link #canonical} name.
     */
    public Model on(List<StimulusSet> sets) {
        Map<Option, String> meant = new TreeMap<>(options);
        meant.remove(Option.RULE, "probit");
        if (family().options().contains(Option.RULE)
                && sets.stream().allMatch(set -> isLuce(set.categories().size()))) {
            meant.put(Option.RULE, "luce");
        }
        String features = options.get(Option.FEATURES);
        if (features != null) {
            List<String> used = Frame.features(this, List.of(sets.getFirst()), _ -> true);
            if (sets.stream().allMatch(set -> used.containsAll(set.varyingFeatures()))) {
                meant.remove(Option.FEATURES);
            } else {
                meant.put(Option.FEATURES, String.join("+", used));
            }
        }
        return new Model(spec, name, stored, meant, fixed);
    }

    /** The probability of each category, points by categories, for an observer who was trained on this set. */
    public double[][] predict(StimulusSet trained, Parameters parameters, double[][] points) {
        return Surface.predict(this, trained, parameters, points);
    }

    /** Whether the Luce rule, and not the probit, turns evidence into a choice among this many categories. */
    public boolean isLuce(int categories) {
        return categories > 2 || is(Option.RULE, "luce") || !family().options().contains(Option.RULE);
    }

    boolean is(Option option, String value) {
        return value.equals(options.get(option));
    }

    /** Another family with the same options, as far as it takes them, and the fixed parameters that carry over. */
    Model as(Family other, int otherStored, Predicate<String> carriesOver) {
        Map<Option, String> kept = new TreeMap<>(options);
        kept.keySet().retainAll(other.options());
        Map<String, Double> held = new TreeMap<>(fixed);
        held.keySet().removeIf(carriesOver.negate());
        return new Model(spec, other.name(), otherStored, kept, held);
    }

    /** The same model with an option back at its default. */
    Model without(Option option) {
        Map<Option, String> kept = new TreeMap<>(options);
        kept.remove(option);
        return new Model(spec, name, stored, kept, fixed);
    }

    InputException error(String reason) {
        return error(spec, reason);
    }

    static InputException error(String spec, String reason) {
        return new InputException("model " + quote(spec) + ": " + reason);
    }
}
