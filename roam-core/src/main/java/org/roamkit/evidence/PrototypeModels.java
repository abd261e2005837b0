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

    private static Formula similarity(Model model, Standardised stimuli, Variables variables) {
        if (model.is(GAMMA, "free")) {
            throw model.error("with one stored exemplar only c times gamma is identified; leave gamma=free out");
        }
        Memory memory = Memory.ofPrototypes(model, stimuli);
        if (model.isLuce(stimuli.categories.size())) {
            return new DistanceEvidence(model, stimuli, variables, memory, Pooling.LOG_SIMILARITY, List.of());
        }
        List<Model> special = ExemplarModels.withoutDecay(model, WPM, 0);
        return new DistanceEvidence(model, stimuli, variables, memory, Pooling.SIMILARITY, special);
    }

    private static Formula distance(Model model, Standardised stimuli, Variables variables) {
        return new DistanceEvidence(
                model, stimuli, variables, Memory.ofPrototypes(model, stimuli), Pooling.MEAN, List.of());
    }
}
