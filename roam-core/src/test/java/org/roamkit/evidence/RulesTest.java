package org.roamkit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.inference.Bootstrap;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.UnitFits;
import org.roamkit.inference.Verdict;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.Threads;

/** The decision-bound strategies, on simulated observers. The fixed probabilities are from SciPy's normal distribution. */
class RulesTest {
    private static final String CRITERIA =
            "unidimensional:features=y:criterion.1.y=22:criterion.2.y=35:criterion.3.y=51:sigma=6"
                    + ":answer.1=3:answer.2=1:answer.3=4:answer.4=2";
    private static final String QUADRANTS =
            "quadrants:criterion.x=130:criterion.y=40:sigma=8:answer.1=2:answer.2=1:answer.3=3";
    private static final StimulusSet FOUR = grid("ABCD");

    /** Eight by eight, with the category of each quadrant in turn. */
    private static StimulusSet grid(String quadrants) {
        return StimulusSet.of(
                "",
                List.of("x", "y"),
                IntStream.range(0, 64)
                        .mapToObj(i ->
                                Stimulus.of("s" + i, "" + quadrants.charAt(i / 32 * 2 + i % 8 / 4), new double[] {
                                    100 + i / 8 * 10, i % 8 * 10
                                }))
                        .toList());
    }

    private static Parameters given(String spec) {
        return new Parameters(Model.parse(spec).fixed());
    }

    private static Unit observer(StimulusSet set, String spec, int trials, long seed) {
        return Simulated.unit(set, Model.parse(spec), given(spec), trials, seed);
    }

    private static double[] predicted(StimulusSet set, String spec, double... point) {
        return Model.parse(spec).predict(set, given(spec), new double[][] {point})[0];
    }

    private static StudyFits fit(List<Unit> units, FitPlan plan) {
        return new FitStudy(Simulated.study(units), plan).run(Threads.allCores());
    }

    @Test
    void probabilitiesAreThoseOfTheFormulas() {
        assertThat(predicted(FOUR, CRITERIA, 120, 31))
                .containsExactly(new double[] {0.6807002612, 0.0004290603, 0.0668072013, 0.2520634772}, within(1e-8));
        assertThat(predicted(FOUR, QUADRANTS + ":answer.4=4", 120, 44))
                .containsExactly(new double[] {0.6184096087, 0.2759406176, 0.0325969211, 0.0730528525}, within(1e-8));
        assertThat(predicted(grid("ABCC"), QUADRANTS + ":answer.4=1", 120, 44))
                .containsExactly(new double[] {0.6914624613, 0.2759406176, 0.0325969211}, within(1e-8));
        // Far below both of its criteria, an interval's probability is a difference of two tails.
        assertThat(Math.log(predicted(FOUR, CRITERIA, 120, -100)[0])).isCloseTo(-210.65582658, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"unidimensional,4," + CRITERIA, "quadrants,3," + QUADRANTS + ":answer.4=4"})
    void anObserverIsRecoveredAndNamed(String family, int k, String truth) {
        Fit fit = Fit.of(observer(FOUR, truth, 100, 1), Model.parse(family));
        assertThat(fit.estimate().k()).isEqualTo(k);
        assertThat(fit.estimate().flags()).isEmpty();
        given(truth)
                .values()
                .forEach((name, value) ->
                        assertThat(fit.parameters().get(name)).as(name).isCloseTo(value, within(0.6)));

        StudyFits fits = fit(
                IntStream.range(0, 4).mapToObj(s -> observer(FOUR, truth, 3, s)).toList(),
                FitPlan.DEFAULT.withModels("strategies").withCriterion(Criterion.BIC));
        assertThat(fits.lineup().specs())
                .containsExactly(
                        "guess",
                        "guess:bias=equal",
                        "unidimensional:features=x",
                        "unidimensional:features=y",
                        "quadrants",
                        "pbi",
                        "qbi");
        assertThat(fits.units())
                .allSatisfy(unit -> assertThat(unit.of(unit.ranked(fits.lineup(), Criterion.BIC)
                                        .getFirst())
                                .model())
                        .startsWith(family));
    }

    @ParameterizedTest
    @CsvSource({
        "unidimensional:features=y:criterion.1.y=3,fix all of the criteria",
        "unidimensional:features=y:criterion.1.y=3:criterion.2.y=2:criterion.3.y=9,in rising order",
        "unidimensional:criterion.1.y=3,name just the rule's features",
        "quadrants:answer.1=2:answer.2=2,each category needs a region",
        "quadrants:answer.7=2,no parameter",
        "quadrants:features=x,needs two features"
    })
    void aRuleThatCannotBeIsRefused(String spec, String reason) {
        assertThatThrownBy(() -> Fit.of(observer(FOUR, CRITERIA, 1, 1), Model.parse(spec)))
                .hasMessageContaining(reason);
    }

    @Test
    void guessingWithNoParameterCountsAsGuessing() {
        List<Unit> coins = IntStream.range(0, 30)
                .mapToObj(s -> observer(grid("AABB"), "guess:beta.A=0.5:beta.B=0.5", 2, s))
                .toList();
        StudyFits fits = fit(coins, FitPlan.DEFAULT.withModels("guess", "guess:bias=equal", "pbi:features=x"));
        Verdict verdict = fits.verdicts().wholes().getFirst();
        long guessers = fits.units().stream()
                .filter(unit -> Math.min(aic(unit, 0), aic(unit, 1)) < aic(unit, 2))
                .count();
        assertThat(guessers)
                .isGreaterThan(fits.units().stream()
                        .filter(unit -> aic(unit, 0) < aic(unit, 2))
                        .count());
        assertThat(verdict.guessers()).isEqualTo(guessers);
        assertThat(fits.units().getFirst().of(1).k()).isZero();
        assertThat(verdict.wins(1)).isZero();
        assertThat(verdict.standing(1)).isEmpty();
    }

    private static double aic(UnitFits unit, int model) {
        return unit.of(model).fit().estimate().aic();
    }

    @Test
    void aBoundaryReportsItsCriterionAngleAndNoise() {
        Unit unit = observer(grid("AABB"), "pbi:b.x=0:b.y=0.1:t=3.5", 5, 1);
        // The line 3 x - 4 y = 250 rises 3 in 4, and passes 50 below the origin.
        Fit tilted = Fit.of(unit, Model.parse("pbi:b.x=0.03:b.y=-0.04:t=2.5"));
        Map.of("criterion", -50.0, "angle", 36.869897646, "noise", 20.0)
                .forEach(
                        (name, value) -> assertThat(tilted.reported().get(name)).isCloseTo(value, within(1e-8)));
        assertThat(tilted.parameters().values()).containsOnlyKeys("b.x", "b.y", "t");
        assertThat(Fit.of(unit, Model.parse("pbi:features=y:b.y=-0.25:t=-10"))
                        .reported()
                        .values())
                .containsEntry("criterion", 40.0)
                .containsEntry("noise", 4.0)
                .doesNotContainKey("angle");

        // A level boundary's samples fall on both sides of 0 degrees, which is also 180.
        var level = fit(List.of(unit), FitPlan.DEFAULT.withModels("pbi").withBootstrap(100))
                .results()
                .getFirst();
        Bootstrap.Interval angle = level.bootstrap().orElseThrow().intervals().get("angle");
        assertThat(angle.upper() - angle.lower()).isLessThan(25);
        assertThat(level.fit().reported().get("angle")).isBetween(angle.lower(), angle.upper());
    }
}
