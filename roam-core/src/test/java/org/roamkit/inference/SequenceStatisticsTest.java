package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roamkit.fit.Fit;
import org.roamkit.fit.Search;
import org.roamkit.model.Model;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Timeline;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** The variance explained and the test of fit, where every response is a single trial. */
final class SequenceStatisticsTest {
    private static final Model SLOW_LEARNER = Model.parse("delta:rate=0.02:phi=3");
    private static final StimulusSet SET = StimulusSet.of(
            "",
            List.of("x"),
            List.of(
                    Stimulus.of("a", "A", 0),
                    Stimulus.of("b", "A", 1),
                    Stimulus.of("c", "B", 3),
                    Stimulus.of("d", "B", 4)));

    @Test
    void bothAreOverGroupsByBlockAndCategoryAndByStimulus() {
        int[] stimulus = {0, 2, 0, 3, 0, 2, 0, 1};
        int[] label = {0, 1, 0, 1, 0, 1, 0, 0};
        int[] response = {1, 1, 0, 0, 0, 1, 0, 0};
        var all = new BitSet();
        all.set(0, 8);
        var timeline = new Timeline(
                List.of(new Timeline.Person("p", 0, 8)),
                new int[] {1, 1, 1, 1, 2, 2, 2, 2},
                IntStream.rangeClosed(1, 8).toArray());
        int[] once = {1, 1, 1, 1, 1, 1, 1, 1};
        Fit fit = Fit.of(
                new Unit("p", List.of(), SET, new Trials(stimulus, response, once, label, all, all, timeline)),
                Model.parse("delta:rate=0.3:phi=2"));
        double[][] p = fit.predicted().getFirst();

        // Only the first stimulus was shown four times.
        int[][] groups = {{0, 2}, {1, 3}, {4, 6, 7}, {5}, {0, 2, 4, 6}};
        double deviance = 0;
        double[] sums = new double[5];
        for (int[] group : groups) {
            int n = group.length;
            double x = Arrays.stream(group).mapToDouble(t -> 1 - response[t]).sum() / n;
            double y = Arrays.stream(group).mapToDouble(t -> p[t][0]).sum() / n;
            deviance +=
                    2 * n * ((x > 0 ? x * Math.log(x / y) : 0) + (x < 1 ? (1 - x) * Math.log((1 - x) / (1 - y)) : 0));
            double[] terms = {x, y, x * x, y * y, x * y};
            Arrays.setAll(sums, i -> sums[i] + terms[i] * n / 12);
        }
        double covariance = sums[4] - sums[0] * sums[1];
        assertThat(fit.deviance()).isCloseTo(deviance, within(1e-10));
        assertThat(fit.estimate().varianceExplained())
                .isCloseTo(
                        100 * covariance * covariance / (sums[2] - sums[0] * sums[0]) / (sums[3] - sums[1] * sums[1]),
                        within(1e-8));
    }

    @Test
    void theTestOfFitPassesTheTrueModelAndRejectsOneThatDoesNotLearn() {
        int trueRejected = 0;
        int staticRejected = 0;
        for (int seed = 0; seed < 20; seed++) {
            var random = new Random(seed);
            var blank = new Unit("s" + seed, List.of(), SET, Trials.inRandomOrder(SET, 240, random));
            Unit unit = SimulatedResponses.respond(
                    blank, Fit.of(blank, SLOW_LEARNER).predicted().getFirst(), SimulatedResponses.AS_OBSERVED, random);
            Fit right = Fit.of(unit, Model.parse("delta"));
            assertThat(right.estimate().varianceExplained()).isGreaterThan(85);
            trueRejected += isRejected(right) ? 1 : 0;
            staticRejected += isRejected(Fit.of(unit, Model.parse("pbi"))) ? 1 : 0;
        }
        assertThat(trueRejected).isLessThanOrEqualTo(3);
        assertThat(staticRejected).isGreaterThanOrEqualTo(15);
    }

    private static boolean isRejected(Fit fit) {
        var origin = new Bootstrap.Origin(fit);
        List<Bootstrap.Replicate> samples = IntStream.range(0, 39)
                .mapToObj(number -> Bootstrap.replicate(origin, List.of(), number, Search.DEFAULT))
                .toList();
        return Bootstrap.of(fit, samples).p() <= 0.05;
    }
}
