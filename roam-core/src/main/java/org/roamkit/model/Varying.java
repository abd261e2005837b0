package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.study.StimulusSet;

/**
 * The parameters that each unit of a joint fit has for itself, as in {@code gcm:vary=c+alpha}. A name stands for one
 * parameter, or for all that begin with it and a dot.
 */
public record Varying(Model model) {
    /** A model is fitted with every subset of them too, so each one more doubles the work. */
    private static final int MOST = 6;

    /** In alphabetical order. */
    public List<String> names() {
        String named = model.options().get(Option.VARY);
        return named == null ? List.of() : List.of(named.split("\\+", -1));
    }

    public boolean isAny() {
        return model.options().containsKey(Option.VARY);
    }

    /** Whether each unit has its own value of a published parameter. Shares follow the attention weights. */
    public boolean includes(String parameter) {
        if (!isAny() || model.fixed().containsKey(parameter)) {
            return false;
        }
        return model.hasKind(parameter, Kind.SHARE)
                ? names().stream().anyMatch(name -> is(name, Kind.ATTENTION))
                : names().stream().anyMatch(name -> covers(name, parameter));
    }

    /** The same model with one of them shared again, for each in turn. */
    public List<Model> withOneFewer() {
        return names().stream()
                .map(name -> keeping(other -> !other.equals(name)))
                .toList();
    }

    /** The same model with the others shared. */
    Model keeping(Predicate<String> stillVaries) {
        Map<Option, String> options = new TreeMap<>(model.options());
        options.put(
                Option.VARY,
                String.join("+", names().stream().filter(stillVaries).toList()));
        options.remove(Option.VARY, "");
        return new Model(model.spec(), model.name(), model.stored(), options, model.fixed());
    }

    /** Whether the family declares any parameter that a name stands for. */
    boolean isDeclared(String name) {
        return declarations(name).findAny().isPresent();
    }

    private boolean is(String name, Kind kind) {
        return declarations(name).anyMatch(declared -> declared.kind() == kind);
    }

    private Stream<Parameter> declarations(String name) {
        return Stream.concat(model.family().parameters().stream(), Stream.of(Parameter.LAPSE))
                .filter(declared -> covers(name, declared.name()) || declared.covers(name));
    }

    static boolean covers(String name, String parameter) {
        return parameter.equals(name) || parameter.startsWith(name + ".");
    }

    /** Refuses what could vary in no study. */
    void check() {
        if (names().size() > MOST) {
            throw model.error("vary takes at most " + MOST + " names; to let everything vary, fit the sets apart");
        }
        for (String name : names()) {
            if (!isDeclared(name)) {
                throw cannot(
                        name,
                        model.family().parameters().stream()
                                .map(Parameter::name)
                                .toList());
            }
            if (is(name, Kind.SHARE)) {
                throw model.error("the shares follow from the attention weights; vary those");
            }
            if (is(name, Kind.CHOICE)) {
                throw model.error(name + " is part of the rule's form, which cannot vary; fit the sets apart");
            }
            if (name.contains(".") && (is(name, Kind.ATTENTION) || is(name, Kind.BIAS))) {
                throw model.error("weights that sum to 1 vary together; write vary=" + stem(name));
            }
        }
    }

    /** Refuses a name that stands for none of these free parameters, or for one that some set says nothing of. */
    public void requireAmong(Collection<String> free, List<StimulusSet> sets) {
        for (String name : names()) {
            if (free.stream().noneMatch(parameter -> covers(name, parameter))) {
                throw cannot(name, free);
            }
        }
        for (StimulusSet set : sets) {
            for (String feature : set.features()) {
                if (!set.varyingFeatures().contains(feature)
                        && free.stream().anyMatch(each -> each.endsWith("." + feature) && includes(each))) {
                    throw model.error("feature " + quote(feature) + " never varies" + Prose.inSet(set.name())
                            + ", so it can have no parameter of its own there; leave it out with :features=");
                }
            }
        }
    }

    private InputException cannot(String name, Collection<String> parameters) {
        List<String> known = parameters.stream().map(Varying::stem).distinct().toList();
        return model.error("there is no free parameter " + quote(name) + " to vary"
                + (known.isEmpty() ? "" : "; " + Prose.suggest(name, known)));
    }

    private static String stem(String name) {
        return name.split("\\.", 2)[0];
    }
}
