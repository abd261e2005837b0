package org.roamkit.report;

import static org.roamkit.Prose.count;
import static org.roamkit.Prose.listAll;
import static org.roamkit.report.Words.span;
import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.ManyFeatures;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.inference.Verdicts;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitStudy;

/** The methods of a fit's report: what this very run did, in words for a paper. */
final class FitMethods {
    private FitMethods() {}

    /** The paragraphs on the data, the models and their comparison. */
    static List<Block> of(StudyFits fits, NestedSection nested) {
        var methods = new Methods(
                fits.units().getFirst().results().stream()
                        .map(result -> result.fit().model())
                        .toList(),
                fits.units().stream()
                        .flatMap(unit -> unit.of(0).fit().units().stream())
                        .map(Unit::set)
                        .toList(),
                fits.plan().search(),
                fits.study().isSequence());
        return Stream.of(
                        data(fits)
                                + DataSection.methods(fits.study())
                                + Methods.components(methods.sets())
                                + ManyFeatures.methods(fits)
                                + weights(fits)
                                + when(methods.isSequence(), scoring(fits)),
                        methods.fitting(),
                        comparison(fits) + GroupSections.methodsOfTests(fits) + checks(fits) + nested.methods()
                                + flagged(fits) + " "
                                + Methods.software(methods.search().seed().value()))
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
                + (spaces.equals(List.of(FitStudy.PHYSICAL.source()))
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
