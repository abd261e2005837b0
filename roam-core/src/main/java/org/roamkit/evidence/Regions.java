package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.roamkit.evidence.RegionForms.Form;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameter.Kind;
import org.roamkit.model.Parameter.Range;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Categorical;
import org.roamkit.numeric.LogCdf;
import org.roamkit.numeric.Normal;

/**
 * Rules for several categories, in which criteria cut one feature or two into regions, and each region has an answer.
 * A feature x is perceived between the criteria a and b with {@code P = Phi((b - x) / sigma) - Phi((a - x) / sigma)},
 * independently of the other. A category's P is the sum over its regions.
 */
final class Regions implements Formula {
    private static final Parameter NOISE = Parameter.of(
            "sigma", Kind.SCALE, Range.POSITIVE, "the noise with which a feature is perceived, in its own units");

    static final EvidenceFamily UNIDIMENSIONAL = EvidenceFamily.of(
            "unidimensional",
            "unidimensional rule",
            "unidimensional rule: criteria cut one feature into an interval for each category",
            Storage.OTHER,
            List.of(
                    criterion("as criterion.N.FEATURE, the value that ends the Nth interval from the low end"),
                    Parameter.of(
                            "answer.N",
                            Kind.CHOICE,
                            Range.ANY,
                            "the number of the category that the Nth interval is given"),
                    NOISE),
            (model, stimuli, variables) -> new Regions(model, stimuli, variables, 1, stimuli.categories.size() - 1),
            Option.FEATURES);

    static final EvidenceFamily QUADRANTS = EvidenceFamily.of(
            "quadrants",
            "quadrant rule",
            "conjunctive rule for up to four categories: a criterion on each of two features, and a category for each quadrant",
            Storage.OTHER,
            List.of(
                    criterion("the value that divides a feature into low and high"),
                    Parameter.of(
                            "answer.N",
                            Kind.CHOICE,
                            Range.ANY,
                            "the number of the category that a quadrant is given: 1 is low and low, 2 low and high, 3 high and low, 4 high and high"),
                    NOISE),
            (model, stimuli, variables) -> new Regions(model, stimuli, variables, 2, 1),
            Option.FEATURES);

    private static final double LOG_BOUND = 12;

    private final Standardised stimuli;
    private final RegionForms forms;
    private final int formAt;

    /** For each axis its lowest criterion, and then the logarithm of each gap to the next, which keeps them in order. */
    private final int[][] cutAt;

    private final int logSharpnessAt;

    /** Axes by criteria by stimuli: how many sigmas the criterion lies above the stimulus. */
    private final double[][][] z;

    /** Axes by intervals by stimuli. */
    private final double[][][] logInterval;

    /** Categories by stimuli. */
    private final double[][] logP;

    private final double[] byZ;

    private Regions(Model model, Standardised stimuli, Variables variables, int axes, int cuts) {
        this.stimuli = stimuli;
        forms = new RegionForms(model, stimuli, axes, cuts);
        String whose = " of " + stimuli.categories;
        model.fixed().keySet().stream()
                .filter(name -> model.hasKind(name, Kind.CHOICE))
                .forEach(variables::hold);
        formAt = variables.add("form" + whose, Effect.CHOICE, 0, forms.size() - 1);
        cutAt = new int[axes][cuts];
        for (int a = 0; a < axes; a++) {
            cutAt[a][0] = variables.addUnbounded("criterion " + a + whose, Effect.COORDINATE);
            for (int j = 1; j < cuts; j++) {
                cutAt[a][j] = variables.add("log gap " + j + whose, Effect.LOG, -LOG_BOUND, LOG_BOUND);
            }
        }
        logSharpnessAt = variables.add("log sharpness" + whose, Effect.LOG, -LOG_BOUND, LOG_BOUND);
        z = new double[axes][cuts][stimuli.size];
        logInterval = new double[axes][cuts + 1][stimuli.size];
        logP = new double[stimuli.categories.size()][stimuli.size];
        byZ = new double[stimuli.size];
    }

    private static Parameter criterion(String meaning) {
        return Parameter.of("criterion.FEATURE", Kind.LINEAR, Range.ANY, meaning);
    }

    private Form form(double[] theta) {
        return forms.get((int) Math.round(theta[formAt]));
    }

    /** The sigma at which the sharpness is 1: the geometric mean of the features' spreads. */
    private double unitSigma(Form form) {
        return Math.exp(IntStream.of(form.features())
                .mapToDouble(j -> Math.log(stimuli.spread[j]))
                .average()
                .orElseThrow());
    }

    private double slope(double[] theta, Form form, int axis) {
        return Math.exp(theta[logSharpnessAt]) * stimuli.spread[form.features()[axis]] / unitSigma(form);
    }

