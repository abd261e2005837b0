package org.roamkit.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.roamkit.InputException;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Range;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.LogCdf;
import org.roamkit.numeric.Normal;

/**
 * A rule with two criteria: one category, the corner, has {@code P = Phi(s1 (x1 - c1) / sigma) Phi(s2 (x2 - c2) /
 * sigma)}. The pair of features, the signs s and the corner's category are chosen by trying them all.
 */
final class Conjunctive implements Formula {
    static final EvidenceFamily FAMILY = EvidenceFamily.of(
                    "conjunctive",
                    "conjunctive rule",
                    "conjunctive rule: two criteria, both of which one category must meet",
                    Storage.OTHER,
                    List.of(
                            Parameter.of(
                                    "criterion.FEATURE",
                                    Parameter.Kind.LINEAR,
                                    Range.ANY,
                                    "the value of a feature that a stimulus must pass"),
                            Parameter.of(
                                    "sign.FEATURE",
                                    Parameter.Kind.CHOICE,
                                    Range.ANY,
                                    "1 if it must lie above that criterion, and -1 if below"),
                            Parameter.of(
                                    "corner",
                                    Parameter.Kind.CHOICE,
                                    Range.ANY,
                                    "the category, 1 or 2, that must meet both criteria"),
                            CommonParameters.SIGMA),
                    Conjunctive::new,
                    Option.FEATURES)
            .alsoCalled("gcc");

    private static final double LOG_SHARPNESS_BOUND = 16;

    /** The corner is category 0 or 1. */
    private record Form(int[] features, int[] signs, int corner) {}

    private final Standardised stimuli;
    private final List<Form> forms = new ArrayList<>();
    private final int formAt;
    private final int[] criterionAt;
    private final int logSharpnessAt;
    private final double[][] z;
    private final double[] logOdds;
    private final double[] logOutside;
    private final double[] byZ;

    private Conjunctive(Model model, Standardised stimuli, Variables variables) {
        this.stimuli = stimuli;
        if (stimuli.categories.size() != 2) {
            throw model.error(
                    "a conjunctive rule tells two categories apart, and there are " + stimuli.categories.size());
        }
        if (stimuli.dimensions() < 2) {
            throw model.error("a conjunctive rule needs two features that vary, and there are " + stimuli.dimensions());
        }
        if (stimuli.dimensions() > 2 && model.fixed().keySet().stream().anyMatch(name -> name.contains("."))) {
            throw model.error("to fix a criterion or a sign, name the two features, as in :features=size+angle");
        }
        for (int a = 0; a < stimuli.dimensions(); a++) {
            for (int b = a + 1; b < stimuli.dimensions(); b++) {
                for (int bits = 0; bits < 8; bits++) {
                    forms.add(new Form(new int[] {a, b}, new int[] {1 - 2 * (bits & 1), 1 - (bits & 2)}, bits / 4));
                }
            }
        }
        forms.removeIf(form -> !agrees(form, model.fixed()));
        if (forms.isEmpty()) {
            throw model.error("a sign is 1 or -1, and the corner is category 1 or 2");
        }
        describe(forms.getFirst()).keySet().forEach(variables::hold);
        String whose = " of " + stimuli.categories;
        formAt = variables.add("form" + whose, Effect.CHOICE, 0, forms.size() - 1);
        criterionAt = new int[] {
            variables.addUnbounded("first criterion" + whose, Effect.COORDINATE),
            variables.addUnbounded("second criterion" + whose, Effect.COORDINATE)
        };
        logSharpnessAt = variables.add("log sharpness" + whose, Effect.LOG, -LOG_SHARPNESS_BOUND, LOG_SHARPNESS_BOUND);
        z = new double[2][stimuli.size];
        logOdds = new double[stimuli.size];
        logOutside = new double[stimuli.size];
        byZ = new double[stimuli.size];
    }

    private Map<String, Double> describe(Form form) {
        return new TreeMap<>(Map.of(
                "sign." + feature(form, 0),
                (double) form.signs[0],
                "sign." + feature(form, 1),
                (double) form.signs[1],
                "corner",
                form.corner + 1.0));
    }

