package org.roamkit.scaling;

import java.util.Locale;

/** How triads become a space. */
public enum TriadMethod {
    /** The configuration under which the choices are likeliest. */
    LIKELIHOOD,
    /** Two steps: the share of trials on which each pair was passed over, then scaling as for pairs. */
    PROPORTIONS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
