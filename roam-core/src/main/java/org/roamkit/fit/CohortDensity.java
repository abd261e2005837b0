package org.roamkit.fit;

import java.util.Arrays;
import java.util.List;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/** The common density of any family, from its ln P alone. The values are its published parameters. */
final class CohortDensity implements CommonDensity {
    private final BoxDensity density;
    private final Box box;
    private final List<Course> courses;
    private final BoxLoss single;

    CohortDensity(Model model, List<StimulusSet> sets, Unit unit) {
        density = new BoxDensity(model, List.of(unit));
        courses = List.of(new Course(model, unit));
        box = new Box(
                model, new FeatureUse(model).among(sets, _ -> false), unit.set().categories());
        if (!density.names().equals(box.names())) {
            throw model.error("its parameters would differ between subjects, because a feature varies for only some of"
                    + " them; name the others with :features=");
        }
        single = new BoxLoss(box, courses);
    }

    @Override
    public List<String> names() {
        return box.names();
    }

    @Override
    public double[] settled() {
        return box.settled();
    }

    @Override
    public void losses(double[][] points, double[] losses) {
        // A whole cohort's odds are not kept, since a run holds a density for every unit.
        BoxLoss loss = points.length == 1 ? single : new BoxLoss(box, courses);
        System.arraycopy(loss.ofValues(Arrays.asList(points)), 0, losses, 0, points.length);
    }

    @Override
    public double[][] logProbabilities(double[] values) {
        return density.logProbabilities(values).getFirst();
    }

    @Override
    public Parameters publish(double[] values) {
        return box.publish(values);
    }
}
