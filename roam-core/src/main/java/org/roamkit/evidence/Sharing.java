package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.study.StimulusSet;

/**
 * What the sets of a joint fit share when some parameters vary. One variable can carry parts of several parameters, as a
 * weight carries both alpha and sigma, so sharing variables would not do. Each set has variables of its own, and a shared
 * parameter is imposed as {@link FixedParameters} are: at the value that it has in the first set that has it, its owner.
 */
final class Sharing {
    private final Model model;

    private final List<StimulusSet> sets;

    /** For each set, the owners of the parameters that it has published so far. */
    private final List<Map<String, Integer>> owners;

    private final int freedom;

    /** The names are those that each set publishes. */
    Sharing(Model model, List<StimulusSet> sets, List<Set<String>> names) {
        this.model = model;
        this.sets = sets;
        owners = sets.stream().<Map<String, Integer>>map(_ -> new HashMap<>()).toList();
        model.varying()
                .requireAmong(
                        names.stream()
                                .flatMap(own -> free(own).stream())
                                .distinct()
                                .toList(),
                        sets);
        freedom = IntStream.range(0, sets.size())
                .mapToObj(s -> free(names.get(s)).stream()
                        .filter(name -> owner(s, name) == s)
                        .toList())
                .mapToInt(own -> own.size() - (hasAny(own, Kind.ATTENTION) ? 1 : 0) - (hasAny(own, Kind.BIAS) ? 1 : 0))
                .sum();
    }

    private int owner(int set, String parameter) {
        return owners.get(set)
                .computeIfAbsent(
                        parameter,
                        name -> model.varying().includes(name) ? set : suitsAnyCategories(name) ? 0 : firstLike(set));
    }

    private int firstLike(int set) {
        int first = 0;
        while (!sets.get(first).categories().equals(sets.get(set).categories())) {
            first++;
        }
        return first;
    }

    /** As where nothing varies, biases, coefficients and rules are shared only among sets with the same categories. */
    private boolean suitsAnyCategories(String name) {
        boolean isRule = model.family().parameters().stream().anyMatch(each -> each.kind() == Kind.CHOICE);
        return name.equals(Parameter.LAPSE.name())
                || !(isRule || model.hasKind(name, Kind.LINEAR) || model.hasKind(name, Kind.BIAS));
    }

    private List<String> free(Set<String> names) {
        List<String> free = names.stream()
                .filter(name -> !model.fixed().containsKey(name))
                .filter(name -> !model.hasKind(name, Kind.SHARE) && !model.hasKind(name, Kind.CHOICE))
                .filter(name -> !name.equals(CommonParameters.GAMMA.name()) || model.is(Option.GAMMA, "free"))
                .collect(Collectors.toCollection(ArrayList::new));
        dropIfSettled(free, Kind.ATTENTION, Option.ATTENTION);
        dropIfSettled(free, Kind.BIAS, Option.BIAS);
        return free;
    }

    /** Of weights that sum to 1, the last is never free. */
    private void dropIfSettled(List<String> free, Kind kind, Option option) {
        List<String> weights =
                free.stream().filter(name -> model.hasKind(name, kind)).toList();
        if (model.is(option, "equal") || weights.size() == 1) {
            free.removeAll(weights);
        }
    }

    private boolean hasAny(List<String> names, Kind kind) {
        return names.stream().anyMatch(name -> model.hasKind(name, kind));
    }

    int freedom() {
        return freedom;
    }

    /** The sets whose parameters change with the variables of this one. */
    IntStream movedBy(int set) {
        return IntStream.range(set, firstLike(set) == set ? sets.size() : set + 1);
    }

    /** Overwrites a set's shared parameters. The function gives those of any owner. */
    void impose(int set, Map<String, Double> parameters, IntFunction<Map<String, Double>> published) {
        parameters.replaceAll((name, value) -> owner(set, name) == set
                ? value
                : published.apply(owner(set, name)).getOrDefault(name, value));
    }
}
