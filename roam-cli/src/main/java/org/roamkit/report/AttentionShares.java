package org.roamkit.report;

import static org.roamkit.report.Words.when;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.fit.Fit;
import org.roamkit.inference.CheckedFit;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Option;

/** How a model divides its attention among the features, fit by fit. */
record AttentionShares(Scope scope) {
    private static final int MOST_FEATURES = 16;
    private static final int MOST_FITS = 600;
    private static final int MOST_SETS_COLOURED = 8;

    /** Under the leading model among those that have attention weights, if any does and there is more than one feature to weigh. */
    Optional<Figure> figure() {
        return scope.leadingIn(scope.verdict()).stream()
                .filter(m -> hasWeightsToShow(scope.units().getFirst().of(m).fit()))
                .findFirst()
                .map(this::attention);
    }

    /** Equal attention on a network's features would show only which of them vary most. */
    private static boolean hasWeightsToShow(Fit fit) {
        return shares(fit).size() > 1
                && fit.model().attending(List.of(fit.units().getFirst().set())).equals(fit.model());
    }

    private static Map<String, Double> shares(Fit fit) {
        return new FeatureUse(fit.model())
                .attention(
                        fit.parametersByUnit().getFirst(),
                        fit.units().getFirst().set());
    }

    private Figure attention(int model) {
        List<CheckedFit> all =
                scope.explainedBy(model).stream().map(unit -> unit.of(model)).toList();
        List<CheckedFit> results = Charts.sample(all, MOST_FITS);
        List<Map<String, Double>> shares =
                results.stream().map(result -> shares(result.fit())).toList();
        Map<String, Double> totals = new LinkedHashMap<>();
        shares.forEach(own -> own.forEach((feature, share) -> totals.merge(feature, share, Double::sum)));
        List<String> features = new ArrayList<>(totals.keySet());
        if (features.size() > MOST_FEATURES) {
            features.sort(Comparator.comparingDouble(feature -> -totals.getOrDefault(feature, 0.0)));
            features.subList(MOST_FEATURES, features.size()).clear();
        }
        Model fitted = all.getFirst().fit().model();
        String caption = "Under " + scope.quoted(model)
                + when(
                        model != scope.first(),
                        ", the best of the models that have attention weights"
                                + when(scope.isSequence(), " as parameters"))
                + when(all.size() < scope.units().size(), ", for the fits that are better than guessing")
                + (fitted.learns()
                        ? ". A share is a feature's fitted weight"
                                + when(
                                        !fitted.is(Option.SCALE, "none"),
                                        ", with every feature scaled to run from 0 to 1")
                        : ". A share is a feature's weight allowing for its spread, so that units do not matter")
                + ", and a fit's shares sum to 1."
                + when(all.size() > 1, " Each dot is a fit, and the bar is the median.")
                + when(
                        !fitted.learns() && results.getFirst().fit().units().size() > 1,
                        " The spreads are those of each subject's first set.")
                + when(
                        totals.size() > features.size(),
                        " These are the " + features.size() + " most attended of " + totals.size() + " features.")
                + when(results.size() < all.size(), " An even sample of " + results.size() + " fits is drawn.");
        return new Figure(scope.name("attention"), "Attention shares", caption, () -> {
            double[][] values = features.stream()
                    .map(feature -> shares.stream()
                            .mapToDouble(own -> own.getOrDefault(feature, Double.NaN))
                            .toArray())
                    .toArray(double[][]::new);
            List<String> sets = results.stream().map(CheckedFit::set).toList();
            long kinds = sets.stream().distinct().count();
            return Charts.strips(features, values, "set", kinds > 1 && kinds <= MOST_SETS_COLOURED ? sets : List.of())
                    .scale("x", "limits", List.of(0, 1), "expand", List.of(0.02, 0))
                    .axes("share of attention", "");
        });
    }
}
