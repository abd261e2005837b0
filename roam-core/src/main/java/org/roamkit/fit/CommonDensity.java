package org.roamkit.fit;

import java.util.List;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * One model on one unit, as a function of values that mean the same for every unit of a run, so that they can be given
 * one distribution. They are the published parameters or, where a family can convert them, what those would be if the
 * features were standardised over all of the run's stimuli. An instance serves one thread.
 */
public interface CommonDensity {
    /** The sets are the run's, and have the same features and categories. Refuses a spec that makes no sense for them. */
    static CommonDensity of(Model model, List<StimulusSet> sets, Unit unit) {
        return model.family() instanceof OwnSearch own
                ? own.commonDensity(model, sets, unit)
                : new CohortDensity(model, sets, unit);
    }

    /** The name of each value. */
    List<String> names();

    /** Each value that the spec settles, and NaN for each that is free. Free weights share what settled ones leave of 1. */
    double[] settled();

    /** Sets minus the log likelihood at each of these points, without the multinomial coefficient. */
    void losses(double[][] points, double[] losses);

    /** ln P, exactly, as the unit's {@link Unit#cells cells} by categories. */
    double[][] logProbabilities(double[] values);

    /** The parameters in the user's units. */
    Parameters publish(double[] values);
}
