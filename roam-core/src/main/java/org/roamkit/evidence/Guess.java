package org.roamkit.evidence;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Option;
import org.roamkit.model.Parameters;

/** An observer who ignores the stimulus, and picks category k with probability beta_k. */
record Guess(Bias bias) implements Formula {
    static final EvidenceFamily FAMILY = EvidenceFamily.of(
            "guess",
            "guessing",
            "guessing, whatever the stimulus",
            Storage.OTHER,
            List.of(CommonParameters.BETA),
            (model, stimuli, variables) -> new Guess(new Bias(model, stimuli, variables)),
            Option.BIAS);

    @Override
    public void score(double[] theta, double smoothing, Scores scores) {
        bias.score(theta, scores);
    }

    @Override
    public void differentiate(double[] theta, Scores scores) {
        bias.differentiate(scores);
    }

    @Override
    public void draw(Start start, RandomGenerator random, double[] theta) {
        bias.drawTypical(random, theta);
    }

    @Override
    public void sharpen(double[] theta, double factor) {
        // A guess is never any surer.
    }

    @Override
    public void publish(double[] theta, Map<String, Double> parameters) {
        bias.publish(theta, 1, 0, parameters);
    }

    @Override
    public void read(Parameters parameters, double[] theta) {
        bias.read(parameters, 1, 0, theta);
    }

    @Override
    public List<Start> starts() {
        return List.of(Start.CENTRAL);
    }
}
