package org.roamkit.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.study.Unit;

/**
 * One model fitted to one unit, or jointly to several of one subject. Parameters and predictions are worked out when
 * they are asked for, so that a long run holds little.
 */
public record Fit(List<Unit> units, Model model, Estimate estimate) implements Serializable {
    /** Fits one model to one unit with the default search. */
    public static Fit of(Unit unit, Model model) {
        return new Fitter(List.of(unit), Search.DEFAULT).fit(model);
    }

    public String subject() {
        return units.getFirst().subject();
    }

    /**
     * In a joint fit, a parameter that varies, or that its sets cannot share, is named with its set or its group, as in
     * {@code beta.A@set1}.
     */
    public Parameters parameters() {
        return named(parametersByUnit());
    }

    /** The parameters, and after them any quantities that the family derives from them. */
    public Parameters reported() {
        List<Parameters> own = parametersByUnit();
        return reported(own, own);
    }

    /** The same for a refit, whose angles then lie near those of the original's {@link #parametersByUnit}. */
    public Parameters reportedBeside(List<Parameters> originals) {
        return reported(parametersByUnit(), originals);
    }

    private Parameters reported(List<Parameters> own, List<Parameters> originals) {
        return named(IntStream.range(0, own.size())
                .mapToObj(u -> own.get(u).with(model.family().derived(model, own.get(u), originals.get(u))))
                .toList());
    }

    private Parameters named(List<Parameters> exact) {
        List<Parameters> each = IntStream.range(0, exact.size())
                .mapToObj(u -> new FeatureUse(model)
                        .withZeros(exact.get(u), units.get(u).set()))
                .toList();
        List<String> labels = labels();
        Map<String, Double> all = new LinkedHashMap<>();
        for (int u = 0; u < each.size(); u++) {
            String label = labels.get(u);
            each.get(u).values().forEach((name, value) -> {
                boolean isShared = (each.size() == 1 || !model.varying().includes(name))
                        && each.stream()
                                .allMatch(other -> value.equals(other.values().get(name)));
                all.put(isShared ? name : name + "@" + label, value);
            });
        }
        return new Parameters(all);
    }

    /** What tells the units apart: their sets, or else their groups, or else both. */
    private List<String> labels() {
        long sets = units.stream().map(unit -> unit.set().name()).distinct().count();
        return units.stream()
                .map(unit -> sets == units.size()
                        ? unit.set().name()
                        : (sets > 1 ? unit.set().name() + "/" : "") + String.join("/", unit.group()))
                .toList();
    }

    /** The parameters that apply to each unit. */
    public List<Parameters> parametersByUnit() {
        return Density.of(model, units).publish(estimate.theta());
    }

    /** For each unit the probability of each category, as its {@link Unit#cells cells} by categories. */
    public List<double[][]> predicted() {
        return Density.of(model, units).logProbabilities(estimate.theta()).stream()
                .map(Categorical::probabilities)
                .toList();
    }

    /** The nll of other responses to the same sets, at these parameters, if this share of them were uniform guesses. */
    public double nllOf(List<Unit> others, double guessing) {
        return new Observed(others)
                .nll(Density.of(model, others).logProbabilities(estimate.theta()).stream()
                        .map(logP -> Arrays.stream(logP)
                                .map(row -> Categorical.withGuessing(row, guessing))
                                .toArray(double[][]::new))
                        .toList());
    }

    /**
     * Twice the distance in nll from the model that predicts every observed proportion exactly. Those of a sequence are
     * in its {@link TrialGroup groups of trials}.
     */
    public double deviance() {
        if (units.getFirst().trials().isSequence()) {
            return new Observed(units)
                    .groups(Density.of(model, units).logProbabilities(estimate.theta())).stream()
                            .mapToDouble(TrialGroup::deviance)
                            .sum();
        }
        return 2 * (estimate.nll() - new Observed(units).saturatedNll());
    }
}
