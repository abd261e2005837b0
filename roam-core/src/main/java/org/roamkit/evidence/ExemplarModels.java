package org.roamkit.evidence;

import static org.roamkit.model.Option.ATTENTION;
import static org.roamkit.model.Option.BIAS;
import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.GAMMA;
import static org.roamkit.model.Option.P;
import static org.roamkit.model.Option.R;
import static org.roamkit.model.Option.RULE;

import java.util.List;
import org.roamkit.model.Family;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Option;

/** The models that store every training exemplar. */
final class ExemplarModels {
    static final EvidenceFamily GCM = EvidenceFamily.of(
            "gcm",
            "exemplar",
            "generalized context: summed similarity to the training exemplars",
            Storage.EVERY_EXEMPLAR,
            CommonParameters.WITH_DECAY,
            ExemplarModels::generalizedContext,
            RULE,
            R,
            P,
            ATTENTION,
            BIAS,
            GAMMA,
            FEATURES);

    static final EvidenceFamily ADM = EvidenceFamily.of(
            "adm",
            "average distance",
            "average distance to the training exemplars",
            Storage.EVERY_EXEMPLAR,
            CommonParameters.WITHOUT_DECAY,
            ExemplarModels::averageDistance,
            RULE,
            R,
            ATTENTION,
            BIAS,
            FEATURES);

    private ExemplarModels() {}

    private static Formula generalizedContext(Model model, Standardised stimuli, Variables variables) {
        Memory memory = Memory.ofExemplars(model, stimuli);
        if (model.isLuce(stimuli.categories.size())) {
            List<Model> special = model.is(GAMMA, "free") ? List.of(model.without(GAMMA)) : List.of();
            return new DistanceEvidence(model, stimuli, variables, memory, Pooling.LOG_SIMILARITY, special);
        }
        return new DistanceEvidence(model, stimuli, variables, memory, Pooling.SIMILARITY, withoutDecay(model, ADM, 0));
    }

    private static Formula averageDistance(Model model, Standardised stimuli, Variables variables) {
        Memory memory = Memory.ofExemplars(model, stimuli);
        return new DistanceEvidence(model, stimuli, variables, memory, Pooling.MEAN, List.of());
    }

    /** The limit of an exponential decay as c goes to 0, where the spec lets it. */
    static List<Model> withoutDecay(Model model, Family linear, int stored) {
        if (model.is(P, "2") || model.fixed().containsKey("c")) {
            return List.of();
        }
        return List.of(model.without(Option.DECAY)
                .as(linear, stored, name -> !List.of("t", "sigma").contains(name)));
    }
}
