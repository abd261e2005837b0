package org.roamkit.task;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.util.MathArrays;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;
import org.roamkit.study.StimulusSet;

/**
 * A simulated observer in the pairs or the triads task, who judges by Euclidean distance with Gaussian noise. They see
 * each feature standardised, and then stretched by a factor of their own.
 */
public final class DistanceObserver implements Observer {
    /** The standard deviation of the noise in each distance, as a share of the typical distance. */
    public static final double NOISE = 0.3;

    /** The standard deviation, among observers, of the logarithm of a feature's stretch. */
    private static final double UNEVENNESS = 0.2;

    private final Map<String, Double> parameters = new LinkedHashMap<>();
    private final double[][] seen;
    private final double noise;
    private final double farthest;

    public DistanceObserver(StimulusSet set, double noise, RandomGenerator random) {
        if (!(noise >= 0 && noise < Double.POSITIVE_INFINITY)) {
            throw new InputException(Message.of(Setting.NOISE, " must be 0 or more, not " + noise));
        }
        List<String> features = set.varyingFeatures();
        if (features.isEmpty()) {
            throw new InputException("no feature varies, so there is nothing for a simulated observer to judge");
        }
        seen = new double[set.size()][features.size()];
        for (int j = 0; j < features.size(); j++) {
            int column = set.features().indexOf(features.get(j));
            double[] values = StatUtils.normalize(Arrays.stream(set.points())
                    .mapToDouble(point -> point[column])
                    .toArray());
            double stretch = Math.exp(UNEVENNESS * random.nextGaussian());
            parameters.put("stretch." + features.get(j), stretch);
            for (int i = 0; i < seen.length; i++) {
                seen[i][j] = stretch * values[i];
            }
        }
        parameters.put("noise", noise);
        // Two standardised values differ by the square root of 2, in root mean square.
        this.noise = noise * Math.sqrt(2.0 * features.size());
        farthest = Arrays.stream(seen)
                .flatMapToDouble(one -> Arrays.stream(seen).mapToDouble(other -> MathArrays.distance(one, other)))
                .max()
                .orElseThrow();
    }

    /** What was drawn, by name. */
    public Map<String, Double> parameters() {
        return parameters;
    }

    @Override
    public int respond(Trial trial, RandomGenerator random) {
        int[] shown = trial.stimuli();
        if (shown.length == 3) {
            return judge(shown[1], shown[0], random) < judge(shown[1], shown[2], random) ? Task.LEFT : Task.RIGHT;
        }
        if (Arrays.equals(seen[shown[0]], seen[shown[1]])) {
            return Task.IDENTICAL;
        }
        double rating = Task.IDENTICAL - (Task.IDENTICAL - 1) * judge(shown[0], shown[1], random) / farthest;
        return Math.clamp(Math.round(rating), 1, Task.IDENTICAL - 1);
    }

    private double judge(int one, int other, RandomGenerator random) {
        return MathArrays.distance(seen[one], seen[other]) + noise * random.nextGaussian();
    }
}