    private boolean agrees(Form form, Map<String, Double> given) {
        return describe(form).entrySet().stream()
                .allMatch(entry ->
                        given.getOrDefault(entry.getKey(), entry.getValue()).equals(entry.getValue()));
    }

    private String feature(Form form, int side) {
        return stimuli.features.get(form.features[side]);
    }

    private Form form(double[] theta) {
        return forms.get((int) Math.round(theta[formAt]));
    }

    /** The sigma at which the sharpness is 1: between the spreads of the two features. */
    private double unitSigma(Form form) {
        return Math.sqrt(stimuli.spread[form.features[0]] * stimuli.spread[form.features[1]]);
    }

    private double slope(double[] theta, Form form, int side) {
        return form.signs[side]
                * Math.exp(theta[logSharpnessAt])
                * stimuli.spread[form.features[side]]
                / unitSigma(form);
    }

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        Form form = form(theta);
        for (int side = 0; side < 2; side++) {
            double slope = slope(theta, form, side);
            for (int i = 0; i < stimuli.size; i++) {
                z[side][i] = slope * (stimuli.x[form.features[side]][i] - theta[criterionAt[side]]);
            }
        }
        for (int i = 0; i < stimuli.size; i++) {
            // 1 - P = Phi(-z1) + Phi(z1) Phi(-z2), which stays accurate where P is near 1.
            double passesFirst = LogCdf.value(z[0][i]);
            double failsFirst = LogCdf.value(-z[0][i]);
            double failsSecond = passesFirst + LogCdf.value(-z[1][i]);
            logOutside[i] = Categorical.logSum(failsFirst, failsSecond);
            logOdds[i] = passesFirst + LogCdf.value(z[1][i]) - logOutside[i];
        }
        scores.add(form.corner, 1, logOdds);
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        Form form = form(theta);
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < stimuli.size; i++) {
                // (phi / Phi) / (1 - P), in logarithms where both underflow.
                double own = z[side][i];
                byZ[i] = own > 0
                        ? Math.exp(Normal.logDensity(own) - LogCdf.value(own) - logOutside[i])
                        : LogCdf.slope(own) * Math.exp(-logOutside[i]);
            }
            scores.addDerivative(form.corner, criterionAt[side], -slope(theta, form, side), byZ);
            for (int i = 0; i < stimuli.size; i++) {
                byZ[i] *= z[side][i];
            }
            scores.addDerivative(form.corner, logSharpnessAt, 1, byZ);
        }
    }

    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        theta[formAt] = start.form() % forms.size();
        for (int v : criterionAt) {
            theta[v] = start.isRandom() ? random.nextGaussian() : 0;
        }
        theta[logSharpnessAt] = 0;
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        theta[logSharpnessAt] += Math.log(factor);
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        Form form = form(theta);
        for (int side = 0; side < 2; side++) {
            int j = form.features[side];
            parameters.put(
                    "criterion." + feature(form, side),
                    stimuli.centre[j] + stimuli.spread[j] * theta[criterionAt[side]]);
        }
        parameters.putAll(describe(form));
        parameters.put("sigma", unitSigma(form) * Math.exp(-theta[logSharpnessAt]));
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        Form form = forms.stream()
                .filter(each -> parameters
                        .values()
                        .entrySet()
                        .containsAll(describe(each).entrySet()))
                .findFirst()
                .orElseThrow(() -> new InputException("a conjunctive rule needs two signs and a corner"));
        theta[formAt] = forms.indexOf(form);
        for (int side = 0; side < 2; side++) {
            theta[criterionAt[side]] =
                    stimuli.standardise(form.features[side], parameters.get("criterion." + feature(form, side)));
        }
        theta[logSharpnessAt] = Math.log(unitSigma(form) / parameters.get("sigma"));
    }

    @Override
    public List<Start> starts() {
        return Start.ofEachForm(forms.size(), Tuning.STARTS_PER_CONJUNCTION);
    }
}
