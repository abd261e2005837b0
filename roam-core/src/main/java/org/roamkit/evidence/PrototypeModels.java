package org.roamkit.evidence;

import static org.roamkit.model.Option.ATTENTION;
import static org.roamkit.model.Option.BIAS;
import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.GAMMA;
import static org.roamkit.model.Option.P;
import static org.roamkit.model.Option.R;
import static org.roamkit.model.Option.RULE;

import java.util.List;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;

/** The models that store only the mean of each category's training exemplars. */
final class PrototypeModels {
    static final EvidenceFamily WPSM = EvidenceFamily.of(
            "wpsm",
            "prototype",
            "weighted prototype similarity: similarity to the category's mean",
            Storage.PROTOTYPE,
            CommonParameters.WITH_DECAY,
            PrototypeModels::similarity,
            RULE,
            R,
            P,
            ATTENTION,
            BIAS,
            GAMMA,
            FEATURES);

    static final EvidenceFamily WPM = EvidenceFamily.of(
            "wpm",
            "prototype distance",
            "weighted prototype: distance to the category's mean",
            Storage.PROTOTYPE,
            CommonParameters.WITHOUT_DECAY,
            PrototypeModels::distance,
            RULE,
            R,
            ATTENTION,
            BIAS,
            FEATURES);

    private PrototypeModels() {}

    private static Formula similarity(Model model, Standardised frame, Variables variables) {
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

    private static Formula distance(Model model, Standardised frame, Variables variables) {
        return new DistanceEvidence(
                model, frame, variables, Memory.ofPrototypes(model, frame), Pooling.MEAN, List.of());
    }
}
