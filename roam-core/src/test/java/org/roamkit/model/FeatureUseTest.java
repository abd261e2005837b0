package org.roamkit.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;

class FeatureUseTest {
    /** The prototypes tie on x, so only y can tell the categories apart, however little it weighs. */
    private static final StimulusSet TIED = StimulusSet.of(
            "",
            List.of("x", "y"),
            List.of(Stimulus.of("a", "A", 0, 0), Stimulus.of("b", "B", 0, 1), Stimulus.of("new", "", 1, 0)));

    private static double reportedWeight(double weight, double sigma) {
        var exact = new Parameters(Map.of("alpha.x", 1 - weight, "alpha.y", weight, "t", 0.0, "sigma", sigma));
        return new FeatureUse(Model.parse("wpm")).withZeros(exact, TIED).get("alpha.y");
    }

    @Test
    void aTinyWeightIsZeroOnlyIfNoPredictionDependsOnIt() {
        // The evidence for the first stimulus is sqrt(weight) / sigma, which is 1e-8 and then 1.
        assertThat(reportedWeight(1e-16, 1)).isZero();
        assertThat(reportedWeight(1e-16, 1e-8)).isEqualTo(1e-16);
    }
}
