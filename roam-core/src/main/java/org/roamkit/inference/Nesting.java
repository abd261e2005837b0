package org.roamkit.inference;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.roamkit.fit.OwnSearch;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;

/**
 * Two models of a run, of which the restricted is the general with parameters fixed or shared. Each is its position in
 * the {@link Lineup}.
 *
 * @param obstacle why their likelihood ratio does not follow chi-square, whatever the responses
 */
public record Nesting(int general, int restricted, Optional<String> obstacle) {
    /** The options that only fix parameters or share them. */
    private static final List<Option> RESTRICTING =
            List.of(Option.ATTENTION, Option.BIAS, Option.GAMMA, Option.LAPSE, Option.FEATURES, Option.VARY);

    /** Models with fitted exemplars take part only if the plan names them, since a list holds many and each needs a bootstrap. */
    static List<Nesting> among(Lineup lineup, FitPlan plan) {
        List<String> typed = plan.models().stream().map(String::strip).toList();
        List<Integer> models = IntStream.range(0, lineup.named())
                .filter(m -> lineup.firsts().get(m) == m)
                .filter(m -> !lineup.models().get(m).fitsExemplars() || typed.contains(lineup.spec(m)))
                .boxed()
                .toList();
        List<Nesting> pairs = new ArrayList<>();
        for (int restricted : models) {
            for (int general : models) {
                var pair =
                        new Pair(lineup.models().get(general), lineup.models().get(restricted));
                if (general != restricted && pair.isNested()) {
                    pairs.add(new Nesting(general, restricted, pair.obstacle()));
                }
            }
        }
        return pairs;
    }

    private record Pair(Model general, Model restricted) {
        boolean isNested() {
            boolean isOneFamily = general.family()
                    .canonicalName(general.stored())
                    .equals(restricted.family().canonicalName(restricted.stored()));
            return (isOneFamily || general.family().includes(general, restricted))
                    && variant(general).equals(variant(restricted))
                    && keepsEqual(Option.ATTENTION)
                    && keepsEqual(Option.BIAS)
                    && held(restricted).entrySet().containsAll(held(general).entrySet())
                    && tested().entrySet().stream()
                            .allMatch(each -> range(each.getKey()).contains(each.getValue()))
                    && restricted.varying().names().stream().allMatch(general.varying()::includes)
                    && (features(general).equals(features(restricted)) || dropsFeatures());
        }

        private static Map<Option, String> variant(Model model) {
            Map<Option, String> options = new HashMap<>(model.options());
            RESTRICTING.forEach(options::remove);
            return options;
        }

        private boolean keepsEqual(Option weights) {
            return !general.is(weights, "equal") || restricted.is(weights, "equal");
        }

        /** The fixed parameters, with those that are fixed unless an option frees them. */
        private static Map<String, Double> held(Model model) {
            Map<String, Double> held = new HashMap<>(model.fixed());
            Map.of(Option.LAPSE, 0.0, Option.GAMMA, 1.0).forEach((option, usual) -> {
                if (model.family().options().contains(option) && !model.is(option, "free")) {
                    held.putIfAbsent(option.key(), usual);
                }
            });
            return held;
        }

        /** What only the restricted model fixes. */
        private Map<String, Double> tested() {
            Map<String, Double> tested = held(restricted);
            tested.keySet().removeAll(held(general).keySet());
            return tested;
        }

        private Parameter.Range range(String parameter) {
            return general.declaration(parameter).map(Parameter::searched).orElse(Parameter.Range.ANY);
        }

        /** Empty for all of them. */
        private static List<String> features(Model model) {
            return Optional.ofNullable(model.options().get(Option.FEATURES))
                    .map(named -> List.of(named.split("\\+", -1)))
                    .orElse(List.of());
        }

        /** Leaving a feature out is a weight or a coefficient of zero. That is not so for a learner, or for a rule. */
        private boolean dropsFeatures() {
            return !features(restricted).isEmpty()
                    && (features(general).isEmpty() || features(general).containsAll(features(restricted)))
                    && general.family() instanceof OwnSearch
                    && !general.is(Option.ATTENTION, "equal")
                    && !has(Kind.CHOICE);
        }

        private boolean has(Kind kind) {
            return general.family().parameters().stream().anyMatch(each -> each.kind() == kind);
        }

        Optional<String> obstacle() {
            if (general.fitsExemplars()) {
                return Optional.of("exemplars are fitted");
            }
            if (general.family().isRugged()) {
                return Optional.of("the likelihood has jumps, or many optima close together");
            }
            if (has(Kind.ATTENTION) && !features(general).equals(features(restricted))) {
                return Optional.of("leaving a feature out puts its weight at a bound");
            }
            return tested().entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .flatMap(each -> obstacleIn(each.getKey(), each.getValue()).stream())
                    .findFirst();
        }

        private Optional<String> obstacleIn(String parameter, double value) {
            if (general.hasKind(parameter, Kind.CHOICE)) {
                return Optional.of(parameter + " is a choice of form, not a quantity");
            }
            return value == range(parameter).least()
                            || value == range(parameter).most()
                    ? Optional.of(parameter + " is fixed at a bound")
                    : Optional.empty();
        }
    }
}
