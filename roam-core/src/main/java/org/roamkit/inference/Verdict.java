package org.roamkit.inference;

import static org.roamkit.Prose.list;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roamkit.inference.Ranking.Standing;

/** Puts a comparison into one sentence: the winner by AIC, what it failed to beat, and any criterion that disagrees. */
record Verdict(Comparison comparison) {
    /** With one subject, models within this of the lowest AIC are by convention about as well supported. */
    private static final double CLOSE_IN_AIC = 2;

    /** With fewer subjects than this, no signed-rank test can reach p below 0.05. */
    private static final int FEWEST_TO_TEST = 6;

    String sentence() {
        if (comparison.models().size() == 1) {
            return "Only " + comparison.models().getFirst() + " was fitted, so there is nothing to compare it with.";
        }
        List<String> clauses = new ArrayList<>(List.of(winner()));
        if (comparison.best(Measure.AIC).size() < comparison.models().size()) {
            clauses.add(comparison.subjects().size() == 1 ? margin() : tests());
        }
        Map<List<String>, List<String>> dissent = dissent();
        if (!dissent.isEmpty()) {
            List<String> preferences = dissent.entrySet().stream()
                    .map(each -> list(each.getValue())
                            + (each.getValue().size() == 1 ? " prefers " : " prefer ")
                            + list(each.getKey()))
                    .toList();
            clauses.add("the criteria disagree, as " + String.join(", while ", preferences));
        }
        return String.join("; ", clauses) + ".";
    }

    private String winner() {
        List<String> best = comparison.best(Measure.AIC);
        int subjects = comparison.subjects().size();
        String explains = "By AIC, " + list(best) + (best.size() == 1 ? " explains " : " tie in explaining ");
        if (subjects == 1) {
            return explains + "this subject best";
        }
        double wins = aic().stream()
                .filter(Standing::isBest)
                .mapToDouble(Standing::wins)
                .sum();
        String count = BigDecimal.valueOf(wins)
                .setScale(1, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
        return explains + "these " + subjects + " subjects best (" + (2 * wins < subjects ? "by mean rank; " : "")
                + "lowest for " + count + " of them)";
    }

    private String margin() {
        double lowest = aic().stream().mapToDouble(Standing::median).min().orElseThrow();
        List<String> close = rivals(m -> aic().get(m).median() < lowest + CLOSE_IN_AIC);
        return (close.isEmpty() ? "no other model is" : are(close)) + " within 2 of it, and one subject allows no test";
    }

    private String tests() {
        if (comparison.subjects().size() < FEWEST_TO_TEST) {
            return "with fewer than 6 subjects no difference can be significant";
        }
        List<String> standing = rivals(m -> !aic().get(m).isWorse());
        List<String> worse = rivals(m -> aic().get(m).isWorse());
        if (worse.isEmpty()) {
            return "no other model differs significantly from it";
        }
        return are(worse) + " significantly worse" + (standing.isEmpty() ? "" : ", but " + are(standing) + " not");
    }

    /** The criteria whose winners are not AIC's, by those winners. */
    private Map<List<String>, List<String>> dissent() {
        Map<String, List<String>> winners = new LinkedHashMap<>();
        winners.put("AICc", comparison.best(Measure.AICC));
        winners.put("BIC", comparison.best(Measure.BIC));
        if (comparison.rankings().containsKey(Measure.HELD_OUT)) {
            winners.put("cross-validation", comparison.best(Measure.HELD_OUT));
        }
        double[] frequency = comparison.randomEffects().frequency();
        double most = Arrays.stream(frequency).max().orElseThrow();
        winners.put("random-effects selection", models(m -> frequency[m] > most - 1e-6));

        Map<List<String>, List<String>> dissent = new LinkedHashMap<>();
        winners.forEach((criterion, best) -> {
            if (Collections.disjoint(best, comparison.best(Measure.AIC))) {
                dissent.computeIfAbsent(best, _ -> new ArrayList<>()).add(criterion);
            }
        });
        return dissent;
    }

    private List<Standing> aic() {
        return comparison.by(Measure.AIC).standings();
    }

    private List<String> rivals(IntPredicate which) {
        return models(which.and(m -> !aic().get(m).isBest()));
    }

    private List<String> models(IntPredicate which) {
        return IntStream.range(0, aic().size())
                .filter(which)
                .mapToObj(comparison.models()::get)
                .toList();
    }

    private static String are(List<String> models) {
        return list(models) + (models.size() == 1 ? " is" : " are");
    }
}
