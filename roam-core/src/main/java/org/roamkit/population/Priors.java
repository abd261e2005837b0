package org.roamkit.population;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.roamkit.InputException;

/**
 * What is believed of the population before the data, on the free scale.
 *
 * @param general the prior of every parameter that has none of its own
 * @param byParameter by the names of {@link FreeModel#parameters}
 */
public record Priors(Prior general, Map<String, Prior> byParameter) implements Serializable {
    public static final Priors DEFAULT = new Priors(new Prior(0, 2.5, 2), Map.of());

    /** Each condition's mean ~ Normal(centre, spread); sd and sd_subject ~ HalfNormal(sdScale). */
    public record Prior(double centre, double spread, double sdScale) implements Serializable {
        public Prior {
            if (!(Math.abs(centre) <= 1e6 && isWidth(spread) && isWidth(sdScale))) {
                throw new InputException("a prior's centre must lie within a million of 0, and its widths from 0.000001"
                        + " to a million");
            }
        }

        private static boolean isWidth(double width) {
            return width >= 1e-6 && width <= 1e6;
        }
    }

    public Priors {
        byParameter = Collections.unmodifiableMap(new TreeMap<>(byParameter));
    }

    public Prior of(String parameter) {
        return byParameter.getOrDefault(parameter, general);
    }

    public Priors with(String parameter, Prior prior) {
        Map<String, Prior> changed = new TreeMap<>(byParameter);
        changed.put(parameter, prior);
        return new Priors(general, changed);
    }
}
