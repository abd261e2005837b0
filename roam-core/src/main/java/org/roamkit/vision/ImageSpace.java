package org.roamkit.vision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roamkit.numeric.PrincipalComponents;
import org.roamkit.numeric.Seed;
import org.roamkit.study.Projection;
import org.roamkit.study.Space;
import org.roamkit.study.StimulusSet;

/**
 * The space that one set's images give.
 *
 * @param set with its physical features, if it has any
 */
public record ImageSpace(StimulusSet set, PrincipalComponents components, Optional<FeatureChecks> checks) {
    /** From the C2 responses to the set's stimuli, in its order. */
    public static ImageSpace of(StimulusSet set, double[][] c2, int dims, Seed seed) {
        return new ImageSpace(set, PrincipalComponents.of(c2, dims), FeatureChecks.of(set, c2, seed));
    }

    /** The stimuli on dimensions pc1, pc2 and so on, for every subject. */
    public Space.Configuration configuration() {
        Map<String, double[]> points = new HashMap<>();
        for (int i = 0; i < set.size(); i++) {
            points.put(set.stimuli().get(i).id(), components.scores()[i]);
        }
        List<String> dimensions = Projection.names(components.kept());
        return new Space.Configuration("", set.name(), dimensions, points);
    }
}
