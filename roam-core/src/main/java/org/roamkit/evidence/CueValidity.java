package org.roamkit.evidence;

import static org.roamkit.model.Option.ATTENTION;
import static org.roamkit.model.Option.BIAS;
import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.RULE;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;

/**
 * The cue-validity models: evidence is {@code sum_j alpha_j v_j}, where v_j is the share of the training exemplars with
 * the stimulus's value on feature j that are in the category, each weighing as often as it was taught.
 */
final class CueValidity implements Formula {
    static final EvidenceFamily WCVM = EvidenceFamily.of(
                    "wcvm",
                    "cue validity",
                    "weighted cue validity: how well each feature value predicts the category",
                    Storage.OTHER,
                    CommonParameters.WITHOUT_DECAY,
                    (model, stimuli, variables) -> new CueValidity(model, stimuli, variables, false),
                    RULE,
                    ATTENTION,
                    BIAS,
                    FEATURES)
            .knowingOnlyTrainedValues();

    static final EvidenceFamily WFCVM = EvidenceFamily.of(
                    "wfcvm",
                    "cue validity by frequency",
                    "weighted frequency cue validity: how well each feature value predicts the category, trusting rare values less",
                    Storage.OTHER,
                    CommonParameters.WITHOUT_DECAY,
                    (model, stimuli, variables) -> new CueValidity(model, stimuli, variables, true),
                    RULE,
                    ATTENTION,
                    BIAS,
                    FEATURES)
            .knowingOnlyTrainedValues();

    private final Attention attention;
    private final Bias bias;
    private final double[] weights;

    /** Categories by features by stimuli. */
    private final double[][][] validity;

    private boolean isLookup;

    private CueValidity(Model model, Standardised stimuli, Variables variables, boolean byFrequency) {
        stimuli.requireFeatures(model);
        stimuli.requireExemplars(model);
        weights = new double[stimuli.dimensions()];
        double[] noUnits = new double[stimuli.dimensions()];
        Arrays.fill(noUnits, 1);
        attention = new Attention(model, stimuli.features, noUnits, 1, false, variables);
        bias = new Bias(model, stimuli, variables);
        validity = new double[stimuli.categories.size()][stimuli.dimensions()][stimuli.size];
        for (int j = 0; j < stimuli.dimensions(); j++) {
            tabulate(stimuli, j, byFrequency);
        }
    }

    private void tabulate(Standardised stimuli, int j, boolean byFrequency) {
        int categories = validity.length;
        // Adding 0.0 makes -0.0 the same key as 0.0.
        Map<Double, double[]> weightByValue = new HashMap<>();
        Map<Double, Integer> exemplarsByValue = new HashMap<>();
        int exemplars = 0;
        for (int k = 0; k < categories; k++) {
            double[] taught = stimuli.rawTraining(k, j);
            double[] weight = stimuli.weights(k);
            for (int m = 0; m < taught.length; m++) {
                weightByValue.computeIfAbsent(taught[m] + 0.0, _ -> new double[categories])[k] += weight[m];
                exemplarsByValue.merge(taught[m] + 0.0, 1, Integer::sum);
            }
            exemplars += taught.length;
        }
        isLookup |= 2 * Collections.frequency(exemplarsByValue.values(), 1) > exemplars;
        double[] values = stimuli.rawColumn(j);
        for (int i = 0; i < values.length; i++) {
            double[] n = weightByValue.getOrDefault(values[i] + 0.0, new double[categories]);
            double frequency = Arrays.stream(n).sum();
            double q = byFrequency || frequency == 0 ? 1 / (1 + frequency) : 0;
            for (int k = 0; k < categories; k++) {
                validity[k][j][i] = q / categories + (frequency == 0 ? 0 : (1 - q) * n[k] / frequency);
            }
        }
    }

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        attention.weights(theta, weights);
        for (int k = 0; k < validity.length; k++) {
            for (int j = 0; j < weights.length; j++) {
                scores.add(k, weights[j], validity[k][j]);
            }
        }
        bias.score(theta, scores);
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        for (int k = 0; k < validity.length; k++) {
            attention.differentiate(theta, k, 1, validity[k], scores);
        }
        bias.differentiate(scores);
    }

    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        attention.draw(start, random, 1, theta);
    }

    @Override
    public void drawTypical(RandomGenerator random, double[] theta) {
        attention.drawTypical(random, 1, theta);
        bias.drawTypical(random, theta);
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        attention.scale(theta, factor);
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        double sigma = 1 / attention.publish(theta, parameters);
        bias.publish(theta, sigma, 0, parameters);
        parameters.put("sigma", sigma);
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        attention.read(parameters, 1 / parameters.get("sigma"), theta);
        bias.read(parameters, parameters.get("sigma"), 0, theta);
    }

    @Override
    public List<Start> starts() {
        return List.of(Start.CENTRAL);
    }

    @Override
    public boolean isLookup() {
        return isLookup;
    }
}
