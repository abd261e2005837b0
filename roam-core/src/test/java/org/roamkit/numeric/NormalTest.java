package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.MathContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalTest {
    /** From SciPy's log_ndtr. */
    @ParameterizedTest
    @CsvSource({
        "-40, -804.6084420137539", "-30, -454.32124395634327", "-20, -203.9171553710973", "-12.5, -81.57596787074388",
        "-9, -43.62814911333212", "-6, -20.73676894997471", "-3, -6.60772622151035", "-1, -1.8410216450092634",
        "-0.1, -0.7761545927302733", "0, -0.6931471805599453", "0.5, -0.36894641528865635", "2, -0.023012909328963476",
        "4, -3.1671743377489206e-05", "6, -9.86587645524372e-10", "7, -1.2798125438866539e-12",
                "8, -6.220960574271742e-16"
    })
    void logCdfMatchesSciPy(double z, double expected) {
        assertThat(Normal.logCdf(z) / expected).isCloseTo(1, within(1e-12));
    }

    @Test
    void logCdfMatchesMillsRatioThroughBothTails() {
        for (double z = 2; z <= 40; z += 0.0625) {
            double logTail = -z * z / 2 - Math.log(2 * Math.PI) / 2 + Math.log(millsRatio(z));
            assertThat(Normal.logCdf(-z) / logTail).isCloseTo(1, within(1e-12));
            if (z <= 8) {
                assertThat(Normal.logCdf(z) / Math.log1p(-Math.exp(logTail))).isCloseTo(1, within(1e-12));
            }
        }
    }

    /** Laplace's continued fraction, to 34 digits. */
    private static double millsRatio(double z) {
        BigDecimal x = BigDecimal.valueOf(z);
        BigDecimal denominator = x;
        for (int n = 200; n > 0; n--) {
            denominator = x.add(BigDecimal.valueOf(n).divide(denominator, MathContext.DECIMAL128));
        }
        return 1 / denominator.doubleValue();
    }

    @Test
    void theFastFormFollowsTheExactOne() {
        Seed.DEFAULT.random().doubles(20_000, -12, 12).forEach(z -> {
            assertThat(LogCdf.value(z)).isCloseTo(Normal.logCdf(z), within(1e-10));
            assertThat(LogCdf.slope(z)).isCloseTo(Normal.logCdfSlope(z), within(1e-8));
        });
    }
}
