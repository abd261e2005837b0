package org.roamkit.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roamkit.Simulated;
import org.roamkit.model.Model;
import org.roamkit.numeric.Quantile;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitPopulation;
import org.roamkit.workflow.Progress;
import org.roamkit.workflow.Threads;

class SamplerTest {
    private static final PopulationPlan PLAN =
            PopulationPlan.of(List.of(Model.parse("pbi"))).withCondition(People.COLUMN);

    private static final Study STUDY = People.boundaries(6, true, new Seed(1).random());

    @Test
    void givesTheSameBitsAtAnyThreadCountAndOthersForAnotherSeed() {
        PopulationPlan plan = PLAN.withBudget(200);
        Posterior one = new FitPopulation(STUDY, plan)
                .run(new Threads(1, Progress.SILENT))
                .getFirst();
        Posterior four = new FitPopulation(STUDY, plan)
                .run(new Threads(4, Progress.SILENT))
                .getFirst();
        assertThat(Arrays.deepEquals(one.population(), four.population())).isTrue();
        assertThat(Arrays.deepEquals(one.people(), four.people())).isTrue();
        assertThat(one.sd(0)[0]).isNotEqualTo(one.sd(0)[1]);
        assertThat(People.fit(STUDY, plan.withSeed(new Seed(9))).sd(0)[0]).isNotEqualTo(one.sd(0)[0]);
    }

    @Test
    void saysSoWhenTheBudgetRunsOut() {
        Posterior posterior = People.fit(STUDY, PLAN.withBudget(50));
        assertThat(posterior.converged()).isFalse();
        assertThat(posterior.steps()).isEqualTo(50);
    }

    @Test
    void keepsABoundedNumberOfEachUnitsDraws() {
        Posterior posterior = People.fit(STUDY, PLAN.withBudget(3000));
        assertThat(posterior.converged()).isTrue();
        assertThat(posterior.thinning()).isGreaterThan(1);
        assertThat(posterior.unit(0, 0)[0])
                .hasSize(posterior.steps() / posterior.thinning())
                .hasSizeBetween(250, 500);
    }

    @Test
    void aPriorOfItsOwnMovesOnlyThatParameter() {
        Posterior posterior = People.fit(
                STUDY, PLAN.withBudget(300).withPriors(Priors.DEFAULT.with("t", new Priors.Prior(-0.5, 0.001, 2))));
        assertThat(People.mean(posterior.mean(1, 0))).isCloseTo(-0.5, within(0.001));
        assertThat(People.mean(posterior.mean(0, 0))).isGreaterThan(0.3);
        assertThatThrownBy(() -> People.fit(STUDY, PLAN.withPriors(Priors.DEFAULT.with("c", Priors.DEFAULT.general()))))
                .hasMessageContaining("no such free parameter");
    }

    @Test
    void refusesOneSubjectAndAConditionWithOnePerson() {
        assertThatThrownBy(() -> People.fit(People.study(STUDY.units().subList(0, 2)), PLAN))
                .hasMessageContaining("at least two subjects");
        assertThatThrownBy(() -> People.fit(People.study(STUDY.units().subList(0, 3)), PLAN))
                .hasMessageContaining("c1")
                .hasMessageContaining("only one person");
    }

    /** The resumed run's legs come from disk, so a later round must owe nothing to an earlier one but its record. */
    @Test
    void aRoundDependsOnItsRecordAlone() {
        var free = new FreeModel(PLAN.models().getFirst(), Participants.of(STUDY, People.COLUMN));
        var none = new Round.Span(0, 0);
        var warmUp = new Round(
                free.model(),
                free.participants(),
                Priors.DEFAULT,
                Seed.DEFAULT,
                List.of(),
                new Round.Span(0, 2),
                none,
                1);
        var later = new Round(
                free.model(),
                free.participants(),
                Priors.DEFAULT,
                Seed.DEFAULT,
                List.of(warmUp.run(0).end()),
                new Round.Span(2, 4),
                new Round.Span(0, 30),
                1);
        assertThat(Arrays.deepEquals(later.run(0).people(), later.run(0).people()))
                .isTrue();
    }

    @Tag("slow")
    @Test
    void noResultDependsOnTheOrderOfThreeFeatures() {
        StimulusSet set = Simulated.set(1, 3, 4, 4);
        StimulusSet turned = set.at(
                List.of("f3", "f1", "f2"),
                Arrays.stream(set.points())
                        .map(x -> new double[] {x[2], x[0], x[1]})
                        .toArray(double[][]::new));
        List<Unit> units = IntStream.range(0, 8)
                .mapToObj(s -> new Unit(
                        "s" + s,
                        List.of("c"),
                        set,
                        Simulated.unit(set, "gcm:rule=luce", 20, s).trials()))
                .toList();
        var plan = PopulationPlan.of(List.of(Model.parse("gcm:rule=luce")));
        Posterior one = People.fit(People.study(units), plan);
        Posterior other = People.fit(
                People.study(units.stream().map(unit -> unit.in(turned)).toList()), plan);
        assertThat(one.converged() && other.converged()).isTrue();
        for (int j = 0; j < one.parameters().size(); j++) {
            int same = other.parameters().indexOf(one.parameters().get(j));
            for (int column = 0; column < 2; column++) {
                double[][] draws = one.population()[j][column];
                // Four times the error of a difference between two means of 1,000 effective draws.
                assertThat(People.mean(other.population()[same][column]))
                        .isCloseTo(People.mean(draws), within(0.18 * People.sd(draws)));
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void intervalsForADifferenceCoverTheTruth(boolean isWithin) {
        int studies = 600;
        int[] covered = new int[2];
        for (int number = 0; number < studies; number++) {
            Seed seed = new Seed(number);
            Study study = People.boundaries(20, isWithin, seed.with("people").random());
            Posterior posterior = People.fit(study, PLAN.withSeed(seed).withBudget(300));
            for (int j = 0; j < covered.length; j++) {
                double[] draws = People.pooled(posterior.difference(j, 0, 1));
                double truth = People.MEANS[0][j] - People.MEANS[1][j];
                covered[j] += Quantile.of(draws, 0.025) < truth && truth < Quantile.of(draws, 0.975) ? 1 : 0;
            }
        }
        System.out.printf("Coverage, within=%b: %s of %d%n", isWithin, Arrays.toString(covered), studies);
        for (int count : covered) {
            assertThat(100.0 * count / studies).isBetween(92.0, 98.0);
        }
    }
}
