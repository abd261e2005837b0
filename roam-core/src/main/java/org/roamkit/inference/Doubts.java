package org.roamkit.inference;

import static org.roamkit.Prose.count;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.roamkit.Prose;
import org.roamkit.model.Families;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;

/** The reasons to doubt the models that a study's verdicts name. Flags on a model that lost would help nobody. */
public final class Doubts {
    /** These are about a person's responses, whatever the model. */
    private static final Set<Flag> OF_SUBJECTS =
            new TreeSet<>(List.of(Flag.ONE_RESPONSE, Flag.REVERSED_KEYS, Flag.FEW_TRIALS));

    /**
     * The flags of one named model, in the conditions that name it, among its fits that are better than guessing.
     *
     * @param counts how many of those fits carry each flag that any does
     */
    public record OfModel(String title, int fits, long flagged, Map<Flag, Integer> counts) {}

    private final StudyFits fits;
    private final Map<Integer, Set<CheckedFit>> named = new LinkedHashMap<>();

    public Doubts(StudyFits fits) {
        this.fits = fits;
        for (Verdict whole : fits.verdicts().wholes()) {
            Stream.concat(Stream.of(whole), Verdicts.worthTelling(whole).stream())
                    .forEach(this::add);
        }
    }

    private void add(Verdict verdict) {
        for (int model : verdict.named()) {
            verdict.units().stream()
                    .filter(unit -> unit.isExplainedBy(model, verdict.lineup(), verdict.criterion()))
                    .forEach(unit -> named.computeIfAbsent(
                                    model, _ -> Collections.newSetFromMap(new IdentityHashMap<>()))
                            .add(unit.of(model)));
        }
    }

    public List<OfModel> ofModels() {
        List<OfModel> all = new ArrayList<>();
        named.forEach((model, results) -> {
            Map<Flag, Integer> counts = new TreeMap<>();
            results.stream().flatMap(Doubts::ofFit).forEach(flag -> counts.merge(flag, 1, Integer::sum));
            long flagged = results.stream()
                    .filter(result -> ofFit(result).findAny().isPresent())
                    .count();
            all.add(new OfModel(fits.lineup().title(model), results.size(), flagged, counts));
        });
        return all;
    }

    private static Stream<Flag> ofFit(CheckedFit result) {
        return result.flags().stream()
                .filter(flag -> !OF_SUBJECTS.contains(flag))
                .filter(flag ->
                        !(flag.equals(Flag.AT_BOUND) && result.fit().model().learns()));
    }

    /** Sentences on the fits that ended where a parameter's range does. */
    public List<String> ofBounds() {
        return Stream.concat(ofLearnersBounds().stream(), ofOwnRanges().stream())
                .toList();
    }

    /** A user's model may have lost only because they gave it too narrow a range, so they hear of that even if it lost. */
    private List<String> ofOwnRanges() {
        Map<Model, List<Parameters>> fitted = new LinkedHashMap<>();
        fits.results().stream()
                .map(CheckedFit::fit)
                .filter(fit -> !Families.isBuiltIn(fit.model().family()))
                .forEach(fit -> fitted.computeIfAbsent(fit.model(), _ -> new ArrayList<>())
                        .add(fit.parametersByUnit().getFirst()));
        List<String> sentences = new ArrayList<>();
        fitted.forEach((model, all) -> commonestEnd(RangeEnds.of(model, all).stream()
                        .filter(each -> !each.isWeight() && !each.declared().equals(Parameter.LAPSE))
                        .toList())
                .ifPresent(end -> sentences.add("\"" + model.title() + "\" has " + end
                        + ". If a wider range makes sense, try it: the model may then fit better.")));
        return sentences;
    }

    /**
     * A sentence on the learners' fits that are at-bound, if any is. Most are, so a count among the other flags would
     * only hide those; this says which parameter it mostly is.
     */
    private List<String> ofLearnersBounds() {
        List<String> commonest = new ArrayList<>();
        long learnt = 0;
        long atBound = 0;
        for (Map.Entry<Integer, Set<CheckedFit>> each : named.entrySet()) {
            Set<CheckedFit> results = each.getValue();
            Model model = results.iterator().next().fit().model();
            if (model.learns()) {
                learnt += results.size();
                atBound += results.stream()
                        .filter(result -> result.flags().contains(Flag.AT_BOUND))
                        .count();
                List<Parameters> fitted = results.stream()
                        .map(result -> fits.histories().of(result).getFirst().parameters())
                        .toList();
                commonestEnd(RangeEnds.of(model, fitted))
                        .ifPresent(end -> commonest.add("for \"" + fits.lineup().title(each.getKey()) + "\", " + end));
            }
        }
        return commonest.isEmpty()
                ? List.of()
                : List.of("In " + Prose.whole(atBound) + " of " + count(learnt, "fit")
                        + " of the learning models named above, a parameter is at an end of its range (at-bound). That is usual, but read such a value as a"
                        + " limit, and not as an estimate. Most often it is, " + String.join("; ", commonest) + ".");
    }

    private static Optional<String> commonestEnd(List<RangeEnds> parameters) {
        return parameters.stream()
                .flatMap(own -> Stream.of(
                        Map.entry(own.parameter() + (own.isWeight() ? " at 0" : " at its lowest"), own.atLowest()),
                        Map.entry(own.parameter() + " at its highest", own.atHighest())))
                .filter(end -> end.getValue() > 0)
                .min(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(end -> end.getKey() + " (" + count(end.getValue(), "fit") + ")");
    }

    /** A sentence for each flag on people's responses, with their names. */
    public List<String> ofSubjects() {
        List<String> sentences = new ArrayList<>();
        for (Flag flag : OF_SUBJECTS) {
            List<String> subjects = fits.units().stream()
                    .filter(unit -> unit.of(0).flags().contains(flag))
                    .map(UnitFits::subject)
                    .distinct()
                    .toList();
            if (!subjects.isEmpty()) {
                sentences.add("For " + count(subjects.size(), "subject") + " (" + Prose.list(subjects) + "), "
                        + flag.meaning() + " (" + flag + ").");
            }
        }
        return sentences;
    }

    /** What the bootstrap says of whether each named model fits at all, a sentence for each; none without a bootstrap. */
    public List<String> ofAdequacy() {
        int samples = fits.plan().bootstrap();
        if (samples == 0) {
            return List.of();
        }
        if (1.0 / (1 + samples) >= Ranking.SIGNIFICANT) {
            return List.of("It takes 20 or more bootstrap samples to test whether a model fits at all.");
        }
        List<String> sentences = new ArrayList<>();
        named.forEach((model, results) -> {
            long rejected = results.stream()
                    .filter(result -> result.bootstrap().orElseThrow().p() < Ranking.SIGNIFICANT)
                    .count();
            sentences.add("The bootstrap rejects \"" + fits.lineup().title(model)
                    + "\" as a full account (p < 0.05) for " + rejected + " of " + count(results.size(), "fit")
                    + "; a true model would be rejected for 1 in 20.");
        });
        return sentences;
    }
}
