package org.roamkit.study;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a set's features were made from the user's: as principal components. New stimuli must go through the same sums,
 * and not through components of their own.
 *
 * @param features the user's
 * @param centre what is taken off each of those first
 * @param loadings components by features
 * @param share of the variance of the user's features that the components keep
 */
public record Projection(List<String> features, double[] centre, double[][] loadings, double share)
        implements Serializable {
    /** For a set that has the user's own features. */
    public static final Projection NONE = new Projection(List.of(), new double[0], new double[0][], 1);

    public Projection {
        features = List.copyOf(features);
    }

    public boolean isNone() {
        return features.isEmpty();
    }

    /** The names of so many components: pc1, pc2 and so on. */
    public static List<String> names(int components) {
        return IntStream.rangeClosed(1, components).mapToObj(k -> "pc" + k).toList();
    }

    /** Stimuli that have the user's features, in any order, on the components. */
    public StimulusSet of(StimulusSet given) {
        int[] columns = features.stream().mapToInt(given.features()::indexOf).toArray();
        List<Stimulus> placed = given.stimuli().stream()
                .map(each -> each.at(Arrays.stream(loadings)
                        .mapToDouble(loading -> score(each.features(), columns, loading))
                        .toArray()))
                .toList();
        return new StimulusSet(given.name(), names(loadings.length), given.categories(), placed, this);
    }

    private double score(double[] point, int[] columns, double[] loading) {
        double sum = 0;
        for (int j = 0; j < columns.length; j++) {
            sum += loading[j] * (point[columns[j]] - centre[j]);
        }
        return sum;
    }
}
