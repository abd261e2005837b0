package org.roamkit.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LbfgsTest {
    private static final double[] START = {-1.2, 1};
    private static final double[] EVEN = {1, 1};

    private static double rosenbrock(double[] x, double[] gradient) {
        double valley = x[1] - x[0] * x[0];
        gradient[0] = -400 * x[0] * valley - 2 * (1 - x[0]);
        gradient[1] = 200 * valley;
        return 100 * valley * valley + (1 - x[0]) * (1 - x[0]);
    }

    @Test
    void followsRosenbrocksValleyToItsEnd() {
        Lbfgs.Minimum found = Lbfgs.minimize(LbfgsTest::rosenbrock, START, EVEN, new Lbfgs.Stop(0, 1e-18, 200));
        assertThat(found.converged()).isTrue();
        assertThat(found.x()).containsExactly(new double[] {1, 1}, within(1e-7));
    }

    @Test
    void saysWhenItRanOutOfSteps() {
        assertThat(Lbfgs.minimize(LbfgsTest::rosenbrock, START, EVEN, new Lbfgs.Stop(0, 1e-18, 5))
                        .converged())
                .isFalse();
    }
}
