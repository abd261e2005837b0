package org.roamkit.evidence;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.evidence.Variables.Effect;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;

/** One set's term in the loss: a model's evidence for its stimuli, under a choice rule, against the responses. */
final class SetLikelihood {
    /** Short of 1, where the other parameters would mean nothing. */
    private static final double MOST_LAPSE = 0.999;

    /** A model's variables, declared for one set. All sets declare theirs before any of their likelihoods is made. */
    record Declared(Standardised stimuli, Formula formula, int lapseAt) {
        static Declared of(Model model, Standardised stimuli, Variables variables) {
            int categories = stimuli.categories.size();
            model.requireCategories(stimuli.set);
            if (categories > 2 && model.is(Option.RULE, "probit")) {
                throw model.error("the probit rule chooses between two categories, and there are " + categories
                        + "; use rule=luce, or leave the rule out");
            }
            Formula formula = ((EvidenceFamily) model.family()).factory().create(model, stimuli, variables);
            Double given = model.fixed().get("lapse");
            if (given == null && !model.is(Option.LAPSE, "free")) {
                return new Declared(stimuli, formula, LuceLikelihood.NO_LAPSE);
            }
            variables.hold("lapse");
            int at = variables.add("lapse", Effect.RATE, given == null ? 0 : given, given == null ? MOST_LAPSE : given);
            return new Declared(stimuli, formula, at);
        }
    }

    final Formula formula;
    final Likelihood likelihood;
    private final int lapseAt;
    final Scores scores;
    private final LuceLikelihood exact;

    /** The counts are stimuli by categories. */
    SetLikelihood(Model model, Declared declared, int variables, double[][] byStimulus) {
        double[][] counts = new double[declared.stimuli.categories.size()][];
        Arrays.setAll(
                counts,
                k -> Arrays.stream(byStimulus).mapToDouble(row -> row[k]).toArray());
        formula = declared.formula;
        lapseAt = declared.lapseAt;
        scores = new Scores(counts.length, declared.stimuli.size, variables);
        boolean isProbit = !model.isLuce(counts.length);
        exact = new LuceLikelihood(scores, counts, isProbit, lapseAt);
        likelihood = isProbit && lapseAt == LuceLikelihood.NO_LAPSE
                ? new ProbitLikelihood(scores.jacobian(0), counts[0], counts[1])
                : exact;
    }

    double loss(double[] theta, double smoothing) {
        scores.clear();
        formula.score(theta, smoothing, scores);
        return likelihood.loss(theta);
    }

    void differentiate(double[] theta) {
        scores.clearDerivatives();
        formula.differentiate(theta, scores);
        likelihood.slopes();
        likelihood.curvature();
    }

    /** ln P, stimuli by categories, with no smoothing and no approximation. */
    double[][] logProbabilities(double[] theta) {
        scores.clear();
        formula.score(theta, 0, scores);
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
        formula.publish(theta, parameters);
        if (lapseAt != LuceLikelihood.NO_LAPSE) {
            parameters.put("lapse", theta[lapseAt]);
        }
        return parameters;
    }

    Optional<Formula.Reader> quickReader(List<String> names) {
        int lapse = names.indexOf("lapse");
        return formula.quickReader(names)
                .map(reader -> lapse < 0
                        ? reader
                        : (values, theta) -> {
                            reader.read(values, theta);
                            theta[lapseAt] = values[lapse];
                        });
    }

    void read(Parameters parameters, double[] theta) {
        formula.read(parameters, theta);
        if (lapseAt != LuceLikelihood.NO_LAPSE) {
            theta[lapseAt] = parameters.get("lapse");
        }
    }
}
