package org.roamkit.fit;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.Unit;

/**
 * One model on one unit, or jointly on several, as a function of theta: all that a fit needs. What theta holds is the
 * density's own affair. An instance serves one thread.
 */
public interface Density {
    /**
     * The best theta that a search found.
     *
     * @param loss minus its log likelihood, without the multinomial coefficient
     * @param flags those that only the search or the family can tell
     */
    record Optimum(double[] theta, double loss, Set<Flag> flags) {}

    /** Refuses a spec that makes no sense for these units. */
    static Density of(Model spec, List<Unit> units) {
        Model model = spec.attending(units.stream().map(Unit::set).toList());
        return model.family() instanceof OwnSearch own ? own.density(model, units) : new BoxDensity(model, units);
    }

    /** The number of free parameters. */
    int freedom(Search.Counting counting);

    /**
     * Looks for the optimum.
     *
     * @param specialCases gives the fitted parameters, for each unit, of any that the search wants to start from
     * @param starts parameters for each unit that the optimum must match or beat; none unless the model has some that vary
     */
    Optimum search(
            Search search,
            RandomGenerator random,
            Function<Model, List<Parameters>> specialCases,
            List<List<Parameters>> starts);

    /** The parameters that apply to each unit. */
    List<Parameters> publish(double[] theta);

    /** For each unit ln P, exactly, as its {@link Unit#cells cells} by categories. */
    List<double[][]> logProbabilities(double[] theta);

    /** The flags that any fit to these stimuli will have. */
    default Set<Flag> foreseenFlags() {
        return Set.of();
    }
}
