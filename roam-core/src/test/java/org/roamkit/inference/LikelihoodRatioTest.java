package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikelihoodRatioTest {
    private static LikelihoodRatio single(double chi2, int df) {
        return new LikelihoodRatio(chi2, df, Optional.empty(), new double[0], false);
    }

    private static LikelihoodRatio sum(int fits, double each) {
        return LikelihoodRatio.sum(Collections.nCopies(fits, single(each, 1)));
    }

    /** With two degrees of freedom p = exp(-chi2 / 2), which is 0.05 at 5.99. */
    @Test
    void aSumHasNoPWhereItsSignificanceDependsOnTheLastDf() {
        assertThat(sum(2, 2.9).p()).isCloseTo(Math.exp(-2.9), within(1e-12));
        assertThat(sum(2, 3.1).p()).isNaN();
        assertThat(sum(2, 3.9).note()).contains("added up over fits");
        assertThat(sum(2, 4.1).p()).isCloseTo(Math.exp(-4.1), within(1e-12));
        assertThat(LikelihoodRatio.sum(List.of(single(6.2, 2))).p()).isCloseTo(Math.exp(-3.1), within(1e-12));
    }

    @Test
    void statisticsThatAreHalfAsLargeAgainSeldomGiveASignificantSum() {
        var random = new Random(1);
        for (int fits : new int[] {25, 200}) {
            long significant = Stream.generate(() -> Stream.generate(
                                    () -> single(1.5 * Math.pow(random.nextGaussian(), 2), 1))
                            .limit(fits)
                            .toList())
                    .limit(400)
                    .filter(tests -> LikelihoodRatio.sum(tests).p() < 0.05)
                    .count();
            assertThat(significant).isLessThan(20);
        }
    }
}
