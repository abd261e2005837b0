package org.roamkit.fit;

import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.model.Family;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** A family that knows its derivatives, or the shape of its likelihood, and so finds its own optima. */
public interface OwnSearch extends Family {
    Density density(Model model, List<Unit> units);

    /** What a hierarchical fit samples. A family that can convert its parameters' units standardises the features. */
    default CommonDensity commonDensity(Model model, List<StimulusSet> sets, Unit unit) {
        return new CohortDensity(model, sets, unit);
    }

    /** See {@link TypicalObserver#draw}. */
    Parameters drawTypical(Model model, StimulusSet set, double accuracy, RandomGenerator random);
}
