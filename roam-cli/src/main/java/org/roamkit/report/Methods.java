package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Words.span;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.Version;
import org.roamkit.fit.Search;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.ManyFeatures;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.inference.Verdicts;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** The methods paragraph: what this very run did, in words for a paper. */
record Methods(List<Model> models, List<StimulusSet> sets, Search search, boolean isSequence) {
    Methods(List<Model> models, List<StimulusSet> sets, Search search) {
        this(models, sets, search, models.stream().anyMatch(Model::learns));
    }

    static final String PAPER = "Peters, Gabbiani & Koch, 2003";

    /** The paragraphs on the data, the models and their comparison. */
    static List<Block> of(StudyFits fits, NestedSection nested) {
        var methods = new Methods(
                fits.units().getFirst().results().stream()
                        .map(result -> result.fit().model())
                        .toList(),
                fits.study().sets(),
                fits.plan().search(),
                fits.study().isSequence());
        return Stream.of(
                        data(fits)
                                + DataSection.methods(fits.study())
                                + ManyFeatures.methods(fits)
                                + weights(fits)
                                + when(methods.isSequence, scoring(fits)),
                        methods.fitting(),
                        comparison(fits) + GroupSections.methodsOfTests(fits) + checks(fits) + nested.methods()
                                + flagged(fits) + " "
                                + software(methods.search.seed().value()))
                .<Block>map(text -> new Block.Paragraph(text.strip()))
                .toList();
    }

    private static String flagged(StudyFits fits) {
        Map<Flag, Integer> counts = new TreeMap<>();
        fits.results().forEach(result -> result.flags().forEach(flag -> counts.merge(flag, 1, Integer::sum)));
        long flagged = fits.results().stream()
                .filter(result -> !result.flags().isEmpty())
                .count();
        return flagged == 0
                ? " No fit was flagged."
                : " Of the " + count(fits.results().size(), "fit") + " of all models, " + Prose.whole(flagged)
                        + (flagged == 1 ? " was" : " were") + " flagged ("
                        + counts.entrySet().stream()
                                .map(each -> each.getKey() + ": " + Prose.whole(each.getValue()))
                                .collect(Collectors.joining("; "))
                        + "); none was left out of the comparison for that.";
    }

    private static String weights(StudyFits fits) {
        return when(
                !fits.study().isSequence()
                        && fits.study().units().stream()
                                .anyMatch(unit -> unit.set().isWeighted()),
                " Each exemplar was weighted by how often it had been taught, up to the last trial that was fitted.");
    }

    static String software(long seed) {
        return "The analysis was run in Roam " + Version.number() + " with seed " + seed + ".";
    }

    private static String data(StudyFits fits) {
        List<Unit> units = fits.study().units();
        long subjects = units.stream().map(Unit::subject).distinct().count();
        long sets = units.stream().map(unit -> unit.set().name()).distinct().count();
        boolean joinsGroups = fits.plan().joinsGroups(fits.study());
        boolean anyVaries = fits.results().stream()
                .anyMatch(result -> result.fit().model().varying().isAny());
        List<String> apart =
                new ArrayList<>(joinsGroups ? List.of() : fits.study().groupColumns());
        if (sets > 1 && !fits.plan().joint()) {
            apart.addFirst("set");
        }
        if (subjects > 1) {
            apart.addFirst(Unit.arePooled(units) ? "group" : "subject");
        }
        List<String> spaces = fits.spaces();
        List<List<String>> features = fits.results().stream()
                .map(result -> result.fit().units().getFirst().set().features())
                .distinct()
                .toList();
        return "We analysed "
                + Prose.whole(
                        units.stream().mapToLong(unit -> unit.trials().total()).sum())
                + when(fits.study().simulated(), " simulated") + " responses"
                + (Unit.arePooled(units)
                        ? ", pooled over subjects" + when(subjects > 1, " in " + subjects + " groups") + ","
                        : " of " + count(subjects, "subject"))
                + " to " + when(sets > 1, sets + " sets of ")
                + span(units.stream().mapToLong(unit -> unit.answered().length))
                + " stimuli in "
                + span(units.stream().mapToLong(unit -> unit.set().categories().size())) + " categories. "
                + (spaces.equals(List.of("physical"))
                        ? "The stimuli were described by "
                                + span(features.stream().mapToLong(List::size)) + " feature"
                                + when(features.stream().anyMatch(own -> own.size() > 1), "s")
                                + when(
                                        features.size() == 1
                                                && features.getFirst().size() <= 8,
                                        " (" + listAll(features.getFirst()) + ")")
                        : "The stimuli were placed in " + count(spaces.size(), "space") + " (" + listAll(spaces)
                                + ") of " + span(features.stream().mapToLong(List::size)) + " dimensions")
                + "." + when(!apart.isEmpty(), " Each model was fitted separately for each " + listAll(apart) + ".")
                + when(
                        fits.plan().joint(),
                        " One set of parameters served "
                                + (joinsGroups
                                        ? "a subject in every "
                                                + listAll(fits.study().groupColumns())
                                        : "all of a subject's stimulus sets")
                                + when(anyVaries, ", but for those that a model is said to vary") + ".");
    }