    /** On the standardised feature. */
    private double cut(double[] theta, int axis, int number) {
        return number == 0
                ? theta[cutAt[axis][0]]
                : cut(theta, axis, number - 1) + Math.exp(theta[cutAt[axis][number]]);
    }

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        Form form = form(theta);
        for (int a = 0; a < z.length; a++) {
            double[][] own = z[a];
            double[] x = stimuli.x[form.features()[a]];
            double slope = slope(theta, form, a);
            for (int j = 0; j < own.length; j++) {
                double cut = cut(theta, a, j);
                Arrays.setAll(own[j], i -> slope * (cut - x[i]));
            }
            Arrays.setAll(logInterval[a][0], i -> LogCdf.value(own[0][i]));
            Arrays.setAll(logInterval[a][own.length], i -> LogCdf.value(-own[own.length - 1][i]));
            for (int j = 1; j < own.length; j++) {
                for (int i = 0; i < x.length; i++) {
                    logInterval[a][j][i] = logBetween(own[j - 1][i], own[j][i]);
                }
            }
        }
        for (int k = 0; k < logP.length; k++) {
            boolean isFirst = true;
            for (int region : form.regionsOf(k)) {
                for (int i = 0; i < stimuli.size; i++) {
                    double own = logRegion(region, i);
                    logP[k][i] = isFirst ? own : Categorical.logSum(own, logP[k][i]);
                }
                isFirst = false;
            }
            scores.add(k, 1, logP[k]);
        }
    }

    /** ln(Phi(high) - Phi(low)), taken in the lower tail, where it does not cancel. */
    private static double logBetween(double low, double high) {
        if (low + high > 0) {
            return logBetween(-high, -low);
        }
        double upper = Normal.logCdf(high);
        return upper + Math.log(Math.max(Double.MIN_NORMAL, -Math.expm1(Normal.logCdf(low) - upper)));
    }

    private double logRegion(int region, int stimulus) {
        double sum = 0;
        for (int a = 0; a < z.length; a++) {
            sum += logInterval[a][forms.interval(region, a)][stimulus];
        }
        return sum;
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        Form form = form(theta);
        for (int region = 0; region < form.answers().length; region++) {
            for (int a = 0; a < z.length; a++) {
                int interval = forms.interval(region, a);
                for (int j = Math.max(0, interval - 1); j <= Math.min(interval, z[a].length - 1); j++) {
                    differentiateEdge(theta, region, a, j, scores);
                }
            }
        }
    }

    /** What a region gains by raising the criterion above it, or loses by raising the one below. */
    private void differentiateEdge(double[] theta, int region, int axis, int number, Scores scores) {
        Form form = form(theta);
        int k = form.answers()[region];
        int interval = forms.interval(region, axis);
        double sign = number == interval ? 1 : -1;
        double[] own = z[axis][number];
        Arrays.setAll(
                byZ,
                i -> sign
                        * Math.exp(Normal.logDensity(own[i])
                                - logInterval[axis][interval][i]
                                + (logRegion(region, i) - logP[k][i])));
        for (int j = 0; j <= number; j++) {
            int v = cutAt[axis][j];
            scores.addDerivative(k, v, slope(theta, form, axis) * (j == 0 ? 1 : Math.exp(theta[v])), byZ);
        }
        Arrays.setAll(byZ, i -> byZ[i] * own[i]);
        scores.addDerivative(k, logSharpnessAt, 1, byZ);
    }

    /** The central start of each form spaces its criteria evenly about the middle. */
    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        theta[formAt] = start.form() % forms.size();
        for (int[] axis : cutAt) {
            double gap = 3.0 / (axis.length + 1);
            for (int j = 0; j < axis.length; j++) {
                theta[axis[j]] =
                        (j == 0 ? gap - 1.5 : Math.log(gap)) + (start.isRandom() ? 0.6 * random.nextGaussian() : 0);
            }
        }
        theta[logSharpnessAt] = 0;
    }

    @Override
    public List<Start> starts() {
        return Start.ofEachForm(forms.size(), Tuning.STARTS_PER_PARTITION);
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        theta[logSharpnessAt] += Math.log(factor);
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        Form form = form(theta);
        for (int a = 0; a < cutAt.length; a++) {
            int feature = form.features()[a];
            for (int j = 0; j < cutAt[a].length; j++) {
                parameters.put(
                        forms.criterion(feature, j),
                        stimuli.centre[feature] + stimuli.spread[feature] * cut(theta, a, j));
            }
        }
        parameters.putAll(form.published());
        parameters.put("sigma", unitSigma(form) * Math.exp(-theta[logSharpnessAt]));
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        theta[formAt] = forms.numberOf(parameters);
        Form form = form(theta);
        for (int a = 0; a < cutAt.length; a++) {
            int feature = form.features()[a];
            double below = 0;
            for (int j = 0; j < cutAt[a].length; j++) {
                double cut = stimuli.standardise(feature, parameters.get(forms.criterion(feature, j)));
                theta[cutAt[a][j]] = j == 0 ? cut : Math.log(cut - below);
                below = cut;
            }
        }
        theta[logSharpnessAt] = Math.log(unitSigma(form) / parameters.get("sigma"));
    }
}
