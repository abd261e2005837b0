package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.fit.Fit;
import org.roamkit.model.Model;
import org.roamkit.reference.References.Outcome;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The two flags that speak of the search, by the names and rules of docs/fitting.md. */
class FlagsTest {
    private static final String FEW_STARTS = "few-starts-agreed";
    private static final String CANCELLING = "cancelling-exemplars";

    private static boolean has(Fit fit, String flag) {
        return fit.estimate().flags().stream().map(Object::toString).anyMatch(flag::equals);
    }

    private static double shareFlagged(List<Outcome> outcomes, String flag) {
        return outcomes.stream()
                .mapToInt(each -> has(each.fit(), flag) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private static List<Outcome> rugged() {
        return References.outcomes().stream().filter(each -> each.stored() > 1).toList();
    }

    @Test
    void startsAgreeOnSimpleModels() {
        assertThat(References.outcomes())
                .filteredOn(each -> each.stored() == 0)
                .isNotEmpty()
                .noneMatch(each -> has(each.fit(), FEW_STARTS));
    }

    @Test
    void fitsWithoutTheFlagAreSeldomMissesAndFewOthersHaveIt() {
        List<Outcome> unflagged =
                rugged().stream().filter(each -> !has(each.fit(), FEW_STARTS)).toList();
        assertThat(unflagged).filteredOn(Outcome::isMiss).hasSizeLessThan(unflagged.size() / 4);
        assertThat(shareFlagged(rugged(), FEW_STARTS)).isPositive();
        assertThat(shareFlagged(rugged().stream().filter(each -> !each.isMiss()).toList(), FEW_STARTS))
                .isLessThan(0.5);
    }

    /**
     * With stimuli from -10 to 10 and exemplars at -a and a, each evidence has a range of 10 + a, and their difference
     * one of 4a. The ratio passes four at a = 2/3.
     */
    @ParameterizedTest
    @CsvSource({"0.01, true", "0.65, true", "0.68, false", "8, false"})
    void exemplarsCancelOnceEvidenceVariesFourTimesMoreThanItsDifference(double a, boolean cancels) {
        var set = StimulusSet.of(
                "",
                List.of("x"),
                List.of(
                        Stimulus.of("1", "A", -10),
                        Stimulus.of("2", "B", -a),
                        Stimulus.of("3", "A", a),
                        Stimulus.of("4", "B", 10)));
        var unit = new Unit("simulated", List.of(), set, Trials.ofCounts(new int[][] {{9, 1}, {7, 3}, {4, 6}, {2, 8}}));
        Fit fit = Fit.of(unit, Model.parse("rxm1:exemplar.A.1.x=" + -a + ":exemplar.B.1.x=" + a));
        assertThat(has(fit, CANCELLING)).isEqualTo(cancels);
    }

    @Test
    void onlyFittedExemplarsCancel() {
        assertThat(References.outcomes())
                .filteredOn(each -> has(each.fit(), CANCELLING))
                .isNotEmpty()
                .allMatch(each -> each.stored() > 0);
    }
}
