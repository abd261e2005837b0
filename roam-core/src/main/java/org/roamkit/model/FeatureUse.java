package org.roamkit.model;

import static org.roamkit.Prose.quote;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.roamkit.Prose;
import org.roamkit.Setting;
import org.roamkit.study.StimulusSet;

/** Which of the stimuli's features a model uses, and how much each counts. */
public record FeatureUse(Model model) {
    /** So many features can always have a weight each. The field's classic designs have no more, on very few stimuli. */
    public static final int ALWAYS_FEW = 12;

    /** Each further weight needs so many stimuli, or it fits the noise in their responses. */
    public static final int STIMULI_PER_FEATURE = 5;

    /** The searches keep a weight just above 0. A feature with less than this share of attention has none. */
    public static final double NO_ATTENTION = 1e-11;

    /** Far below what any study could tell apart. */
    private static final double SAME_PROBABILITY = 1e-7;

    /** Whether it uses more features than this set has stimuli to tell the weights of. */
    public boolean areMany(StimulusSet set) {
        int most = ALWAYS_FEW + set.size() / STIMULI_PER_FEATURE;
        return set.features().size() > most && among(List.of(set), _ -> false).size() > most;
    }

    /** The values of the parameters of one kind, by feature, for those of these features that have one. */
    public Map<String, Double> byFeature(Parameters parameters, Parameter.Kind kind, List<String> features) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (Parameter declared : model.family().parameters()) {
            features.stream()
                    .filter(feature -> declared.kind() == kind && parameters.has(declared.of(feature)))
                    .forEach(feature -> values.put(feature, parameters.get(declared.of(feature))));
        }
        return values;
    }

    /** Each feature's share of attention, whatever its units; empty if the model has none. */
    public Map<String, Double> attention(Parameters parameters, StimulusSet set) {
        Map<String, Double> shares = byFeature(parameters, Parameter.Kind.SHARE, set.features());
        return shares.isEmpty() ? byFeature(parameters, Parameter.Kind.ATTENTION, set.features()) : shares;
    }

    /**
     * The parameters, with exactly 0 for the weight and the share of each feature that has no attention. Even a tiny share
     * decides between stimuli that tie on a very steep feature, so it stays if a prediction would change.
     */
    public Parameters withZeros(Parameters parameters, StimulusSet set) {
        Map<String, Double> zeros = new LinkedHashMap<>();
        attention(parameters, set).forEach((feature, share) -> {
            if (share > 0 && share < NO_ATTENTION) {
                model.family().parameters().stream()
                        .filter(each -> each.kind() == Parameter.Kind.ATTENTION || each.kind() == Parameter.Kind.SHARE)
                        .map(each -> each.of(feature))
                        // In odd units such a weight can be large, and the weights must still sum to 1.
                        .filter(name -> parameters.has(name) && parameters.get(name) < 100 * NO_ATTENTION)
                        .forEach(name -> zeros.put(name, 0.0));
            }
        });
        if (zeros.isEmpty()) {
            return parameters;
        }
        Parameters rounded = parameters.with(zeros);
        return model.learns() || predictAlike(parameters, rounded, set) ? rounded : parameters;
    }

    private boolean predictAlike(Parameters one, Parameters other, StimulusSet set) {
        double[][] p = model.predict(set, one, set.points());
        double[][] q = model.predict(set, other, set.points());
        return IntStream.range(0, p.length)
                .allMatch(i ->
                        IntStream.range(0, p[i].length).allMatch(k -> Math.abs(p[i][k] - q[i][k]) <= SAME_PROBABILITY));
    }

    /** The features of a set that a stimulus must have, for an observer with these parameters to judge it. */
    public List<String> needs(StimulusSet set, Parameters parameters) {
        boolean namesThem = model.name().equals(Model.GUESSING.name())
                || model.family().parameters().stream().anyMatch(each -> each.isForEach(Parameter.FEATURE));
        return namesThem
                ? set.features().stream().filter(involvedIn(parameters)).toList()
                : among(List.of(set), _ -> false);
    }

    /** Whether any of these parameters is a weight, a coefficient or a criterion on a feature. */
    public Predicate<String> involvedIn(Parameters parameters) {
        // A feature's own name may have dots, so it could be whatever follows any dot.
        Set<String> endings = new HashSet<>();
        Family family = model.family();
        for (String name : parameters.values().keySet()) {
            if (Model.declaration(family, name)
                    .filter(each -> each.isForEach(Parameter.FEATURE))
                    .isPresent()) {
                for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
                    endings.add(name.substring(dot + 1));
                }
            }
        }
        return endings::contains;
    }

    /** The features that it uses: those that it names, or all, less those that never vary and are not wanted. */
    public List<String> among(List<StimulusSet> sets, Predicate<String> wantedAnyway) {
        StimulusSet first = sets.getFirst();
        List<String> features = new ArrayList<>(first.features());
        String named = model.options().get(Option.FEATURES);
        if (named != null) {
            List<String> wanted = features.contains(named) ? List.of(named) : List.of(named.split("\\+", -1));
            for (String feature : wanted) {
                if (!features.contains(feature)) {
                    throw model.error("no feature " + quote(feature) + Prose.inSet(first.name()) + "; "
                            + Prose.suggest(feature, features));
                }
            }
            features.retainAll(Set.copyOf(wanted));
        }
        features.removeIf(feature -> !StimulusSet.varies(sets, feature) && !wantedAnyway.test(feature));
        return features;
    }

    /** Refuses a set that gives a model nothing to go on. */
    public void requireAny(List<String> used, StimulusSet set) {
        if (used.isEmpty()) {
            throw model.error(
                    "no feature varies" + Prose.inSet(set.name())
                            + "; give the stimuli numeric columns that differ, or coordinates with ",
                    Setting.SPACE);
        }
    }
}
