package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeftOutTest {
    /**
     * The logit of p is logistic. The last three columns come from ArviZ 1.3.0's psislw, with r_eff = 1. It rounds the
     * tail's length down, and R's loo and Roam round it up, so these numbers of draws need no rounding.
     */
    @ParameterizedTest
    @CsvSource({
        "900, 1, 0.2, -0.327962360, -0.317040855, 0.371548036",
        "1600, -2, 0.5, -2.542363351, -1.889286311, 0.672876121",
        "3600, 0, 1.2, -3.598833449, -0.670380852, 1.281179395",
        "400, 3, 2, -4.477050638, -0.233806611, 2.037285835",
        "100, 0, 0.3, -0.730257326, -0.674046249, 0.344721469"
    })
    void agreesWithArviz(int draws, double middle, double spread, double elpd, double lpd, double k) {
        var random = new Random(7);
        var left = new LeftOut(draws);
        for (int draw = 0; draw < draws; draw++) {
            double u = random.nextDouble();
            left.add(1 / (1 + Math.exp(-middle - spread * Math.log(u / (1 - u)))));
        }
        LeftOut.Score score = left.score();
        assertThat(new double[] {score.elpd(), score.lpd(), score.k()})
                .containsExactly(new double[] {elpd, lpd, k}, within(1e-7));
    }

    /** With a flat prior, 6 heads and 4 tails give Beta(7, 5); less one head, the next is a head with p = 6 / 11. */
    @Test
    void findsTheExactAnswerForACoin() {
        var random = new Random(3);
        var left = new LeftOut(20_000);
        for (int draw = 0; draw < 20_000; draw++) {
            left.add(random.doubles(11).sorted().toArray()[6]);
        }
        assertThat(left.score().elpd()).isCloseTo(Math.log(6.0 / 11), within(0.01));
        assertThat(left.score().lpd()).isCloseTo(Math.log(7.0 / 12), within(0.01));
    }

    @Test
    void aProbabilityThatNeverVariesIsItsOwnScore() {
        var left = new LeftOut(100);
        for (int draw = 0; draw < 100; draw++) {
            left.add(0.25);
        }
        assertThat(left.score()).isEqualTo(new LeftOut.Score(Math.log(0.25), Math.log(0.25), Double.NEGATIVE_INFINITY));
    }
}
