package org.roamkit.evidence;

import java.util.List;
import java.util.random.RandomGenerator;
import org.roamkit.fit.Fitter;
import org.roamkit.model.Model;
import org.roamkit.study.Unit;

/** One model on one subject, to be searched in ways that no option of Roam's offers. */
record Problem(Domain domain, List<Point> specialCases) {
    /** The fitter supplies the special cases. */
    static Problem of(Model model, Unit unit, Fitter fitter) {
        Surface surface = Surface.of(model, List.of(unit));
        var domain = new Domain(surface);
        return new Problem(domain, surface.specialCases().stream()
                .map(special -> domain.nearest(surface.generalise(fitter.fit(special).parametersByUnit())))
                .toList());
    }

    /** The least loss in one run of the usual length. */
    double search(Tactics tactics, RandomGenerator random) {
        if (domain.exemplars.isEmpty()) {
            return new Multistart(domain, random, tactics).search(specialCases, 1).loss();
        }
        var schedule = Schedule.ofOneRun(domain, Schedule.usualSteps(domain));
        return new RepeatedHopping(domain, random, tactics, schedule, 0).search(specialCases).loss();
    }
}
