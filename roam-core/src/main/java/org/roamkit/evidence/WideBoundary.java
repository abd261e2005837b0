package org.roamkit.evidence;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.roamkit.fit.Density.Optimum;
import org.roamkit.model.Model;
import org.roamkit.model.Option;
import org.roamkit.numeric.PrincipalComponents;
import org.roamkit.study.Projection;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;

/**
 * The search for a linear boundary on more features than there are stimuli. The stimuli span fewer dimensions than
 * that, and no slope outside those changes a score. So the boundary is fitted within them, where a step costs the cube
 * of the stimuli and not of the features. Of all the boundaries that fit as well, that gives the least steep.
 */
final class WideBoundary {
    private WideBoundary() {}

    static boolean suits(Model model, List<Unit> units) {
        StimulusSet set = units.getFirst().set();
        return model.family().equals(Boundary.PBI)
                && units.size() == 1
                && model.fixed().isEmpty()
                && !model.options().containsKey(Option.FEATURES)
                && !model.is(Option.LAPSE, "free")
                && set.features().size() > Math.max(set.size(), Tuning.FEW_FEATURES);
    }

    /** The function searches the same model on a unit with few features. */
    static Optimum search(Unit unit, Function<Unit, Optimum> search) {
        StimulusSet set = unit.set();
        var wide = new Standardised(List.of(set), set, set.varyingFeatures(), set.points());
        double[][] points = new double[set.size()][wide.dimensions()];
        for (int i = 0; i < points.length; i++) {
            int stimulus = i;
            Arrays.setAll(points[i], j -> wide.x[j][stimulus]);
        }
        var span = PrincipalComponents.of(points, points.length);
        Unit narrow = unit.in(set.at(Projection.names(span.kept()), span.scores()));
        Optimum found = search.apply(narrow);

        // Theta has each category's coefficient for one feature after another, and then for the constant.
        double[] spread =
                new Standardised(List.of(narrow.set()), narrow, narrow.set().features()).spread;
        int scores = set.categories().size() - 1;
        double[] theta = new double[(wide.dimensions() + 1) * scores];
        for (int k = 0; k < scores; k++) {
            for (int c = 0; c < span.kept(); c++) {
                double slope = found.theta()[c * scores + k] / spread[c];
                for (int j = 0; j < wide.dimensions(); j++) {
                    theta[j * scores + k] += slope * span.loadings()[c][j];
                }
            }
            theta[wide.dimensions() * scores + k] = found.theta()[span.kept() * scores + k];
        }
        return new Optimum(theta, found.loss(), found.flags());
    }
}
