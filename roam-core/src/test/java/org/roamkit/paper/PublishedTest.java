package org.roamkit.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.roamkit.fit.Search.Counting;
import org.roamkit.inference.Measure;
import org.roamkit.paper.Published.Median;

class PublishedTest {
    /** A mistyped nll or AIC would break this. Rounding to two decimals leaves at most 0.015. */
    @Test
    void everyPublishedAicFollowsFromItsNll() {
        List<Integer> k = DesignChecks.counts(Counting.PAPER);
        for (String space : List.of("physical", "HMAX")) {
            List<Median> nll = Published.table2(space, Measure.NLL);
            List<Median> aic = Published.table2(space, Measure.AIC);
            assertThat(aic).hasSameSizeAs(k);
            for (int m = 0; m < k.size(); m++) {
                assertThat(aic.get(m).value()).isCloseTo(2 * nll.get(m).value() + 2 * k.get(m), within(0.015));
            }
        }
    }

    @Test
    void countingEveryCoordinatePutsRxm1BehindPbi() {
        List<Median> aic = PaperTables.publishedAicInFull();
        assertThat(aic.get(Published.TABLE2_MODELS.indexOf("rxm1")).value()).isCloseTo(177.44, within(1e-9));
        assertThat(aic.get(Published.TABLE2_MODELS.indexOf("pbi")).value()).isEqualTo(177.32);
    }

    @Test
    void everySetOfExperiment1HasItsRows() {
        assertThat(PaperData.design("experiment1").sets())
                .allSatisfy(set ->
                        assertThat(Published.table1(set.name(), Measure.NLL)).hasSize(4));
    }
}
