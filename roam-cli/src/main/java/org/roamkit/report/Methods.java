package org.roamkit.report;

import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.roamkit.Version;
import org.roamkit.fit.OwnSearch;
import org.roamkit.fit.Search;
import org.roamkit.inference.Components;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.study.StimulusSet;

/** What the methods of any report say of its models and how they were fitted, in words for a paper. */
record Methods(List<Model> models, List<StimulusSet> sets, Search search, boolean isSequence) {
    Methods(List<Model> models, List<StimulusSet> sets, Search search) {
        this(models, sets, search, models.stream().anyMatch(Model::learns));
    }

    static final String PAPER = "Peters, Gabbiani & Koch, 2003";

    static String software(long seed) {
        return "The analysis was run in Roam " + Version.number() + " with seed " + seed + ".";
    }

    /** After a space; empty unless the sets are on principal components. */
    static String components(List<StimulusSet> sets) {
        return Components.describe(sets)
                .map(what ->
                        " The features that were fitted were " + what + "; the features were centred and not scaled.")
                .orElse("");
    }

    private String learning() {
        return when(
                any(Model::learns),
                " A learner began afresh for each person and set, predicted each response, and then learnt from any"
                        + " feedback on that trial, whether or not it was scored."
                        + when(
                                any(model -> model.family().options().contains(Option.SCALE)
                                        && !model.is(Option.SCALE, "none")),
                                " For the learners"
                                        + when(any(model -> model.is(Option.SCALE, "none")), " not called unscaled")
                                        + ", each feature was scaled to run from 0 to 1 over a set's stimuli.")
                        + when(
                                hasStaticRival(),
                                " A model that does not learn had, from the first trial on, all the exemplars that had been taught by the last scored one."));
    }

    private boolean hasStaticRival() {
        return any(model -> !model.learns() && !model.name().equals(Model.GUESSING.name()));
    }

    private String sources() {
        return models.stream()
                .map(model -> model.family().source())
                .filter(source -> !source.isEmpty())
                .distinct()
                .map(source -> " " + source)
                .collect(Collectors.joining());
    }

    /** The models, their choice rules, the search and the count of parameters. */
    String fitting() {
        return theories() + " " + optimiser() + counting();
    }

    /** The models and their choice rules. */
    String theories() {
        Map<String, List<String>> byFamily = new LinkedHashMap<>();
        for (Model model : models) {
            String family = model.family().claim().split("[:,]", 2)[0];
            String title = model.on(sets).title();
            byFamily.computeIfAbsent(family, _ -> new ArrayList<>())
                    .add(model.spec() + when(!title.equals(family), ", here \"" + title + '"'));
        }
        List<String> families = new ArrayList<>();
        byFamily.forEach((family, specs) -> families.add(family + " (" + String.join("; ", specs) + ")"));
        return (models.size() == 1 ? "The model was " : "The models were ") + listAll(families) + "." + sources()
                + learning() + exemplars() + distances() + rules()
                + when(
                        any(model -> model.options().containsKey(Option.GAMMA)),
                        " Scaling is a free exponent on the summed similarities.");
    }

    private String distances() {
        Predicate<Model> hasDistance = model -> model.family().options().contains(Option.R);
        return when(
                        any(hasDistance),
                        " Distances between stimuli were " + either(hasDistance, Option.R, "Euclidean", "city-block")
                                + (any(hasDistance.and(
                                                model -> !model.attending(sets).is(Option.ATTENTION, "equal")))
                                        ? ", with a weight for each feature."
                                        : ", with equal attention to the features."))
                + when(
                        any(model -> model.family().options().contains(Option.P) && !model.fitsExemplars()),
                        " Where a model has similarities, they were "
                                + either(
                                        model -> model.family().options().contains(Option.P),
                                        Option.P,
                                        "exponential",
                                        "Gaussian")
                                + " functions of distance.");
    }

