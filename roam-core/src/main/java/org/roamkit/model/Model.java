package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Prose;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * A model as a user names it, such as {@code gcm}, {@code rxm2:region=box} or {@code gcm:rule=luce:c=2.5}.
 *
 * @param spec the text as it was typed
 * @param name the family's name
 * @param stored the number in its name, which is of the fitted exemplars or traces in each category; or 0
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
        return Families.named(name)
                .orElseThrow(
                        () -> error(
                                "there is no such model here; register its family first or, for a cluster, put it in a jar on the class path"));
    }

    /** One spelling for all specs that mean the same model. */
    public String canonical() {
        List<String> parts = new ArrayList<>();
        parts.add(family().canonicalName(stored));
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
        Map<Option, String> meant = new TreeMap<>(attending(sets).options);
        if (!hasManyFeatures(sets)) {
            meant.remove(Option.ATTENTION, "free");
        }
        meant.remove(Option.RULE, "probit");
        if (family().options().contains(Option.RULE)
                && sets.stream().allMatch(set -> isLuce(set.categories().size()))) {
            meant.put(Option.RULE, "luce");
        }
        String features = options.get(Option.FEATURES);
        if (features != null) {
            List<String> used = new FeatureUse(this).among(List.of(sets.getFirst()), _ -> true);
            if (sets.stream().allMatch(set -> Set.copyOf(used).containsAll(set.varyingFeatures()))) {
                meant.remove(Option.FEATURES);
            } else {
                meant.put(Option.FEATURES, String.join("+", used));
            }
        }
        return new Model(spec, name, stored, meant, fixed);
    }

    /** The model that is fitted to these sets: one with equal attention, if features are many and the spec is silent. */
    public Model attending(List<StimulusSet> sets) {
        if (!hasManyFeatures(sets)
                || !family().options().contains(Option.ATTENTION)
                || options.containsKey(Option.ATTENTION)
                || fixed.keySet().stream().anyMatch(each -> hasKind(each, Parameter.Kind.ATTENTION))) {
            return this;
        }
        Map<Option, String> meant = new TreeMap<>(options);
        meant.put(Option.ATTENTION, "equal");
        return new Model(spec, name, stored, meant, fixed);
    }

    private boolean hasManyFeatures(List<StimulusSet> sets) {
        return !sets.isEmpty() && sets.stream().allMatch(new FeatureUse(this)::areMany);
    }

    /** The probability of each category, points by categories, for an observer who was trained on this set. */
    public double[][] predict(StimulusSet trained, Parameters parameters, double[][] points) {
        if (learns()) {
            throw error("what a learner answers depends on the trials that it has met; replay those first");
        }
        return family().predict(this, trained, parameters, points);
    }

    /** One observer on this set, who takes points with all of its features, and whose P sum to 1. */
    public Categorizer categorizer(StimulusSet set, Parameters parameters) {
        return Observing.of(this, set, parameters);
    }

    public Varying varying() {
        return new Varying(this);
    }

    public boolean learns() {
        return family().learns();
    }

    public boolean fitsExemplars() {
        return family().storage() == Family.Storage.FITTED_EXEMPLARS;
    }

    /** The declaration of a published parameter, if the model has one of that name. */
    public Optional<Parameter> declaration(String parameter) {
        return declaration(family(), parameter);
    }

    static Optional<Parameter> declaration(Family family, String parameter) {
        // In a joint fit, what the sets do not share is named with its set.
        String shared = parameter.contains("@") ? parameter.substring(0, parameter.indexOf('@')) : parameter;
        return Stream.concat(family.parameters().stream(), Stream.of(Parameter.LAPSE))
                .filter(each -> each.covers(shared))
                .findFirst();
    }

    public boolean hasKind(String parameter, Parameter.Kind kind) {
        return declaration(parameter).filter(each -> each.kind() == kind).isPresent();
    }

    public void requireCategories(StimulusSet set) {
        if (set.categories().size() < 2) {
            throw error("it takes two or more categories, and there are "
                    + set.categories().size() + "; give the training stimuli their category");
        }
    }

    /** Refuses a spec that fixes any parameter but these. */
    public void requireFixedAmong(Collection<String> parameters) {
        if (fixed.isEmpty()) {
            return;
        }
        List<String> known = new ArrayList<>(parameters);
        known.removeIf(each -> hasKind(each, Parameter.Kind.SHARE));
        for (String each : fixed.keySet()) {
            if (!known.contains(each)) {
                family().options().forEach(option -> known.add(option.key()));
                throw error("no parameter or option " + quote(each) + "; " + Prose.suggest(each, known));
            }
        }
    }

    /**
     * Refuses fixed weights that cannot be among some that sum to 1. Those that are left free may be 0, unless they are
     * biases, which would rule a category out. Where all are fixed, they may be rounded to three places, as papers print them.
     */
    public void requireSumToOne(String stem, List<String> weights) {
        double taken = weights.stream()
                .mapToDouble(name -> fixed.getOrDefault(name, 0.0))
                .sum();
        boolean leavesTooLittle = hasKind(weights.getFirst(), Parameter.Kind.BIAS) ? taken >= 1 : taken > 1 + 1e-12;
        if (fixed.keySet().containsAll(weights) ? Math.abs(taken - 1) > 0.005 : leavesTooLittle) {
            throw error("the values of " + stem + " must sum to 1, and those given sum to " + (float) taken);
        }
    }

    /** Refuses a learner a unit whose trials have no order. */
    public void requireSequence(Unit unit) {
        if (learns() && !unit.trials().isSequence()) {
            throw error("it learns trial by trial, and so needs the trials in their order; fit it with roam learn");
        }
    }

    /** Whether the Luce rule, and not the probit, turns evidence into a choice among this many categories. */
    public boolean isLuce(int categories) {
        return categories > 2 || is(Option.RULE, "luce") || !family().options().contains(Option.RULE);
    }

    public boolean is(Option option, String value) {
        return value.equals(options.get(option));
    }

    /** Another family with the same options, as far as it takes them, and the fixed parameters that carry over. */
    public Model as(Family other, int otherStored, Predicate<String> carriesOver) {
        Map<Option, String> kept = new TreeMap<>(options);
        kept.keySet()
                .removeIf(option -> option != Option.VARY && !other.options().contains(option));
        Map<String, Double> held = new TreeMap<>(fixed);
        held.keySet().removeIf(carriesOver.negate());
        Varying varying = new Model(spec, other.name(), otherStored, kept, held).varying();
        return varying.keeping(varying::isDeclared);
    }

    /** The same model with an option back at its default. */
    public Model without(Option option) {
        Map<Option, String> kept = new TreeMap<>(options);
        kept.remove(option);
        // A lapse rate or a gamma that is no longer free cannot vary.
        return new Model(spec, name, stored, kept, fixed).varying().keeping(each -> !each.equals(option.key()));
    }

    /** An error about this spec, from the pieces of a {@link Message}. */
    public InputException error(Object... reason) {
        return errorIn(spec, reason);
    }

    static InputException errorIn(String spec, Object... reason) {
        return new InputException(Message.of("model " + quote(spec) + ": ", Message.of(reason)));
    }
}
