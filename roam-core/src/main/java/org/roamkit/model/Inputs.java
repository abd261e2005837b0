package org.roamkit.model;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.roamkit.study.StimulusSet;

/**
 * The stimuli as a family receives them: only the features that its spec uses and, if it takes the option scale, each
 * of those running from 0 to 1 over the set.
 */
public final class Inputs {
    private final int[] columns;
    private final double[] least;
    private final double[] range;
    private final StimulusSet set;

    public Inputs(Model model, StimulusSet given) {
        List<String> features = new FeatureUse(model).among(List.of(given), _ -> false);
        new FeatureUse(model).requireAny(features, given);
        columns = features.stream().mapToInt(given.features()::indexOf).toArray();
        least = new double[columns.length];
        range = new double[columns.length];
        boolean isScaled = model.family().options().contains(Option.SCALE) && !model.is(Option.SCALE, "none");
        for (int j = 0; j < columns.length; j++) {
            int column = columns[j];
            DoubleSummaryStatistics values = given.stimuli().stream()
                    .mapToDouble(each -> each.features()[column])
                    .summaryStatistics();
            least[j] = isScaled ? values.getMin() : 0;
            range[j] = isScaled ? values.getMax() - values.getMin() : 1;
        }
        set = given.at(features, Arrays.stream(given.points()).map(this::of).toArray(double[][]::new));
    }

    public StimulusSet set() {
        return set;
    }

    /** A point with all of the given set's features, as the family receives it. */
    double[] of(double[] point) {
        double[] input = new double[columns.length];
        Arrays.setAll(input, j -> (point[columns[j]] - least[j]) / range[j]);
        return input;
    }

    /** The reverse, for the features that are used. */
    double[] inUsersUnits(double[] input) {
        double[] point = new double[columns.length];
        Arrays.setAll(point, j -> least[j] + range[j] * input[j]);
        return point;
    }
}