    private static String scoring(StudyFits fits) {
        List<Unit> units = fits.study().units();
        boolean areAllScored = !fits.study().reading().score().isEmpty()
                || !fits.study().groupColumns().isEmpty()
                || units.stream()
                        .allMatch(unit -> unit.trials().scored().cardinality()
                                == unit.trials().rows());
        boolean anyMissed = units.stream()
                .anyMatch(unit -> unit.trials().total() < unit.trials().scored().cardinality());
        return " The responses were scored one by one, in the order in which they were given"
                + when(anyMissed, "; missed trials were not scored")
                + "." + when(!areAllScored, " Only a chosen part of the trials was scored.")
                + fits.histories().blocks().notes().stream()
                        .map(note -> " " + note)
                        .collect(Collectors.joining());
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
                                + ", with a weight for each feature.")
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
        String sampling = when(hasStaticRival(), "for the learners ")
                + "within fixed ranges, by sampling those evenly and descending from the best points, with"
                + " differential evolution between the two where the likelihood is rugged";
        boolean anyLearns = any(Model::learns);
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
                                        hasStaticRival() || !anyLearns,
                                        when(anyLearns, ", for the models that do not learn")
                                                + " followed by the Nelder–Mead method")
                        : !anyLearns
                                ? descent
                                : sampling + when(hasStaticRival(), "; and for the other models " + descent))
                + when(search.effort() == Search.Effort.THOROUGH, ", at ten times the default effort") + ".";
    }

    private String counting() {
        return when(
                any(model -> model.fitsExemplars()),
                search.counting() == Search.Counting.PAPER
                        ? " Each fitted exemplar counted as one parameter fewer than there are features, as Table 2 of Peters et al. (2003) implies."
                        : " Each fitted exemplar counted as many parameters as the region that it could lie in has dimensions.");
    }

    private static String comparison(StudyFits fits) {
        List<Verdict> verdicts = fits.verdicts().all();
        String criterion = fits.plan().criterion().title();
        boolean hasRivals = fits.lineup().rivals().size() > 1;
        boolean canTest = verdicts.stream().anyMatch(Verdict::canTest);
        boolean isOfMany = verdicts.stream().anyMatch(each -> each.subjects().size() > 1);
        boolean isSummed = verdicts.stream()
                .anyMatch(each -> each.units().size() > each.subjects().size());
        boolean hasParts = fits.verdicts().wholes().stream()
                .anyMatch(whole -> !Verdicts.worthTelling(whole).isEmpty());
        return " Fit was measured by −ln L, the percentage of variance explained (the squared correlation of observed and"
                + " predicted proportions"
                + when(
                        fits.study().isSequence(),
                        ", with the trials grouped by block and correct category and again by stimulus, and each group weighted by its size")
                + "), AIC, AICc and BIC"
                + when(
                        isSummed,
                        "; across conditions a subject's values were summed, and their variance explained averaged")
                + "."
                + when(
                        !fits.lineup().rivals().isEmpty(),
                        (Unit.arePooled(fits.study().units()) ? " A pooled group that" : " A subject whom")
                                + " no model explained better than guessing at a fixed rate"
                                + when(
                                        fits.lineup().models().stream()
                                                .anyMatch(model -> model.name().equals(Model.GUESSING.name())
                                                        && model.is(Option.BIAS, "equal")),
                                        " (fitted, or equal for all categories)")
                                + ", by " + criterion
                                + ", was counted as guessing.")
                + when(
                        hasRivals && canTest,
                        " Each pair of models was compared by " + criterion
                                + " with the two-sided Wilcoxon signed-rank test, over the"
                                + " subjects for whom at least one of the two was better than guessing. The test was exact"
                                + " for up to 50 non-zero differences and otherwise used the normal approximation;"
                                + " differences below 0.001 counted as zero. A model was named the winner only if it beat"
                                + " every rival (each p < 0.05, unadjusted, since all had to hold)"
                                + when(
                                        fits.plan().criterion() != Criterion.CV,
                                        " and, by the same test, lost to no model with fewer parameters in cross-validation")
                                + "."
                                + when(
                                        hasParts,
                                        " Each condition with six or more subjects had its own verdict, and one over"
                                                + " several was given only if no pair's outcome was reversed between them."))
                + when(
                        isOfMany && !fits.lineup().rivals().isEmpty(),
                        " The models' shares of the population were estimated by random-effects model selection (Stephan"
                                + " et al., 2009; Rigoux et al., 2014), with "
                                + (fits.plan().criterion() == Criterion.CV
                                        ? "the held-out ln L"
                                        : "−" + criterion + "/2")
                                + " as the log evidence and a uniform prior.")
                + when(
                        fits.hasSeveralSpaces(),
                        " Each further space was compared with the first by the loss in variance explained"
                                + when(isOfMany, " and by the signed-rank test on −ln L") + ".");
    }

    private static String checks(StudyFits fits) {
        boolean roams = fits.results().stream()
                .anyMatch(result -> result.fit().model().fitsExemplars()
                        && result.fit().model().stored() > 1);
        return when(
                        fits.results().stream().anyMatch(result -> !Double.isNaN(result.heldOutNll())),
                        " In " + fits.plan().crossValidation().folds()
                                + "-fold cross-validation, "
                                + (fits.study().isSequence()
                                        ? "the responses on single trials, spread evenly over the sequence, were held out while their feedback was kept,"
                                        : "stratified by category, the responses to whole stimuli were held out while the training exemplars stayed in memory,")
                                + " and models were scored by the summed held-out −ln L, their predictions mixed with 2% of guessing.")
                + when(
                        fits.plan().bootstrap() > 0,
                        " For a parametric bootstrap, the model was refitted to "
                                + count(fits.plan().bootstrap(), "sample")
                                + " simulated from each fit"
                                + when(roams, ", with fitted exemplars matched across samples")
                                + ". Intervals run from the 2.5th to the 97.5th percentile, and the test of fit compares"
                                + " the observed deviance"
                                + when(fits.study().isSequence(), ", over the same groups of trials,")
                                + " with the samples'.");
    }
}