    /** What an option comes to among the models that take it, naming those that depart from its default. */
    private String either(Predicate<Model> takesIt, Option option, String usual, String other) {
        List<String> departing = models.stream()
                .filter(model -> model.options().containsKey(option))
                .map(Model::spec)
                .toList();
        return departing.isEmpty()
                ? usual
                : any(takesIt.and(model -> !model.options().containsKey(option)))
                        ? usual + " (but " + other + " in " + listAll(departing) + ")"
                        : other;
    }

    private boolean any(Predicate<Model> which) {
        return models.stream().anyMatch(which);
    }

    private String exemplars() {
        boolean anyBox = any(model -> model.options().containsKey(Option.REGION));
        return when(
                any(model -> model.fitsExemplars()),
                " The number in " + (any(Model::learns) ? "the name of a model that does not learn" : "a model's name")
                        + " is that of its fitted exemplars in each category"
                        + when(
                                any(model -> model.fitsExemplars()
                                        && !model.options().containsKey(Option.REGION)),
                                ", which" + when(anyBox, ", unless stated,")
                                        + " were confined to the convex hull of the category's training exemplars ("
                                        + PAPER + ")")
                        + ".");
    }

    private String rules() {
        Predicate<Model> hasRule = model -> model.family().options().contains(Option.RULE);
        boolean anyProbit = any(hasRule.and(model ->
                sets.stream().anyMatch(set -> !model.isLuce(set.categories().size()))));
        boolean anyMany =
                any(hasRule) && sets.stream().anyMatch(set -> set.categories().size() > 2);
        boolean anyLuce = any(hasRule.and(model -> model.isLuce(2)));
        String probit = "a probit function of the difference in evidence between two categories";
        String luce = "Luce's choice rule";
        String choice = any(Model::learns) ? " In the models that do not learn, choice" : " Choice";
        return anyProbit
                ? choice + " probabilities were " + probit
                        + when(anyLuce, ", but under the ratio rule they followed " + luce)
                        + when(anyMany, ", and followed " + luce + " where there were more") + "."
                : when(any(hasRule), choice + " probabilities followed " + luce + ", the ratio rule.");
    }

    private String optimiser() {
        String descent =
                "by Levenberg–Marquardt descent, from many starting points wherever the likelihood can have several optima"
                        + when(
                                any(model -> model.fitsExemplars()),
                                ", and with random hops between optima for the models with fitted exemplars");
        // Learners and users' own models have no search of their own.
        List<Model> sampled = models.stream()
                .filter(model -> !(model.family() instanceof OwnSearch))
                .toList();
        boolean anyDescends =
                any(model -> !sampled.contains(model) && !model.name().equals(Model.GUESSING.name()));
        String which = sampled.stream().allMatch(Model::learns)
                ? "the learners"
                : listAll(sampled.stream().map(Model::spec).toList());
        String sampling = when(anyDescends, "for " + which + " ")
                + "within fixed ranges, by sampling those evenly and descending from the best points, with"
                + " differential evolution between the two where the likelihood is rugged";

        return (isSequence
                        ? "Parameters minimised −ln L, the plain sum of −ln P over the scored trials, "
                        : "Parameters maximised the "
                                + (sets.stream()
                                                .allMatch(
                                                        set -> set.categories().size() == 2)
                                        ? "binomial"
                                        : "multinomial")
                                + " likelihood, its coefficient included, ")
                + (search.method() == Search.Method.ANNEAL
                        ? "by adaptive simulated annealing (Ingber, 1989)"
                                + when(
                                        anyDescends || sampled.isEmpty(),
                                        " followed by the Nelder–Mead method"
                                                + when(!sampled.isEmpty(), " (for " + which + ", by annealing alone)"))
                        : sampled.isEmpty()
                                ? descent
                                : sampling + when(anyDescends, "; and for the other models " + descent))
                + when(search.effort() == Search.Effort.THOROUGH, ", at ten times the default effort") + ".";
    }

    private String counting() {
        return when(
                any(model -> model.fitsExemplars()),
                search.counting() == Search.Counting.PAPER
                        ? " Each fitted exemplar counted as one parameter fewer than there are features, as Table 2 of Peters et al. (2003) implies."
                        : " Each fitted exemplar counted as many parameters as the region that it could lie in has dimensions.");
    }
}
