package org.roamkit.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.Simulated;
import org.roamkit.fit.Fit;
import org.roamkit.inference.CheckedFit;
import org.roamkit.inference.Criterion;
import org.roamkit.inference.FitPlan;
import org.roamkit.inference.StudyFits;
import org.roamkit.inference.Verdict;
import org.roamkit.model.Model;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** From responses to a verdict. */
class FitStudyTest {
    private static final StimulusSet FACES = Simulated.experiment2(1);

    private static StudyFits fit(List<Unit> units, FitPlan plan) {
        return new FitStudy(Simulated.study(units), plan).run(Threads.allCores());
    }

    private static Verdict whole(StudyFits fits) {
        return fits.verdicts().wholes().getFirst();
    }

    private static List<Unit> observers(StimulusSet set, String spec, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(seed -> Simulated.unit(set, spec, 7, seed))
                .toList();
    }

    @Test
    void aPairsTestsDoNotDependOnWhoElseIsFittedOrCrossValidated() {
        List<Unit> units = new ArrayList<>(observers(FACES, "gcm", 0, 8));
        units.addAll(observers(FACES, "guess", 8, 11));
        StudyFits two = fit(units, FitPlan.DEFAULT.withModels("gcm", "pbi"));
        StudyFits all = fit(
                units,
                FitPlan.DEFAULT.withModels("wpsm", "pbi", "guess", "adm", "gcm").withCrossValidation(5));

        assertThat(whole(two).winner()).contains(0);
        assertThat(whole(two).guessers()).isEqualTo(3);
        assertThat(two.results()).map(CheckedFit::model).containsOnly("gcm", "pbi");
        assertThat(two.results())
                .filteredOn(result -> Double.isNaN(result.heldOutNll()))
                .hasSize(6);
        assertThat(List.of(whole(all).pair(4, 1), whole(all).heldOut(4, 1).orElseThrow()))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("model", "rival")
                .containsExactly(whole(two).pair(0, 1), whole(two).heldOut(0, 1).orElseThrow());
        assertThat(all.units().getFirst().of(4).heldOutNll())
                .isEqualTo(two.units().getFirst().of(0).heldOutNll());
    }

    @Test
    void designsWithFewerStimuliThanFoldsAreCrossValidatedToo() {
        for (int stimuli = 1; stimuli <= 4; stimuli++) {
            var set = StimulusSet.of(
                    "",
                    List.of("x"),
                    IntStream.range(0, 4)
                            .mapToObj(i -> Stimulus.of("s" + i, i < 2 ? "A" : "B", new double[] {i}))
                            .toList());
            int[][] counts = new int[4][2];
            for (int i = 0; i < stimuli; i++) {
                counts[i] = new int[] {20 - 6 * i, 1 + 6 * i};
            }
            var unit = new Unit("s", List.of(), set, Trials.ofCounts(counts));
            assertThat(fit(List.of(unit), FitPlan.DEFAULT.withCriterion(Criterion.CV))
                            .results())
                    .allMatch(result -> Double.isFinite(result.heldOutNll()));
        }
    }

    @Test
    void jointFitsOfDifferentSetsAreDifferentConditions() {
        List<Unit> units = Stream.of(
                        observers(Simulated.set(1, 2, 5, 5), "pbi", 0, 4),
                        observers(Simulated.set(2, 2, 5, 5), "pbi", 0, 2),
                        observers(Simulated.set(3, 2, 5, 5), "pbi", 2, 4))
                .flatMap(List::stream)
                .toList();
        FitPlan plan = FitPlan.DEFAULT.withModels("gcm", "pbi").withJoint(true);
        assertThat(whole(fit(units, plan.withCriterion(Criterion.CV))).parts())
                .map(part -> part.condition().set())
                .containsExactly("set1+set2", "set1+set3");
        assertThatThrownBy(() -> fit(units.subList(4, 8), plan)).hasMessageContaining("no subject has two sets");
    }

