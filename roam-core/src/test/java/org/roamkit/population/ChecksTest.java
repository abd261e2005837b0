package org.roamkit.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.roamkit.model.Model;
import org.roamkit.numeric.LeftOut.Score;
import org.roamkit.numeric.Seed;
import org.roamkit.population.LeaveOneOut.Alike;
import org.roamkit.population.PredictiveCheck.Aspect;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;
import org.roamkit.workflow.AnalysePopulation;
import org.roamkit.workflow.Progress;
import org.roamkit.workflow.Threads;

/** The predictive checks and the comparison of models, on simulated people. */
class ChecksTest {
    private final RandomGenerator random = Seed.DEFAULT.random();

    /** Thirty people, each with these probabilities of A on stimuli that lie evenly along one feature. */
    private PopulationFit fit(String spec, int trials, IntFunction<double[]> probabilities) {
        int size = probabilities.apply(0).length;
        List<Stimulus> stimuli = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            stimuli.add(Stimulus.of("x" + i, 2 * i < size ? "A" : "B", i));
        }
        StimulusSet set = StimulusSet.of("", List.of("x"), stimuli);
        List<Unit> units = new ArrayList<>();
        for (int s = 0; s < 30; s++) {
            double[] p = probabilities.apply(s);
            int[][] counts = new int[size][2];
            for (int trial = 0; trial < trials * size; trial++) {
                counts[trial % size][random.nextDouble() < p[trial % size] ? 0 : 1]++;
            }
            units.add(new Unit("s" + s, List.of("c"), set, Trials.ofCounts(counts)));
        }
        return new AnalysePopulation(People.study(units), PopulationPlan.of(List.of(Model.parse(spec))))
                .run(new Threads(2, Progress.SILENT))
                .fits()
                .getFirst();
    }

    @Tag("slow")
    @Test
    void theTrueModelPassesWithFewTrialsOrVeryMany() {
        for (int trials : new int[] {1, 20, 1100}) {
            PredictiveCheck check = fit("guess", trials, _ -> {
                        double p = 1 / (1 + Math.exp(random.nextGaussian()));
                        return new double[] {p, p, p, p};
                    })
                    .check()
                    .orElseThrow();
            assertThat(check.tests(Aspect.STIMULI)).singleElement().matches(test -> test.p() > 0.01);
            assertThat(check.tests(Aspect.NORMALITY)).singleElement().matches(test -> test.p() > 0.01);
            assertThat(check.failures(Aspect.SUBJECT)).hasSizeLessThan(5);
        }
    }

    @Test
    void aBoundaryFailsOnResponsesThatRiseAndFallEvenWithOneTrialOfEach() {
        PopulationFit fit = fit("pbi", 1, _ -> new double[] {0.1, 0.5, 0.9, 0.9, 0.5, 0.1});
        assertThat(fit.check().orElseThrow().failures(Aspect.STIMULI)).hasSize(1);
        assertThat(new Findings(fit).doubts()).anyMatch(doubt -> doubt.contains("does not reproduce"));
    }

    @Test
    void oppositeMisfitsCancelInTheGroupAndShowInEachPerson() {
        PredictiveCheck check = fit("guess", 20, s -> s % 2 == 0 ? new double[] {0.2, 0.8} : new double[] {0.8, 0.2})
                .check()
                .orElseThrow();
        assertThat(check.failures(Aspect.STIMULI)).isEmpty();
        assertThat(check.failures(Aspect.SUBJECT)).hasSizeGreaterThan(24);
    }

    @Test
    void twoCampsAreNotNormal() {
        PopulationFit fit = fit("guess", 100, s -> s % 2 == 0 ? new double[] {0.2, 0.2} : new double[] {0.8, 0.8});
        assertThat(fit.check().orElseThrow().failures(Aspect.NORMALITY)).hasSize(1);
    }

    private static Alike alike(int subject, int count, double elpd, double k) {
        return new Alike(subject, count, new Score(elpd, elpd + 0.1, k));
    }

    /** The standard errors are NumPy's sqrt(n var), with ddof = 1, of the six trials written out. */
    @Test
    void aCountStandsForSoManyTrials() {
        List<LeaveOneOut> both = LeaveOneOut.compare(List.of(
                List.of(alike(0, 3, -1, 0.2), alike(0, 1, -2, 0.3), alike(1, 2, -0.5, 0.9)),
                List.of(alike(0, 3, -0.5, 0), alike(0, 1, -1, 0), alike(1, 2, -1, 0))));
        LeaveOneOut worse = both.getFirst();
        assertThat(new double[] {
                    worse.elpd(),
                    worse.se(),
                    worse.effectiveParameters(),
                    worse.difference(),
                    worse.differenceSe(),
                    worse.differenceSeBySubject()
                })
                .containsExactly(new double[] {-6, 1.3416408, 0.6, -1.5, 1.5, 3.5}, within(1e-6));
        assertThat(List.of(worse.trials(), worse.unreliable())).containsExactly(6L, 2L);
        assertThat(both.getLast().difference()).isZero();
    }

    @Test
    void anIntervalsEndNeverRoundsToZero() {
        assertThat(new Interval(0.618, 0.391, 0.848).text()).isEqualTo("0.62 (0.39 to 0.85)");
        assertThat(new Interval(0.2, 0.0004, 0.4).text()).isEqualTo("0.20 (0.00040 to 0.40)");
        assertThat(new Interval(-1234.5, -1500, -1010).text()).isEqualTo("-1230 (-1500 to -1010)");
    }
}
