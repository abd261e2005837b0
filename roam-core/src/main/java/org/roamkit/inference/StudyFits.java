package org.roamkit.inference;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.roamkit.Prose;
import org.roamkit.fit.Flag;
import org.roamkit.study.NaturalOrder;
import org.roamkit.study.Study;

/**
 * Every model fitted to every unit of a study, and how they compare.
 *
 * @param results in the order of space, subject, set, group and model
 * @param comparisons for each space and group: over all sets, and then within each set that has a name
 * @param contrasts of each further space with the first
 * @param notes sentences for the user on what was left out, and why; the study's own come first
 */
public record StudyFits(
        Study study,
        FitPlan plan,
        List<Result> results,
        List<Comparison> comparisons,
        List<SpaceContrast> contrasts,
        List<String> notes) {

    public static StudyFits compare(Study study, FitPlan plan, List<Result> results, List<String> notes) {
        List<List<Result>> bySpace = split(results, Result::space);
        List<Comparison> comparisons = new ArrayList<>();
        List<SpaceContrast> contrasts = new ArrayList<>();
        for (int s = 0; s < bySpace.size(); s++) {
            for (List<Result> group : sorted(bySpace.get(s), result -> String.join("\n", result.group()))
                    .values()) {
                comparisons.add(Comparison.of("", group));
                sorted(group, Result::set).forEach((set, own) -> {
                    if (!set.isEmpty()) {
                        comparisons.add(Comparison.of(set, own));
                    }
                });
            }
            if (s > 0) {
                contrasts.addAll(SpaceContrast.of(bySpace.getFirst(), bySpace.get(s)));
            }
        }
        return new StudyFits(study, plan, List.copyOf(results), comparisons, contrasts, notes);
    }

    private static List<List<Result>> split(List<Result> results, Function<Result, String> key) {
        return List.copyOf(results.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static Map<String, List<Result>> sorted(List<Result> results, Function<Result, String> key) {
        return results.stream()
                .collect(Collectors.groupingBy(key, () -> new TreeMap<>(NaturalOrder.IDS), Collectors.toList()));
    }

    /** The comparisons over all sets: one for each space and group, and so usually one. */
    public List<Comparison> overall() {
        return comparisons.stream().filter(each -> each.set().isEmpty()).toList();
    }

    /** The comparisons within single sets that belong with one over all sets. */
    public List<Comparison> bySet(Comparison overall) {
        return comparisons.stream()
                .filter(each -> !each.set().isEmpty())
                .filter(each ->
                        each.space().equals(overall.space()) && each.group().equals(overall.group()))
                .toList();
    }

    /** The results that a comparison over all sets was made from. */
    public List<Result> resultsOf(Comparison overall) {
        return results.stream()
                .filter(each ->
                        each.space().equals(overall.space()) && each.group().equals(overall.group()))
                .toList();
    }

    /** Their names; the others are compared with the first. */
    public List<String> spaces() {
        return results.stream().map(Result::space).distinct().toList();
    }

    public boolean hasSeveralSpaces() {
        return !contrasts.isEmpty();
    }

    /** Which space and group a comparison is of, as in "space physical, block 2"; empty if there is only one. */
    public String scope(Comparison comparison) {
        List<String> parts = new ArrayList<>();
        if (hasSeveralSpaces()) {
            parts.add("space " + comparison.space());
        }
        for (int g = 0; g < comparison.group().size(); g++) {
            parts.add(study.groupColumns().get(g) + " " + comparison.group().get(g));
        }
        return String.join(", ", parts);
    }

    /** How many fits carry each flag that any does. */
    public Map<Flag, Integer> flagCounts() {
        Map<Flag, Integer> counts = new EnumMap<>(Flag.class);
        results.forEach(result -> result.fit().estimate().flags().forEach(flag -> counts.merge(flag, 1, Integer::sum)));
        return counts;
    }

    public long flagged() {
        return results.stream()
                .filter(result -> !result.fit().estimate().flags().isEmpty())
                .count();
    }

    /** What the bootstrap says of whether the best model fits at all, in a sentence; empty without a bootstrap. */
    public String adequacy(Comparison overall) {
        String best = overall.best(Measure.AIC).getFirst();
        List<Bootstrap> tests = resultsOf(overall).stream()
                .filter(result -> result.model().equals(best))
                .flatMap(result -> result.bootstrap().stream())
                .toList();
        if (tests.isEmpty()) {
            return "";
        }
        if (1.0 / (1 + plan.bootstrap()) >= Ranking.SIGNIFICANT) {
            return "It takes 20 or more bootstrap samples to test whether " + best + " fits at all.";
        }
        long rejected =
                tests.stream().filter(test -> test.p() < Ranking.SIGNIFICANT).count();
        return "The bootstrap rejects " + best + " as a full account (p < 0.05) for " + rejected + " of "
                + Prose.count(tests.size(), "fit") + "; a true model would be rejected for 1 in 20.";
    }
}
