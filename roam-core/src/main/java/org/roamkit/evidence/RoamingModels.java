package org.roamkit.evidence;

import static org.roamkit.evidence.CommonParameters.ALPHA;
import static org.roamkit.evidence.CommonParameters.BETA;
import static org.roamkit.evidence.CommonParameters.C;
import static org.roamkit.evidence.CommonParameters.EXEMPLAR;
import static org.roamkit.evidence.CommonParameters.SHARE;
import static org.roamkit.evidence.CommonParameters.SIGMA;
import static org.roamkit.evidence.CommonParameters.T;
import static org.roamkit.model.Option.ATTENTION;
import static org.roamkit.model.Option.BIAS;
import static org.roamkit.model.Option.DECAY;
import static org.roamkit.model.Option.FEATURES;
import static org.roamkit.model.Option.P;
import static org.roamkit.model.Option.R;
import static org.roamkit.model.Option.REGION;
import static org.roamkit.model.Option.RULE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.roamkit.model.Family;
import org.roamkit.model.Family.Storage;
import org.roamkit.model.Model;
import org.roamkit.model.Parameter;

/** The models that store M exemplars for each category, wherever among its training exemplars they fit best. */
final class RoamingModels {

    static final EvidenceFamily RXM = EvidenceFamily.of(
            "rxm",
            "M roaming exemplars",
            "roaming exemplar: mean distance to M fitted exemplars",
            Storage.FITTED_EXEMPLARS,
            List.of(ALPHA, SHARE, C, T, SIGMA, BETA, EXEMPLAR),
            (model, stimuli, variables) -> create(model, stimuli, variables, Pooling.MEAN),
            RULE,
            R,
            P,
            ATTENTION,
            BIAS,
            REGION,
            DECAY,
            FEATURES);

    static final EvidenceFamily SPC = EvidenceFamily.of(
            "spc",
            "nearest of M exemplars",
            "striatal pattern classifier: distance to the nearest of M fitted exemplars",
            Storage.FITTED_EXEMPLARS,
            List.of(ALPHA, SHARE, T, SIGMA, BETA, EXEMPLAR),
            (model, stimuli, variables) -> create(model, stimuli, variables, Pooling.NEAREST),
            RULE,
            R,
            ATTENTION,
            BIAS,
            REGION,
            FEATURES);

    /** The paper's values of M, carried on to the limit. */
    private static final int[] LADDER = {1, 2, 3, 5, 7, 10, 20, 50};

    private RoamingModels() {}

    private static Formula create(Model model, Standardised stimuli, Variables variables, Pooling linear) {
        Pooling pooling = model.is(DECAY, "exponential") ? Pooling.SIMILARITY : linear;
        Memory memory = Memory.fitted(model, stimuli, pooling, variables);
        return new DistanceEvidence(model, stimuli, variables, memory, pooling, specialCases(model, pooling));
    }

    private static List<Model> specialCases(Model model, Pooling pooling) {
        List<Model> cases = new ArrayList<>();
        if (model.stored() > 1) {
            int below =
                    IntStream.of(LADDER).filter(m -> m < model.stored()).max().orElseThrow();
            cases.add(withMemory(model, model.family(), pooling == Pooling.NEAREST ? below : 1));
            if (pooling == Pooling.MEAN && below > 1) {
                // No special case, unless it divides M, but a good place to start from.
                cases.add(withMemory(model, model.family(), below));
            }
        } else if (!pooling.decays()) {
            cases.add(withMemory(model, PrototypeModels.WPM, 0));
        }
        if (pooling.decays()) {
            cases.addAll(ExemplarModels.withoutDecay(model, RXM, model.stored()));
        }
        if (model.is(REGION, "box")) {
            cases.add(withMemory(model.without(REGION), model.family(), model.stored()));
        }
        return cases;
    }

    /** Exemplars that coincide act as fewer. In a mean or a sum, each of the fewer must be repeated equally often. */
    static boolean includes(Model own, Model other) {
        boolean isFewer = own.fitsExemplars()
                && other.fitsExemplars()
                && other.stored() < own.stored()
                && own.fixed().isEmpty()
                && (other.stored() == 1 || other.name().equals(own.name()));
        return isFewer && (own.family().equals(SPC) || own.stored() % other.stored() == 0);
    }

    private static Model withMemory(Model model, Family family, int stored) {
        return model.as(family, stored, name -> !model.hasKind(name, Parameter.Kind.EXEMPLAR));
    }
}
