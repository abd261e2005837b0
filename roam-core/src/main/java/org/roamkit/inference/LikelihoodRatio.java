package org.roamkit.inference;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.roamkit.model.Flag;
import org.roamkit.numeric.Kernels;

/**
 * The likelihood-ratio test of a restricted model against a general one, for one fit or summed over several.
 *
 * @param chi2 twice the difference in nll
 * @param obstacle why that does not follow chi-square
 * @param simulated its value in each bootstrap sample from the restricted fit; empty if there were none
 * @param isMissed whether a general fit is worse than the restricted one, which only a failed search allows
 */
public record LikelihoodRatio(double chi2, int df, Optional<String> obstacle, double[] simulated, boolean isMissed) {
    /** Two searches for one optimum end about this close. */
    private static final double SAME = 0.02;

    private static final double ROUNDING = 1e-3;

    /** Chi-square supposes that the restricted model's true parameters are finite, and inside their ranges. */
    private static final List<Flag> ON_AN_EDGE = List.of(Flag.SEPARABLE, Flag.UNBOUNDED, Flag.AT_BOUND);

    static LikelihoodRatio of(Nesting pair, UnitFits unit) {
        CheckedFit general = unit.of(pair.general());
        CheckedFit restricted = unit.of(pair.restricted());
        double gain =
                restricted.fit().estimate().nll() - general.fit().estimate().nll();
        return new LikelihoodRatio(
                chi2(gain),
                general.k() - restricted.k(),
                pair.obstacle()
                        .or(() -> ON_AN_EDGE.stream()
                                .filter(restricted.flags()::contains)
                                .findFirst()
                                .map(flag -> "the restricted fit is " + flag)),
                restricted
                        .bootstrap()
                        .map(done -> done.ratios().getOrDefault(general.model(), new double[0]))
                        .orElse(new double[0]),
                gain < -SAME);
    }

    /** The general model includes the restricted, and so can gain no less than nothing. */
    static double chi2(double gain) {
        return Math.max(0, 2 * gain);
    }

    /** Separate fits are independent, so their statistics add, in each bootstrap sample too. */
    static LikelihoodRatio sum(List<LikelihoodRatio> tests) {
        double[] simulated = new double[tests.getFirst().simulated.length];
        tests.forEach(test -> Kernels.addScaled(simulated, 1, test.simulated));
        double chi2 = tests.stream().mapToDouble(LikelihoodRatio::chi2).sum();
        int df = tests.stream().mapToInt(LikelihoodRatio::df).sum();
        return new LikelihoodRatio(
                chi2,
                df,
                firstObstacle(tests).or(() -> tests.size() > 1 ? tooClose(chi2, df) : Optional.empty()),
                simulated,
                tests.stream().anyMatch(LikelihoodRatio::isMissed));
    }

    private static Optional<String> firstObstacle(List<LikelihoodRatio> tests) {
        List<String> obstacles =
                tests.stream().flatMap(test -> test.obstacle.stream()).toList();
        return obstacles.stream().findFirst().map(first -> {
            int alike = Collections.frequency(obstacles, first);
            return alike == tests.size() ? first : first + " in " + alike + " of " + tests.size() + " cases";
        });
    }

    /**
     * Under a true restriction one fit's chi2 should average df, but in simulations it averages up to 1.7 df. That excess
     * adds up over fits faster than chance does, so a sum must stay significant with a whole df taken off.
     */
    private static Optional<String> tooClose(double chi2, int df) {
        return tail(chi2, df) < Ranking.SIGNIFICANT && tail(Math.max(0, chi2 - df), df) >= Ranking.SIGNIFICANT
                ? Optional.of("the sum is small enough to come from the approximation's error, added up over fits")
                : Optional.empty();
    }

    private static double tail(double chi2, int df) {
        return RegularizedGamma.Q.value(df / 2.0, chi2 / 2);
    }

    /** NaN where there is none, and then the {@link #note} says why. */
    public double p() {
        if (isMissed || (obstacle.isPresent() && simulated.length == 0)) {
            return Double.NaN;
        }
        if (obstacle.isEmpty()) {
            return tail(chi2, df);
        }
        long asLarge =
                Arrays.stream(simulated).filter(each -> each >= chi2 - ROUNDING).count();
        return (1.0 + asLarge) / (1 + simulated.length);
    }

    /** Where the p comes from; empty if there is none. */
    public String method() {
        return Double.isNaN(p()) ? "" : obstacle.isEmpty() ? "chi-square" : "bootstrap";
    }

    /** Why the p does not come from chi-square; empty if it does. */
    public String note() {
        return isMissed
                ? "the search missed the general model's optimum, since it fits worse than the restricted one"
                : obstacle.map(reason -> "chi-square does not apply: " + reason).orElse("");
    }
}
