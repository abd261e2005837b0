package org.roamkit.evidence;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roamkit.fit.CommonDensity;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * A formula as a function of the parameters that it would publish if the user's features were the standardised ones.
 * There alpha is the share, and goes by that name. The formula is made twice, with one theta: once to read these values,
 * and once to publish in the user's units, which are also those of any parameter that the spec fixes.
 */
final class StandardDensity implements CommonDensity {
    private static final String ALPHA = "alpha.";
    private static final String SHARE = "share.";

    /** A fixed weight moves c, and that moves t; no chain of effects is longer. */
    private static final int MOST_PROJECTIONS = 4;

    private static final double SAME = 1e-10;

    private final Unit unit;
    private final SetLikelihood standard;
    private final SetLikelihood users;
    private final FixedParameters fixed;
    private final List<String> names;
    private final boolean[] isFree;
    private final double[] settled;
    private final Formula.Reader reader;
    private final double[] theta;

    /** Whether a fixed parameter's standard value depends on the free ones, as t depends on b. */
    private final boolean isEntangled;

    StandardDensity(Model given, List<StimulusSet> sets, Unit unit) {
        this.unit = unit;
        List<String> features = new FeatureUse(given).among(sets, _ -> false);
        Model model = withEqualAttentionFixed(given, features);
        var stimuli = new Standardised(sets, unit, features);
        var variables = new Variables();
        double[][] counts = unit.answeredCounts();
        var declared = SetLikelihood.Declared.of(model, stimuli.asIfGiven(), variables);
        standard = new SetLikelihood(model, declared, variables.size(), counts);
        users = new SetLikelihood(
                model, SetLikelihood.Declared.of(model, stimuli, variables), variables.size(), counts);
        theta = new double[variables.size()];
        Arrays.setAll(theta, v -> variables.get(v).clamp(variables.get(v).effect() == Variables.Effect.WEIGHT ? 1 : 0));

        Map<String, Double> anywhere = standard.publish(theta);
        fixed = new FixedParameters(model, variables, anywhere.keySet());
        names = anywhere.keySet().stream()
                .filter(name -> !name.startsWith(ALPHA))
                .toList();
        isFree = new boolean[names.size()];
        IntStream.range(0, isFree.length).forEach(place -> isFree[place] = isFree(model, names.get(place)));
        reader = standard.quickReader(names).orElse(this::readByName);

        double[] reference = fixed.areImposed() ? project(valuesOf(anywhere)) : valuesOf(anywhere);
        double[] elsewhere = elsewhere(reference);
        isEntangled = fixed.areImposed() && !areSame(elsewhere, project(elsewhere));
        settled = reference.clone();
        Arrays.setAll(settled, place -> isFree[place] ? Double.NaN : reference[place]);
    }

    /** Weights that are equal in the user's units are unequal shares. */
    private static Model withEqualAttentionFixed(Model model, List<String> features) {
        if (!model.is(Option.ATTENTION, "equal")
                || model.fixed().keySet().stream().anyMatch(n -> n.startsWith(ALPHA))) {
            return model;
        }
        Map<String, Double> held = new HashMap<>(model.fixed());
        features.forEach(feature -> held.put(ALPHA + feature, 1.0 / features.size()));
        return new Model(
                model.spec(),
                model.name(),
                model.stored(),
                model.without(Option.ATTENTION).options(),
                held);
    }

    private static boolean isFree(Model model, String name) {
        return !model.fixed().containsKey(asAlpha(name))
                && !(name.equals(CommonParameters.GAMMA.name()) && !model.is(Option.GAMMA, "free"))
                && !(name.startsWith("beta.") && model.is(Option.BIAS, "equal"));
    }

    private static String asAlpha(String name) {
        return name.startsWith(SHARE) ? ALPHA + name.substring(SHARE.length()) : name;
    }

    private double[] valuesOf(Map<String, Double> published) {
        return names.stream()
                .mapToDouble(name -> published.getOrDefault(name, Double.NaN))
                .toArray();
    }

    private void readByName(double[] values, double[] into) {
        Map<String, Double> named = new HashMap<>();
        for (int place = 0; place < values.length; place++) {
            named.put(asAlpha(names.get(place)), values[place]);
        }
        standard.read(new Parameters(named), into);
    }

    /** Other free values, with the same settled ones. */
    private double[] elsewhere(double[] values) {
        double[] moved = values.clone();
        int[] shares = IntStream.range(0, moved.length)
                .filter(place -> isFree[place] && names.get(place).startsWith(SHARE))
                .toArray();
        if (shares.length > 1) {
            moved[shares[0]] /= 2;
            moved[shares[1]] += moved[shares[0]];
        }
        Arrays.setAll(moved, place -> isFreeAlone(place) ? moved[place] + 0.5 / (1 + place) : moved[place]);
        return moved;
    }

    /** Free, and not one of some weights that sum to 1. */
    private boolean isFreeAlone(int place) {
        return isFree[place]
                && !names.get(place).startsWith(SHARE)
                && !names.get(place).startsWith("beta.");
    }

    /** Sets theta to where the fixed parameters hold and the free ones are as given, and returns the values there. */
    private double[] project(double[] wanted) {
        double[] values = wanted;
        for (int round = 0; round < MOST_PROJECTIONS; round++) {
            reader.read(values, theta);
            users.read(published(), theta);
            double[] reached = valuesOf(standard.publish(theta));
            values = reached.clone();
            Arrays.setAll(values, place -> isFreeAlone(place) ? wanted[place] : reached[place]);
            if (areSame(values, reached)) {
                break;
            }
        }
        return values;
    }

    private static boolean areSame(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .allMatch(place -> Math.abs(one[place] - other[place]) <= SAME * (1 + Math.abs(one[place])));
    }

    private Parameters published() {
        Map<String, Double> parameters = users.publish(theta);
        fixed.impose(parameters);
        return new Parameters(parameters);
    }

    private double[] thetaAt(double[] values) {
        if (isEntangled) {
            project(values);
        } else {
            reader.read(values, theta);
        }
        return theta;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public double[] settled() {
        return settled.clone();
    }

    @Override
    public void losses(double[][] points, double[] losses) {
        for (int m = 0; m < points.length; m++) {
            losses[m] = standard.loss(thetaAt(points[m]), 0);
        }
    }

    @Override
    public double[][] logProbabilities(double[] values) {
        double[][] byStimulus = standard.logProbabilities(thetaAt(values));
        return unit.trials().isSequence() ? SurfaceDensity.byCell(unit, byStimulus) : byStimulus;
    }

    @Override
    public Parameters publish(double[] values) {
        thetaAt(values);
        return published();
    }
}
