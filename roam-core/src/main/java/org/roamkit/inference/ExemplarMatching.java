package org.roamkit.inference;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Assignment;
import org.roamkit.study.StimulusSet;

/** The order of a category's fitted exemplars means nothing, so a refit's are renumbered to lie nearest the original's. */
final class ExemplarMatching {
    private ExemplarMatching() {}

    /** Nearness is squared distance under the original's attention. */
    static Parameters align(Parameters refit, Parameters original, Model model, StimulusSet set) {
        if (!model.fitsExemplars() || model.stored() < 2) {
            return refit;
        }
        Map<String, Double> attention =
                new FeatureUse(model).byFeature(original, Parameter.Kind.ATTENTION, set.features());
        Set<String> features = attention.keySet();
        int stored = model.stored();
        Map<String, Double> renumbered = new HashMap<>();
        for (String category : set.categories()) {
            double[][] cost = new double[stored][stored];
            for (int own = 0; own < stored; own++) {
                for (int other = 0; other < stored; other++) {
                    for (String feature : features) {
                        double gap = refit.get(Parameters.exemplar(category, own + 1, feature))
                                - original.get(Parameters.exemplar(category, other + 1, feature));
                        cost[own][other] += attention.getOrDefault(feature, 0.0) * gap * gap;
                    }
                }
            }
            int[] nearest = Assignment.rowsByColumn(cost);
            for (int m = 0; m < stored; m++) {
                for (String feature : features) {
                    renumbered.put(
                            Parameters.exemplar(category, m + 1, feature),
                            refit.get(Parameters.exemplar(category, nearest[m] + 1, feature)));
                }
            }
        }
        return refit.with(renumbered);
    }
}
