package org.roamkit.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A kind of model, and the registry of them all.
 *
 * @param title two or three words that stand for it wherever people read; M stands for its number of exemplars
 * @param description its name in the literature and, after a colon, what it claims
 * @param aliases other names that a spec may use
 * @param roams whether it fits stored exemplars, so that its name takes their number, as in rxm2
 * @param parameters the names of its parameters, for {@code roam models}
 */
public record Family(
        String name,
        String title,
        String description,
        List<String> aliases,
        boolean roams,
        String parameters,
        Set<Option> options,
        Evidence.Factory factory) {
    static Family of(
            String name,
            String title,
            String description,
            String parameters,
            Evidence.Factory factory,
            Option... options) {
        return new Family(
                name, title, description, List.of(), false, parameters, EnumSet.of(Option.LAPSE, options), factory);
    }

    Family roaming() {
        return new Family(name, title, description, aliases, true, parameters, options, factory);
    }

    Family alsoCalled(String... others) {
        return new Family(name, title, description, List.of(others), roams, parameters, options, factory);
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
