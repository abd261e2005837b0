package org.roamkit.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.Simulated;
import org.roamkit.fit.Search;
import org.roamkit.fit.TypicalObserver;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Model;
import org.roamkit.model.Parameters;
import org.roamkit.numeric.Seed;
import org.roamkit.study.StimulusSet;
import org.roamkit.study.Study;
import org.roamkit.study.Unit;
import org.roamkit.workflow.FitStudy;
import org.roamkit.workflow.RecoverModels;
import org.roamkit.workflow.Threads;

/** The checks on a winner give the right answer where the truth is known. */
class TrustTest {
    private static final StimulusSet FACES = Simulated.experiment2(1);

    private static StudyFits fit(List<Unit> units, FitPlan plan) {
        return new FitStudy(Simulated.study(units), plan).run(Threads.allCores());
    }

    private static List<Unit> observers(String spec, int count) {
        return IntStream.range(0, count)
                .mapToObj(seed -> Simulated.unit(FACES, spec, 7, seed))
                .toList();
    }

    @Tag("slow")
    @Test
    void intervalsForAttentionCoverTheTruth() {
        Model gcm = Model.parse("gcm");
        Map<String, Parameters> truths = new HashMap<>();
        List<Unit> units = new ArrayList<>();
        for (int seed = 0; seed < 50; seed++) {
            Parameters truth = new TypicalObserver(gcm, FACES)
                    .draw(0.85, new Seed(seed).with("truth").random());
            units.add(Simulated.unit(FACES, gcm, truth, 7, seed));
            truths.put(units.getLast().subject(), truth);
        }
        double covered = fit(units, FitPlan.DEFAULT.withModels("gcm").withBootstrap(200)).results().stream()
                .flatMapToInt(result -> FACES.features().stream()
                        .map(feature -> "alpha." + feature)
                        .mapToInt(name -> {
                            var interval =
                                    result.bootstrap().orElseThrow().intervals().get(name);
                            double truth = truths.get(result.subject()).get(name);
                            return interval.lower() <= truth && truth <= interval.upper() ? 1 : 0;
                        }))
                .average()
                .orElseThrow();
        System.out.println("Coverage of 95% intervals for attention weights: " + covered);
        assertThat(covered).isBetween(0.90, 0.99);
    }

    @Test
    void theBootstrapRejectsAWrongModelButSeldomTheTrueOne() {
        FitPlan plan = FitPlan.DEFAULT.withModels("pbi", "pbi:features=MH").withBootstrap(99);
        Map<String, Integer> rejected = new HashMap<>();
        fit(observers("pbi", 20), plan)
                .results()
                .forEach(each -> rejected.merge(
                        each.model(), each.bootstrap().orElseThrow().p() < 0.05 ? 1 : 0, Integer::sum));
        assertThat(rejected.get("pbi")).isLessThanOrEqualTo(3);
        assertThat(rejected.get("pbi:features=MH")).isEqualTo(20);
    }

    @Test
    void exemplarsAreMatchedWhateverTheirNumbers() {
        Model model = Model.parse("spc3");
        Parameters original = new TypicalObserver(model, FACES).draw(0.85, Seed.DEFAULT.random());
        Map<String, Double> rotated = new HashMap<>();
        for (int m = 1; m <= 3; m++) {
            for (String feature : FACES.features()) {
                rotated.put(
                        Parameters.exemplar("B", m, feature),
                        original.get(Parameters.exemplar("B", m % 3 + 1, feature)));
            }
        }
        assertThat(original.with(rotated)).isNotEqualTo(original);
        assertThat(ExemplarMatching.align(original.with(rotated), original, model, FACES))
                .isEqualTo(original);
    }

    @Tag("slow")
    @Test
    void crossValidationPrefersTheTrueSmallModelThatNllDoesNot() {
        Comparison all = fit(
                        observers("rxm1", 8),
                        FitPlan.DEFAULT.withModels("rxm1", "rxm5").withCrossValidation(5))
                .overall()
                .getFirst();
        assertThat(all.best(Measure.NLL)).containsExactly("rxm5");
        assertThat(all.best(Measure.HELD_OUT)).containsExactly("rxm1");
        assertThat(all.by(Measure.HELD_OUT).standings().get(1).isWorse()).isTrue();
    }

    @Test
    void withNothingToFitEveryStimulusIsHeldOutOnce() {
        List<Unit> units = observers("gcm", 1);
        FitPlan plan = FitPlan.DEFAULT.withModels("gcm:attention=equal:c=20:t=0:sigma=1");
        CheckedFit result = fit(units, plan.withCrossValidation(7)).results().getFirst();
        double[][] predicted = result.fit().predicted().getFirst();
        double[][] counts = units.getFirst().answeredCounts();
        double guarded = Measure.NLL.of(result);
        for (int i = 0; i < counts.length; i++) {
            for (int k = 0; k < 2; k++) {
                guarded -= counts[i][k] * Math.log((0.98 * predicted[i][k] + 0.01) / predicted[i][k]);
            }
        }
        assertThat(result.heldOutNll()).isCloseTo(guarded, within(1e-9));
        assertThatThrownBy(() -> fit(units, plan.withCrossValidation(81)))
                .hasMessageContaining("more folds than stimuli");
    }

    @Test
    void recoveryTellsGcmFromPbi(@TempDir Path out) {
        var design = new Study(List.of(FACES), List.of(), List.of(), List.of(), false, List.of());
        var plan = new RecoveryPlan(List.of("gcm", "pbi"), Search.DEFAULT, 60, List.of(1, 20), 0.85);
        try (var folder = new OutputFolder(out)) {
            List<Confusion> byTrials = new RecoverModels(design, plan)
                    .run(Threads.allCores(), folder)
                    .confusions();
            Confusion few = byTrials.getFirst();
            Confusion many = byTrials.getLast();
            assertThat(List.of(many.share(0, 0), many.share(1, 1), many.inverse(0, 0)))
                    .allMatch(share -> share > 0.9);
            assertThat(few.share(0, 0) + few.share(1, 1)).isLessThan(many.share(0, 0) + many.share(1, 1));
            assertThat(few.share(0, 0) + few.share(0, 1)).isCloseTo(1, within(1e-12));
            assertThat(few.inverse(0, 1) + few.inverse(1, 1)).isCloseTo(1, within(1e-12));
            assertThat(many.parameters())
                    .filteredOn(each -> each.parameter().equals("alpha.NL"))
                    .singleElement()
                    .matches(each -> each.correlation() > 0.8);
        }
    }

    @Test
    void theVerdictSaysWhenCriteriaDisagree() {
        // A slight curve is worth qbi's ten more parameters to AIC, at 2 each, but not to BIC, at 6.3.
        List<Unit> curved = observers("qbi", 60).stream()
                .filter(unit -> {
                    List<CheckedFit> both = fit(List.of(unit), FitPlan.DEFAULT.withModels("pbi", "qbi"))
                            .results();
                    double gain = Measure.NLL.of(both.get(0)) - Measure.NLL.of(both.get(1));
                    return gain > 11 && gain < 30;
                })
                .limit(6)
                .toList();
        assertThat(fit(curved, FitPlan.DEFAULT.withModels("pbi", "qbi"))
                        .overall()
                        .getFirst()
                        .verdict())
                .contains("quadratic boundary\" ", "head to head (p = 0.031)", "best for all 6 subjects")
                .endsWith("By BIC, \"linear boundary\" would beat every rival.");
    }
}
