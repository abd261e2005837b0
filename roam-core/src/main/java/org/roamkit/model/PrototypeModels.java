package org.roamkit.model;

import static org.roamkit.model.Option.ATTENTION;
import static org.roamkit.model.Option.BIAS;
import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.GAMMA;
import static org.roamkit.model.Option.P;
import static org.roamkit.model.Option.R;
import static org.roamkit.model.Option.RULE;

import java.util.List;

/** The models that store only the mean of each category's training exemplars. */
final class PrototypeModels {
    static final Family WPSM = Family.of(
            "wpsm",
            "prototype",
            "weighted prototype similarity: similarity to the category's mean",
            "alpha.FEATURE, c, t, sigma",
            PrototypeModels::similarity,
            RULE,
            R,
            P,
            ATTENTION,
            BIAS,
            GAMMA,
            FEATURES);

    static final Family WPM = Family.of(
            "wpm",
            "prototype distance",
            "weighted prototype: distance to the category's mean",
            "alpha.FEATURE, t, sigma",
            PrototypeModels::distance,
            RULE,
            R,
            ATTENTION,
            BIAS,
            FEATURES);

    private PrototypeModels() {}

    private static Evidence similarity(Model model, Frame frame, Variables variables) {
        if (model.is(GAMMA, "free")) {
            throw model.error("with one stored exemplar only c times gamma is identified; leave gamma=free out");
        }
        Memory memory = Memory.ofPrototypes(model, frame);
        if (model.isLuce(frame.categories.size())) {
            return new DistanceEvidence(model, frame, variables, memory, Pooling.LOG_SIMILARITY, List.of());
        }
        List<Model> special = ExemplarModels.withoutDecay(model, WPM, 0);
        return new DistanceEvidence(model, frame, variables, memory, Pooling.SIMILARITY, special);
    }

    private static Evidence distance(Model model, Frame frame, Variables variables) {
        return new DistanceEvidence(
                model, frame, variables, Memory.ofPrototypes(model, frame), Pooling.MEAN, List.of());
    }
}
