package org.roamkit.evidence;

import java.util.List;
import org.roamkit.model.Families;
import org.roamkit.model.Family;

/** The models of Peters, Gabbiani and Koch (2003), and the decision-bound strategies. */
public final class EvidenceFamilies implements Families.Provider {
    /** For the service loader. */
    public EvidenceFamilies() {}

    @Override
    public List<Family> families() {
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
                Regions.UNIDIMENSIONAL,
                Regions.QUADRANTS,
                Guess.FAMILY);
    }
}
