package org.roamkit.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.roamkit.model.Variables.Kind;

/** One set's part of a surface: a model's evidence for its stimuli, under a choice rule, against the responses. */
final class Panel {
    /** Short of 1, where the other parameters would mean nothing. */
    private static final double MOST_LAPSE = 0.999;

    /** A model's variables, declared for one set. All sets declare theirs before any panel is made. */
    record Declared(Frame frame, Evidence evidence, int lapseAt) {
        static Declared of(Model model, Frame frame, Variables variables) {
            int categories = frame.categories.size();
            if (categories < 2) {
                throw model.error("it takes two or more categories, and there are " + categories
                        + "; give the training stimuli their category");
            }
            if (categories > 2 && model.is(Option.RULE, "probit")) {
                throw model.error("the probit rule chooses between two categories, and there are " + categories
                        + "; use rule=luce, or leave the rule out");
            }
            Evidence evidence = model.family().factory().create(model, frame, variables);
            Double given = model.fixed().get("lapse");
            if (given == null && !model.is(Option.LAPSE, "free")) {
                return new Declared(frame, evidence, LuceLikelihood.NO_LAPSE);
            }
            variables.hold("lapse");
            int at = variables.add("lapse", Kind.RATE, given == null ? 0 : given, given == null ? MOST_LAPSE : given);
            return new Declared(frame, evidence, at);
        }
    }

    final Evidence evidence;
    final Likelihood likelihood;
    private final int lapseAt;
    private final Scores scores;
    private final LuceLikelihood exact;

    /** The counts are categories by stimuli. */
    Panel(Model model, Declared declared, int variables, double[][] counts) {
        evidence = declared.evidence;
        lapseAt = declared.lapseAt;
        scores = new Scores(counts.length, declared.frame.size, variables);
        boolean isProbit = !model.isLuce(counts.length);
        exact = new LuceLikelihood(scores, counts, isProbit, lapseAt);
        likelihood = isProbit && lapseAt == LuceLikelihood.NO_LAPSE
                ? new ProbitLikelihood(scores.sheet(0), counts[0], counts[1])
                : exact;
    }

    double loss(double[] theta, double smoothing) {
        scores.clear();
        evidence.score(theta, smoothing, scores);
        return likelihood.loss(theta);
    }

    void differentiate(double[] theta) {
        scores.clearDerivatives();
        evidence.differentiate(theta, scores);
        likelihood.slopes();
        likelihood.curvature();
    }

    /** ln P, stimuli by categories, with no smoothing and no approximation. */
    double[][] logProbabilities(double[] theta) {
        scores.clear();
        evidence.score(theta, 0, scores);
        exact.loss(theta);
        double[][] byCategory = exact.logProbabilities();
        double[][] byStimulus = new double[byCategory[0].length][byCategory.length];
        for (int i = 0; i < byStimulus.length; i++) {
            int stimulus = i;
            Arrays.setAll(byStimulus[i], k -> byCategory[k][stimulus]);
        }
        return byStimulus;
    }

    Map<String, Double> publish(double[] theta) {
        Map<String, Double> parameters = new LinkedHashMap<>();
        evidence.publish(theta, parameters);
        if (lapseAt != LuceLikelihood.NO_LAPSE) {
            parameters.put("lapse", theta[lapseAt]);
        }
        return parameters;
    }

    void read(Parameters parameters, double[] theta) {
        evidence.read(parameters, theta);
        if (lapseAt != LuceLikelihood.NO_LAPSE) {
            theta[lapseAt] = parameters.get("lapse");
        }
    }
}
