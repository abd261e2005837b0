package org.roamkit.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roamkit.fit.Search;
import org.roamkit.inference.FitPlan;
import org.roamkit.numeric.Seed;
import org.roamkit.reference.References.Outcome;

/**
 * How near the default search comes to the best known optima of simulated subjects. The limits leave room for another
 * stream of random numbers, so a change that passes them only with some seeds has made the search worse.
 */
class OptimaTest {
    private static List<Outcome> storing(List<Outcome> all, int least, int most) {
        return all.stream()
                .filter(each -> each.stored() >= least && each.stored() <= most)
                .toList();
    }

    private static double meanExcess(List<Outcome> outcomes) {
        return outcomes.stream().mapToDouble(Outcome::excess).average().orElseThrow();
    }

    @Test
    void withoutFittedExemplarsEveryOptimumIsFound() {
        assertThat(storing(References.outcomes(), 0, 0)).isNotEmpty().noneMatch(Outcome::isMiss);
    }

    @Test
    void withOneExemplarNearlyEveryOptimumIsFound() {
        assertThat(storing(References.outcomes(), 1, 1))
                .isNotEmpty()
                .allMatch(each -> each.excess() < 0.5)
                .filteredOn(Outcome::isMiss)
                .hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void withSeveralExemplarsTheMissesAreSmall() {
        assertThat(meanExcess(storing(References.outcomes(), 2, Integer.MAX_VALUE)))
                .isLessThan(0.35);
    }

    /** Two separate searches agree on nearly all of these, so a lower nll points to a broken constraint or formula. */
    @Test
    void noSimpleModelFitsBetterThanItCan() {
        assertThat(storing(References.outcomes(), 0, 1)).isNotEmpty().allMatch(each -> each.excess() > -0.05);
    }

    /** The mean of several seeds varies less, and so shows a smaller loss. */
    @Tag("slow")
    @Test
    void otherSeedsDoAsWell() {
        List<Outcome> all = LongStream.rangeClosed(101, 103)
                .mapToObj(seed -> FitPlan.DEFAULT.withSearch(Search.DEFAULT.with(new Seed(seed))))
                .flatMap(plan -> References.outcomes(plan).stream())
                .toList();
        assertThat(storing(all, 0, 0)).noneMatch(Outcome::isMiss);
        assertThat(meanExcess(storing(all, 1, 1))).isLessThan(0.015);
        assertThat(meanExcess(storing(all, 2, Integer.MAX_VALUE))).isLessThan(0.25);
    }
}
