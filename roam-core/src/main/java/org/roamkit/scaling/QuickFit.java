package org.roamkit.scaling;

import java.util.Arrays;
import org.roamkit.numeric.Seed;

/** A fit that takes milliseconds however many the stimuli, for judging how a table should be read. */
public final class QuickFit {
    static final int DIMS = 2;

    private static final int MOST_PAIRS = 3000;
    private static final int STARTS = 4;

    private QuickFit() {}

    /** In two dimensions. The seed is fixed, so that whether a table is read does not depend on it. */
    public static double stress1(Dissimilarities all, Transform transform) {
        Dissimilarities data = sample(all);
        var stress = new Stress(data, transform);
        double[][] start = ClassicalScaling.of(data, DIMS, Seed.DEFAULT);
        return stress.assess(new ConfigurationSearch(stress, DIMS, Seed.DEFAULT)
                        .from(start, STARTS)
                        .points())
                .stress1();
    }

    /** The first stimuli, with the pairs among them. */
    static Dissimilarities sample(Dissimilarities all) {
        int size = 0;
        long pairs = 0;
        while (size < all.delta.length && pairs < MOST_PAIRS) {
            pairs += all.delta[size++].length;
        }
        return new Dissimilarities(
                all.stimuli().subList(0, size),
                Arrays.copyOf(all.partners, size),
                Arrays.copyOf(all.delta, size),
                Coverage.once(size, pairs));
    }
}