    @Test
    void noModelLeavesANamedSetWithoutAWord() {
        FitPlan plan = FitPlan.DEFAULT.withModels("strategies");
        assertThat(fit(observers(Simulated.set(1, 2, 3, 3, 3, 3, 3), "pbi", 0, 1), plan)
                        .notes())
                .singleElement()
                .hasToString("Left out quadrants: it tells at most 4 categories apart, and there are 5.");
        assertThat(fit(observers(Simulated.set(1, 1, 5, 5), "pbi", 0, 1), plan).notes())
                .singleElement()
                .asString()
                .contains("Left out conjunctive, and the boundaries on single features");
        List<Unit> uneven = new ArrayList<>(observers(Simulated.set(1, 2, 5, 5), "pbi", 0, 1));
        uneven.addAll(observers(Simulated.set(2, 3, 5, 5), "pbi", 1, 2));
        assertThat(fit(uneven, plan).notes()).singleElement().asString().startsWith("Left out pbi:features=f3");
    }

    @Test
    void aSmallDesignKeepsTheMainTheoriesButNoModelThatCouldFitAnything() {
        assertThat(fit(observers(Simulated.set(1, 8, 2, 2), "pbi", 0, 1), FitPlan.DEFAULT)
                        .lineup()
                        .specs())
                .startsWith("guess", "gcm", "gcm:rule=luce:gamma=free", "wpsm", "pbi");
        assertThat(fit(observers(Simulated.set(1, 8, 2, 2, 2, 2), "gcm", 0, 1), FitPlan.DEFAULT)
                        .notes())
                .anyMatch(note -> note.toString().startsWith("Left out pbi, rxm1"));
    }

    @Test
    void titlesAreTrueOfTheDesign() {
        List<StimulusSet> two = List.of(Simulated.set(1, 2, 3, 3));
        assertThat(Stream.of(
                        "gcm", "gcm:rule=luce:gamma=free", "gqc", "gcc", "glc:features=f2", "rxm1", "spc3:lapse=0.02"))
                .map(spec -> Model.parse(spec).on(two).title())
                .containsExactly(
                        "exemplar, difference rule",
                        "exemplar, ratio rule with scaling",
                        "quadratic boundary",
                        "conjunctive rule",
                        "linear boundary on f2",
                        "1 roaming exemplar",
                        "nearest of 3 exemplars, lapse = 0.02");
        assertThat(Model.parse("gcm").on(List.of(Simulated.set(1, 2, 3, 3, 3))).title())
                .isEqualTo("exemplar, ratio rule");
    }

    @Test
    void anIgnoredFeatureHasAShareOfExactlyZeroAndTheWeightsStillSumToOne() {
        // The responses follow x, and go against what y has taught.
        double[][] points = {{0, 0}, {1, 0}, {2, 1}, {3, 1}, {1, 1}, {2, 0}};
        int[][] counts = {{19, 1}, {14, 6}, {6, 14}, {1, 19}, {18, 2}, {2, 18}};
        for (double unit : new double[] {1, 1e9}) {
            var set = StimulusSet.of(
                    "",
                    List.of("x", "y"),
                    IntStream.range(0, 6)
                            .mapToObj(i -> Stimulus.of(
                                    "s" + i, i < 2 ? "A" : i < 4 ? "B" : "", unit * points[i][0], points[i][1]))
                            .toList());
            Fit fit = Fit.of(new Unit("s", List.of(), set, Trials.ofCounts(counts)), Model.parse("wpsm:rule=luce"));
            assertThat(fit.reported().get("share.y")).isZero();
            assertThat(fit.reported().get("alpha.y") == 0).isEqualTo(unit == 1);
            assertThat(fit.reported().get("alpha.x") + fit.reported().get("alpha.y"))
                    .isCloseTo(1, within(1e-9));
        }
    }
}
