package org.roamkit.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roamkit.Simulated;
import org.roamkit.evidence.EvidenceFamilies;
import org.roamkit.model.FeatureUse;
import org.roamkit.model.Flag;
import org.roamkit.model.Model;
import org.roamkit.study.Stimulus;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Trials;
import org.roamkit.study.Unit;

/** Awkward data is fitted and flagged, and never gives NaN. */
class AwkwardDataTest {
    private static final StimulusSet FACES = Simulated.experiment2(0);

    private static Unit answering(StimulusSet set, Function<Stimulus, int[]> counts) {
        return new Unit(
                "s",
                List.of(),
                set,
                Trials.ofCounts(set.stimuli().stream().map(counts).toArray(int[][]::new)));
    }

    private static Unit training(int right, int wrong) {
        return answering(
                FACES,
                each -> !each.isTrained()
                        ? new int[2]
                        : each.categories().contains("A") ? new int[] {right, wrong} : new int[] {wrong, right});
    }

    private static List<Fit> everyFamily(Unit unit) {
        Stream<String> specs = Stream.concat(
                new EvidenceFamilies()
                        .families().stream()
                                .map(family -> family.name() + (family.storage().isNumbered() ? "2" : "")),
                Stream.of("gcm:rule=luce:gamma=free", "wpm:lapse=free", "rxm1:decay=exponential"));
        List<Fit> fits = new Fitter(List.of(unit), Search.DEFAULT)
                .fitAll(specs.map(Model::parse).toList());
        for (Fit fit : fits) {
            assertThat(fit.estimate().nll()).as(fit.model().spec()).isFinite();
            assertThat(fit.estimate().varianceExplained()).isBetween(0.0, 100.0);
            assertThat(fit.parameters().values().values())
                    .as(fit.model().spec())
                    .allMatch(Double::isFinite);
            double[][] again = fit.model().predict(unit.set(), fit.parameters(), unit.answeredPoints());
            for (int i = 0; i < again.length; i++) {
                assertThat(again[i])
                        .as(fit.model().spec())
                        .containsExactly(fit.predicted().getFirst()[i], within(1e-5));
            }
        }
        return fits;
    }

    private static Set<Flag> flags(Unit unit, String spec) {
        return Fit.of(unit, Model.parse(spec)).estimate().flags();
    }

    @Test
    void oneKeyThroughout() {
        for (Fit fit : everyFamily(answering(FACES, _ -> new int[] {0, 7}))) {
            assertThat(fit.estimate().nll()).as(fit.model().spec()).isLessThan(0.01);
            assertThat(fit.estimate().flags())
                    .contains(Flag.ONE_RESPONSE, Flag.UNBOUNDED)
                    .doesNotContain(Flag.REVERSED_KEYS);
        }
    }

    @Test
    void noErrors() {
        for (Fit fit : everyFamily(training(7, 0))) {
            if (List.of("gcm", "pbi", "qbi", "rxm", "spc").contains(fit.model().name())) {
                assertThat(fit.estimate().nll()).as(fit.model().spec()).isLessThan(0.01);
                assertThat(fit.estimate().flags()).contains(Flag.SEPARABLE, Flag.UNBOUNDED);
            }
        }
    }

    @Test
    void reversedKeys() {
        assertThat(everyFamily(training(1, 6)))
                .allMatch(fit -> fit.estimate().flags().contains(Flag.REVERSED_KEYS));
        assertThat(flags(training(1, 6), "gcm")).contains(Flag.NO_BETTER_THAN_GUESSING, Flag.UNBOUNDED);
    }

    @Test
    void oneExemplarAConstantFeatureAndTwoStimuliAtOnePoint() {
        StimulusSet plain = Simulated.set(9, 2, 1, 4);
        List<Stimulus> stimuli = new ArrayList<>(plain.stimuli());
        stimuli.add(Stimulus.of("twin", "B", plain.exemplars("A")[0]));
        stimuli.replaceAll(each -> each.at(Arrays.copyOf(each.features(), 3)));
        StimulusSet set = StimulusSet.of("", List.of("f1", "f2", "constant"), stimuli);
        for (Fit fit : everyFamily(Simulated.unit(set, "gcm", 8, 1))) {
            assertThat(new FeatureUse(fit.model()).involvedIn(fit.parameters()).test("constant"))
                    .isFalse();
        }
    }

    @Test
    void aSingleTrial() {
        assertThat(everyFamily(answering(FACES, each -> new int[] {FACES.indexOf(each.id()) == 0 ? 1 : 0, 0})))
                .allMatch(fit -> fit.estimate().flags().contains(Flag.MANY_PARAMETERS));
    }

    @Test
    void anOrdinaryFitHasNoFlagAndOthersHaveTheirOwn() {
        Unit unit = Simulated.unit(FACES, "pbi", 30, 5);
        assertThat(flags(unit, "pbi")).isEmpty();
        assertThat(flags(Simulated.unit(FACES, "gcm", 200, 5), "gcm")).isEmpty();
        assertThat(flags(unit, "wcvm")).contains(Flag.LOOKUP);
        assertThat(flags(Simulated.unit(FACES, "adm", 2000, 1), "gcm:sigma=1e-6"))
                .contains(Flag.UNBOUNDED);
        // Longer noses are B's, so no positive weight on NL can explain calling them A.
        Unit against = Simulated.unit(FACES, "pbi:b.EH=-10:b.ES=10:b.NL=5:b.MH=0:t=3", 30, 1);
        assertThat(flags(against, "wpm")).contains(Flag.AT_BOUND);
    }

    @Test
    void partlySeparableResponsesAreUnbounded() {
        Unit unit = answering(FACES, each -> {
            double side = Math.signum(Math.rint(100 * (each.features()[2] - 0.45)));
            return side == 0 ? new int[] {3, 4} : side < 0 ? new int[] {7, 0} : new int[] {0, 7};
        });
        assertThat(flags(unit, "pbi")).contains(Flag.UNBOUNDED).doesNotContain(Flag.SEPARABLE);
    }
}
