package org.roamkit.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A kind of model, and the registry of them all.
 *
 * @param roams whether it fits stored exemplars, so that its name takes their number, as in rxm2
 * @param parameters the names of its parameters, for {@code roam models}
 */
public record Family(
        String name, String title, boolean roams, String parameters, Set<Option> options, Evidence.Factory factory) {
    static Family of(String name, String title, String parameters, Evidence.Factory factory, Option... options) {
        return new Family(name, title, false, parameters, EnumSet.of(Option.LAPSE, options), factory);
    }

    Family roaming() {
        return new Family(name, title, true, parameters, options, factory);
    }

    public static List<Family> all() {
        return List.of(
                ExemplarModels.GCM,
                ExemplarModels.ADM,
                PrototypeModels.WPSM,
                PrototypeModels.WPM,
                RoamingModels.RXM,
                RoamingModels.SPC,
                CueValidity.WCVM,
                CueValidity.WFCVM,
                Boundary.PBI,
                Boundary.QBI,
                Conjunctive.FAMILY,
                Guess.FAMILY);
    }
}
