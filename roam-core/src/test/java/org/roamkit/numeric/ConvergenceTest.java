package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvergenceTest {
    /** The last two columns are ArviZ 1.3.0's rhat and ess(method="bulk") of the same chains. */
    @ParameterizedTest
    @CsvSource({
        "1000, 0, 0, 1, 0, 1.001560482, 4024.095274",
        "20000, 0.95, 0, 1, 0, 1.001373845, 1940.584923",
        "501, 0.5, 0, 1, 0.7, 1.017882219, 179.277003",
        "1000, -0.6, 0, 1, 0, 1.001147777, 14408.239965",
        "400, 0.5, 3, 1, 0, 1.183962110, 16.944667",
        "400, 0, 0, 3, 0, 1.145924369, 1571.900975",
        "12, 0.9, 0, 1, 0, 1.481855155, 16.651102"
    })
    void agreesWithArviz(int length, double rho, double shift, double scale, double stay, double rhat, double ess) {
        double[][] chains = chains(length, rho, shift, scale, stay);
        assertThat(Convergence.rhat(chains)).isCloseTo(rhat, within(1e-6));
        assertThat(Convergence.bulkEss(chains)).isCloseTo(ess, withinPercentage(1e-4));
    }

    @Test
    void slowChainsAreWorthALittleLessThanArvizSays() {
        double arviz = 118.173601;
        assertThat(Convergence.bulkEss(chains(20_000, 0.998, 0, 1, 0))).isBetween(0.98 * arviz, 1.005 * arviz);
    }

    @Test
    void theEffectiveSizeIsTheSameOnAnyScale() {
        double[][] chains = chains(500, 0.8, 0, 1, 0.3);
        double[][] raised = Arrays.stream(chains)
                .map(chain -> Arrays.stream(chain).map(Math::exp).toArray())
                .toArray(double[][]::new);
        assertThat(Convergence.bulkEss(raised)).isEqualTo(Convergence.bulkEss(chains));
    }

    @Test
    void chainsThatAreStuckBrokenOrTooShortPassNoThreshold() {
        double[][] broken = chains(100, 0, 0, 1, 0);
        broken[2][7] = Double.NaN;
        for (double[][] chains :
                new double[][][] {new double[4][100], broken, chains(3, 0, 0, 1, 0), new double[4][0]}) {
            assertThat(Convergence.rhat(chains)).isNaN();
            assertThat(Convergence.bulkEss(chains)).isNaN();
        }
        double[][] apart = {{1, 1, 1, 1, 1, 1}, {2, 2, 2, 2, 2, 2}};
        assertThat(Convergence.rhat(apart)).isGreaterThan(2);
    }

    /** Autoregressive chains with logistic noise, which stay put at this rate. The first is moved and stretched. */
    private static double[][] chains(int length, double rho, double shift, double scale, double stay) {
        var random = new Random(7);
        double[][] chains = new double[4][length];
        for (int c = 0; c < chains.length; c++) {
            double x = 0;
            for (int i = 0; i < length; i++) {
                double u = random.nextDouble();
                if (random.nextDouble() >= stay) {
                    x = rho * x + Math.log(u / (1 - u));
                }
                chains[c][i] = c == 0 ? x * scale + shift : x;
            }
        }
        return chains;
    }
}
